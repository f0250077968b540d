//! Several rounds at a table: the committed deal, totals, settings, rematches and history.

use serde_json::{Value, json};

use crate::harness::{Game, Server, each, items};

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
    assert_eq!(table["status"], "playing");
    assert_eq!(table["commitment"], commitment);

    ready(0, json!({})).is("409 round_in_play");
    game.people[0].record(&game.round()).is("409 round_in_play");
    let record = game.finish();
    assert_eq!(record["commitment"], commitment);
    assert_eq!(record["entropy"], json!(["dice", "骰子", "", ""]));
    server.verify(&record);

    ready(0, json!({"commitment": commitment})).is("409 stale_commitment");
    let next = game.table()["commitment"].clone();
    game.ready();
    let record = game.finish();
    assert_eq!(record["commitment"], next);
    assert_eq!(record["entropy"], json!(["", "", "", ""]));
}

#[test]
fn a_table_plays_its_rounds_keeps_totals_and_starts_over_at_a_rematch() {
    let server = Server::start();
    let game = Game::started(&server, 2, json!({"rounds": 2}));
    let (owner, other) = (&game.people[0], &game.people[1]);
    let first = game.finish();
    let between = owner.state(&game.id);
    assert_eq!(between["status"], "playing");
    assert_eq!(between["outcome"], first["outcome"]);
    assert_eq!(game.players("ready"), json!([false, false, true, true]));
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
    assert_eq!(table["status"], "finished");
    assert_eq!(each(&table["players"], "score"), json!(totals));
    owner
        .ask(&game.id, "ready", json!({}))
        .is("403 forbidden table_finished");

    let table = other.tell(&game.id, "rematch");
    assert_eq!(table["status"], "waiting");
    assert_eq!(table["rounds_played"], 0);
    assert_eq!(each(&table["players"], "score"), json!([0, 0, 0, 0]));
    assert_eq!(owner.tell(&game.id, "rematch"), table);
    game.ready();

    let rounds = owner.get(&format!("/api/tables/{}/rounds", game.id)).ok()["items"].clone();
    assert_eq!(each(&rounds, "round_number"), json!([1, 2, 3]));
    assert_eq!(rounds[1]["outcome"], second["outcome"]);
    let history = other.get("/api/users/me/rounds").ok()["items"].clone();
    assert_eq!(history[0]["id"], rounds[1]["id"]);
    assert_eq!(history[0]["seat"], 1);
    assert_eq!(history[0]["players"], second["players"]);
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
    let unfit = json!({"name": "Lost", "house_rules": {"chi_pairs": 1}});
    owner
        .configure(&game.id, unfit)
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
    assert_eq!(table["house_rules"], change["house_rules"]);
    assert_eq!(table["players"][1]["ready"], false);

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
    let rules = server.anonymous().ids("/api/collections/rules/records");
    for rule in items(&rules) {
        let game = Game::started(&server, 1, json!({"rule_id": rule}));
        server.verify(&game.leave_to_bots());
    }
}
