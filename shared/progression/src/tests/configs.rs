//! Economies that a host might write.

use serde_json::{Value, json};

use super::*;

fn fault(pointer: &str, value: Value) -> String {
    let mut economy = json!(Economy::standard());
    *economy.pointer_mut(pointer).unwrap() = value;
    let terms = Terms {
        economy: serde_json::from_value(economy).unwrap(),
        ..terms()
    };
    terms.check().unwrap_err().path
}

#[test]
fn the_standard_economy_holds_with_gear_and_without() {
    assert_eq!(terms().check(), Ok(()));
    assert_eq!(Terms::new(Economy::standard(), []).check(), Ok(()));
}

#[test]
fn a_fault_names_its_key() {
    let too_many = json!({"piece_shards": 30, "shards": {BOW: 21}});
    for (pointer, value, path) in [
        (
            "/rounds/offline/win_points",
            json!(31),
            "rounds.offline.win_points",
        ),
        (
            "/stamina/refill_minutes",
            json!(0),
            "stamina.refill_minutes",
        ),
        ("/sign_in", json!([]), "sign_in"),
        ("/sign_in/2", json!({"gold": 5001}), "sign_in[2].gold"),
        ("/sign_in/2", too_many, "sign_in[2].piece_shards"),
        (
            "/sign_in/2",
            json!({"shards": {"bow": 1}}),
            "sign_in[2].shards",
        ),
        ("/tasks/1/count", json!(1), "tasks[1]"),
        ("/sponsor/on", json!(true), "sponsor.name"),
        (
            "/sponsor/link",
            json!("javascript:alert(1)"),
            "sponsor.link",
        ),
    ] {
        assert_eq!(fault(pointer, value), path);
    }
}
