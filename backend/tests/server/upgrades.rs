//! A round that was dealt by another version of its game goes on, or is voided. Its table stays.

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Digest, Entry, Opening};
use serde_json::{Value, json};

use crate::harness::{Game, Server, assert_has, each};

/// A table in its second round, with totals that are not zero.
fn in_play(server: &mut Server) -> Game {
    let game = Game::started(server, 4, json!({"rounds": 0}));
    game.finish();
    game.ready();
    (0..5).for_each(|_| drop(game.step()));
    server.kill();
    edit_table(server, &game, |table| {
        // As a release wrote it that kept totals by seat alone.
        table["seats"]["0"]["score"] = 7.into();
        table["sitting"].take();
        table.as_object_mut().unwrap().remove("sheet");
    });
    game
}

fn edit_table(server: &Server, game: &Game, change: impl FnOnce(&mut Value)) {
    let this = format!("WHERE id = '{}'", game.id);
    let stored = &server.sql(&format!("SELECT document FROM tables {this}"))[0];
    let mut document = serde_json::from_str(stored).unwrap();
    change(&mut document);
    server.sql(&format!("UPDATE tables SET document = '{document}' {this}"));
}

/// Rewrites the round in play as logic version 0 would have stored it, with a sound chain.
fn backdate(server: &Server, config: impl FnOnce(&mut Value), event: impl Fn(&mut Value)) {
    let live = "FROM game_states WHERE ended_at IS NULL";
    let round = server.sql(&format!("SELECT id {live}")).remove(0);
    let stored = &server.opening("ended_at IS NULL");
    server.unshare_rules("ended_at IS NULL");
    server.unpack_logs();
    let mut opening: Value = serde_json::from_str(stored).unwrap();
    opening["logic_version"] = 0.into();
    config(&mut opening["rule"]["config_json"]);
    let opening: Opening = serde_json::from_str(&opening.to_string()).unwrap();
    let mut sql = format!(
        "UPDATE game_states SET opening = '{}' WHERE id = '{round}';",
        Json::of(&opening).as_str()
    );
    let log = server.sql(&format!(
        r#"SELECT '{{"sequence_number":' || sequence_number || ',"seat":' || COALESCE(CAST(seat AS TEXT), 'null')
        || ',"by":"' || actor || '","action_type":"' || action_type || '","action_data":' || action_data
        || ',"action_id":' || COALESCE('"' || action_id || '"', 'null') || ',"events":' || events
        || ',"next_step":' || next_step || ',"outcome":null}}'
        FROM game_actions WHERE round_id = '{round}' ORDER BY sequence_number"#
    ));
    let mut hash = opening.hash();
    for entry in log {
        let mut entry: Value = serde_json::from_str(&entry).unwrap();
        for told in entry["events"].as_array_mut().unwrap() {
            event(&mut told["event"]);
        }
        hash = Digest::of(&[&hash.0, Json::canonical(&entry).as_str().as_bytes()]);
        entry["hash"] = json!(hash);
        let entry: Entry = serde_json::from_str(&entry.to_string()).unwrap();
        sql += &format!(
            "UPDATE game_actions SET events = '{}', hash = '{hash}' WHERE round_id = '{round}' AND sequence_number = {};",
            Json::of(&entry.events).as_str(),
            entry.sequence_number
        );
    }
    server.sql(&sql);
}

#[test]
fn a_round_of_an_older_logic_goes_on_where_its_events_still_fold() {
    let mut server = Server::start();
    let game = in_play(&mut server);
    backdate(&server, |_| (), |_| ());
    server.run();
    let record = game.finish();
    assert_eq!(record["logic_version"], 0);
    assert_eq!(record["outcome"]["ending"], "played");
    server.verify(&record);
    assert_eq!(game.table()["voided"], Value::Null);
}

#[track_caller]
fn assert_voided_and_playable(mut server: Server, game: &Game) {
    server.run();
    let (table, state) = (game.table(), game.people[0].state(&game.id));
    assert_eq!(state["outcome"]["ending"], "void");
    assert_has(&table, json!({"voided": "upgrade", "rounds_played": 1}));
    assert_eq!(table["players"][0]["score"], 7);
    let people: Vec<_> = game.people.iter().map(|person| &person.id).collect();
    assert_eq!(each(&table["players"], "user_id"), json!(people));
    assert!(server.log().contains(&game.id));

    let record = game.people[0].record(&state["round_id"]).ok();
    std::fs::write(server.path("old.json"), record.to_string()).unwrap();
    server.refuses(&["verify", "old.json"], "cannot be played");

    server.restart();
    assert_eq!(game.people[0].state(&game.id), state);
    game.ready();
    assert_eq!(game.table()["voided"], Value::Null);
    let record = game.finish();
    assert_eq!(record["outcome"]["ending"], "played");
    server.verify(&record);
}

#[test]
fn a_round_whose_events_no_longer_fold_is_void_and_its_table_plays_on() {
    let mut server = Server::start();
    let game = in_play(&mut server);
    backdate(&server, |_| (), |event| *event = json!({"older": event}));
    edit_table(&server, &game, |table| table["carry"] = "older".into());
    assert_voided_and_playable(server, &game);
}

#[test]
fn a_round_whose_config_is_no_longer_read_is_void_and_its_table_plays_on() {
    let mut server = Server::start();
    let game = in_play(&mut server);
    backdate(&server, |config| *config = json!({"older": true}), |_| ());
    edit_table(&server, &game, |table| {
        table["settings"]["terms"]["house_rules"] = json!({"older": true});
    });
    assert_voided_and_playable(server, &game);
}
