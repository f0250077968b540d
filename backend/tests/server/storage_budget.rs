//! What a user's tables may store, and what happens on a disk that is nearly full.

use serde_json::json;

use crate::harness::{Client, Game, RULE, Server, TABLES, wait_until};
use crate::logic_files::NIM;

/// Has bots play a user's table, round after round, until a deal is refused. Gives the refusal.
fn play_until_refused(user: &Client) -> String {
    let table = user.open(json!({"rule_id": "generals", "rounds": 0}));
    user.ask(&table, "bots", json!({"level": "random"})).ok();
    user.ask(&table, "autoplay", json!({"on": true})).ok();
    for _ in 0..100 {
        let ready = user.ask(&table, "ready", json!({"ready": true}));
        if ready.status != 200 {
            return ready.is("429 rate_limited stored_too_much");
        }
        wait_until("the end", || !user.state(&table)["outcome"].is_null());
    }
    panic!("no deal was refused");
}

#[test]
fn bots_moves_count_against_the_user_and_then_the_address() {
    let server = Server::with(&[
        "--rate-limits=on",
        "--requests-per-minute=1000000",
        "--stored-mb-per-day=1",
        "--address-stored-mb-per-day=2",
    ]);
    let family = Game::started(&server, 2, json!({}));
    let [first, second] = [server.guest(), server.guest()];
    assert!(play_until_refused(&first).contains("a user's"));
    let events = server
        .stored_entries()
        .into_iter()
        .map(|it| json!(it.events).to_string().len());
    assert!((300_000..1_200_000).contains(&events.sum::<usize>()));
    let another = json!({ "rule_id": RULE });
    (first.post(TABLES, another.clone())).is("429 rate_limited stored_too_much");

    play_until_refused(&second);
    let refusal = server.guest().post(TABLES, another);
    let message = refusal.is("429 rate_limited stored_too_much");
    assert!(message.contains("an address's"));
    assert_eq!(family.finish()["outcome"]["ending"], "played");
}

#[test]
fn only_the_first_round_by_a_rule_pays_for_its_text() {
    let server = Server::with(&[
        "--rate-limits=on",
        "--requests-per-minute=1000000",
        "--stored-mb-per-day=1",
    ]);
    let (admin, user) = (server.admin(), server.guest());
    let padding = format!("\n//{}", "x".repeat(240_000));
    let publish = |edition: u8| {
        let game = NIM;
        let file = json!({"file": "long.js", "source": format!("{game}{padding}{edition}")});
        admin.post("/api/admin/logic-files", file).ok();
    };
    publish(0);
    let table = user.open(json!({"rule_id": "script-long", "rounds": 0}));
    user.ask(&table, "bots", json!({"level": "random"})).ok();
    user.ask(&table, "autoplay", json!({"on": true})).ok();
    let is_dealt = || {
        let dealt = user.ask(&table, "ready", json!({"ready": true})).status == 200;
        wait_until("the end", || !user.state(&table)["outcome"].is_null());
        dealt
    };
    assert!((0..6).all(|_| is_dealt()));
    assert!(!(1..6).all(|edition| {
        publish(edition);
        is_dealt()
    }));
}

#[test]
fn on_a_nearly_full_disk_rounds_finish_and_none_begins() {
    let mut server = Server::start_on_file();
    let game = Game::started(&server, 2, json!({"rounds": 0}));
    server.restart_with("--disk-reserve-mb=1000000000");
    assert_eq!(game.finish()["outcome"]["ending"], "played");
    let (person, full) = (&game.people[0], "503 unavailable disk_full");
    person.ask(&game.id, "ready", json!({})).is(full);
    person.post(TABLES, json!({ "rule_id": RULE })).is(full);
    person.tell(&game.id, "leave");
}
