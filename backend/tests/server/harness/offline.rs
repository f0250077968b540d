//! The page's worker, which is the same code natively.

use serde_json::{Value, json};

/// It must not refuse.
#[track_caller]
pub(crate) fn ask_worker(question: Value) -> Value {
    let answer = paizhuo_worker::answer(&question.to_string());
    let mut answer: Value = answer.parse().unwrap();
    assert!(answer.get("Ok").is_some(), "{answer}");
    answer["Ok"].take()
}

/// The record of one round at a new table on a device, with a bot's help in the person's seat.
pub(crate) fn play_offline(table: Value, loadout: Value) -> Value {
    let person = json!({"id": "local", "nickname": "Mei", "guest": true});
    let usual = json!({"person": person, "rounds": 1, "pace": "instant"});
    let mut report = ask_worker(json!({"new_table": super::with(&usual, table)}));
    let opening = [
        json!({"autoplay": true}),
        json!({"ready": {"loadout": loadout}}),
    ];
    for command in opening.into_iter().chain(vec![json!("wake"); 1000]) {
        let table = json!({"saved": report["saved"], "command": command, "now": 0});
        report = ask_worker(json!({"table": table}));
        if !report["record"].is_null() {
            return report["record"][1].take();
        }
    }
    panic!("the round did not end: {report}");
}
