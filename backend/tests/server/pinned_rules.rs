//! The rule of a round is stored once, however many rounds have it.

use serde_json::{Value, json};

use crate::harness::{Game, Server};

const RULES: &str = "SELECT rule FROM pinned_rules";
const UNSHARED: &str =
    "SELECT id FROM game_states WHERE rule_hash IS NULL OR opening LIKE '%config_json%'";

/// A table's finished rounds, each with its id.
fn play(game: &Game, rounds: usize) -> Vec<(Value, Value)> {
    let round = |_| {
        game.ready();
        (game.round(), game.finish())
    };
    (0..rounds).map(round).collect()
}

#[test]
fn rounds_share_their_rule_and_it_is_pruned_with_the_last_of_them() {
    let mut server = Server::start();
    let settings = [
        json!({}),
        json!({}),
        json!({"house_rules": {"chi_pairs": true}}),
    ];
    let [one, _, odd] = settings.map(|settings| {
        let game = Game::started(&server, 1, settings);
        server.verify(&game.finish());
        game
    });
    assert_eq!(server.sql(RULES).len(), 2);
    assert!(server.sql(UNSHARED).is_empty());

    for game in [one, odd] {
        game.people[0].tell(&game.id, "leave");
    }
    server.sql("UPDATE game_states SET ended_at = 1");
    server.restart_with("--round-keep-days=30");
    server.await_log("rounds=2");
    let left: Value = serde_json::from_str(&server.opening("TRUE")).unwrap();
    let rules = server.sql(RULES).concat();
    assert_eq!(serde_json::from_str::<Value>(&rules).unwrap(), left["rule"]);
}

#[test]
fn an_upgrade_goes_on_where_it_was_cut_short_and_passes_over_a_garbled_round() {
    let mut server = Server::start();
    let game = Game::seated(&server, 1, json!({"rounds": 0}));
    let rounds = play(&game, 4);
    server.kill();
    server.unshare_rules("round_number > 1");
    server.sql("UPDATE game_states SET opening = SUBSTR(opening, 1, 99) WHERE round_number = 2");
    server.run();
    assert_eq!(json!(server.sql(UNSHARED)), json!([rounds[1].0]));
    assert_eq!(server.sql(RULES).len(), 1);
    for (id, record) in [&rounds[0], &rounds[2], &rounds[3]] {
        assert_eq!(game.people[0].record(id).ok(), *record);
    }
    (game.people[0].record(&rounds[1].0)).is("404 not_found round_damaged");

    // One that could not be rewritten is read as it is.
    server.unshare_rules("round_number = 3");
    assert_eq!(game.people[0].record(&rounds[2].0).ok(), rounds[2].1);
}

#[test]
fn a_rule_that_has_changed_on_the_disk_is_never_served_and_the_next_deal_mends_it() {
    let server = Server::start();
    let game = Game::seated(&server, 1, json!({"rounds": 0}));
    let (id, record) = play(&game, 1).remove(0);
    server.sql("UPDATE pinned_rules SET rule = REPLACE(rule, '\"revision\":1', '\"revision\":2')");
    game.people[0].record(&id).is("404 not_found round_damaged");
    game.ready();
    assert_eq!(game.people[0].record(&id).ok(), record);
}
