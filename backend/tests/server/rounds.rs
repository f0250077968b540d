//! Several rounds at a table: the committed deal, totals, settings, rematches and history.

use serde_json::{Value, json};

use crate::harness::{Game, Server, each, wait_until};

#[test]
fn each_round_is_dealt_from_the_commitment_shown_before_its_entropy() {
    let mut server = Server::start();
    let game = Game::seated(&server, 2, json!({"rounds": 0}));
    let ready = |seat: usize, body: Value| game.people[seat].ask(&game.id, "ready", body);
    let commitment = game.table()["commitment"].clone();
    ready(0, json!({"entropy": "x".repeat(65)})).is("400 bad_request");
    ready(0, json!({"commitment": "0".repeat(64)})).is("409 stale_commitment");
    assert_eq!(ready(0, json!({})).ok()["players"][0]["ready"], true);
    assert_eq!(ready(0, json!({})).ok()["players"][0]["ready"], false);
    ready(1, json!({"entropy": "骰子", "commitment": commitment})).ok();
    server.restart();
    let table = ready(0, json!({"entropy": "dice", "commitment": commitment})).ok();
    assert_eq!(
        (&table["status"], &table["commitment"]),
        (&json!("playing"), &commitment)
    );

    ready(0, json!({})).is("409 round_in_play");
    game.people[0]
        .record(&game.states()[0]["round_id"])
        .is("409 round_in_play");
    let record = game.finish();
    assert_eq!(
        (&record["commitment"], &record["entropy"]),
        (&commitment, &json!(["dice", "骰子", "", ""]))
    );
    server.verify(&record);

    ready(0, json!({"commitment": commitment})).is("409 stale_commitment");
    let next = game.table()["commitment"].clone();
    game.ready();
    let record = game.finish();
    assert_eq!(
        (&record["commitment"], &record["entropy"]),
        (&next, &json!(["", "", "", ""]))
    );
}

#[test]
fn a_table_plays_its_rounds_keeps_totals_and_starts_over_at_a_rematch() {
    let server = Server::start();
    let game = Game::started(&server, 2, json!({"rounds": 2}));
    let (owner, other) = (&game.people[0], &game.people[1]);
    let first = game.finish();
    let between = owner.state(&game.id);
    assert_eq!(
        (&between["status"], &between["outcome"]),
        (&json!("playing"), &first["outcome"])
    );
    assert_eq!(
        each(&game.table()["players"], "ready"),
        json!([false, false, true, true])
    );
    other
        .ask(&game.id, "rematch", json!({}))
        .is("409 round_in_play match_in_play");

    game.ready();
    assert!(owner.state(&game.id)["step"].as_u64() > between["step"].as_u64());
    let second = game.finish();
    assert_ne!(second["setup"]["carry"], Value::Null);
    let score = |record: &Value, seat: usize| record["outcome"]["scores"][seat].as_i64().unwrap();
    let totals: Vec<_> = (0..4)
        .map(|seat| score(&first, seat) + score(&second, seat))
        .collect();
    let table = game.table();
    assert_eq!(
        (&table["status"], each(&table["players"], "score")),
        (&json!("finished"), json!(totals))
    );
    owner
        .ask(&game.id, "ready", json!({}))
        .is("403 forbidden table_finished");

    let table = other.tell(&game.id, "rematch");
    assert_eq!(
        (&table["status"], &table["rounds_played"]),
        (&json!("waiting"), &json!(0))
    );
    assert_eq!(each(&table["players"], "score"), json!([0, 0, 0, 0]));
    assert_eq!(owner.tell(&game.id, "rematch"), table);
    game.ready();

    let rounds = owner.get(&format!("/api/tables/{}/rounds", game.id)).ok()["items"].clone();
    assert_eq!(
        (each(&rounds, "round_number"), &rounds[1]["outcome"]),
        (json!([1, 2, 3]), &second["outcome"])
    );
    let history = other.get("/api/users/me/rounds").ok()["items"].clone();
    assert_eq!(
        (
            &history[0]["id"],
            &history[0]["seat"],
            &history[0]["players"]
        ),
        (&rounds[1]["id"], &json!(1), &second["players"])
    );
    assert_eq!(history[1]["id"], rounds[0]["id"]);
    assert_eq!(server.guest().ids("/api/users/me/rounds"), json!([]));
}

#[test]
fn the_owner_s_house_rules_are_pinned_in_the_round_and_ask_the_others_again() {
    let server = Server::start();
    let game = Game::seated(&server, 2, json!({"rounds": 0}));
    let (owner, other) = (&game.people[0], &game.people[1]);
    let change = json!({"house_rules": {"chi_pairs": true}, "name": "Pairs"});
    other
        .configure(&game.id, change.clone())
        .is("403 forbidden not_owner");
    let before = other.tell(&game.id, "ready");
    owner
        .configure(
            &game.id,
            json!({"name": "Lost", "house_rules": {"chi_pairs": 1}}),
        )
        .is("400 bad_request house_rules_invalid");
    owner
        .configure(&game.id, json!({"rule_id": "four-color-putian"}))
        .is("400 bad_request");
    assert_eq!(game.table(), before);
    assert_eq!(
        owner.configure(&game.id, json!({"name": "New"})).ok()["players"][1]["ready"],
        true
    );
    let table = owner.configure(&game.id, change.clone()).ok();
    assert_eq!(
        (&table["house_rules"], &table["players"][1]["ready"]),
        (&change["house_rules"], &json!(false))
    );

    game.ready();
    owner
        .configure(&game.id, json!({"house_rules": {}}))
        .is("409 round_in_play");
    game.finish();
    assert_eq!(
        owner.configure(&game.id, json!({"house_rules": {}})).ok()["house_rules"],
        Value::Null
    );
    let record = game.finish();
    assert_eq!(
        record["rule"]["config_json"]["house_rules"]["chi_pairs"],
        true
    );
    server.verify(&record);
    assert_eq!(
        owner.configure(&game.id, json!({"rounds": 1})).ok()["status"],
        "finished"
    );
}

#[test]
fn every_rule_plays_a_round_against_bots_that_verifies() {
    let server = Server::start();
    for rule in server
        .anonymous()
        .ids("/api/collections/rules/records")
        .as_array()
        .unwrap()
    {
        let game = Game::started(&server, 1, json!({"rule_id": rule}));
        game.people[0]
            .ask(&game.id, "autoplay", json!({"on": true}))
            .ok();
        wait_until("the round's end", || game.table()["status"] == "finished");
        server.verify(&game.finish());
    }
}
