//! The loading barrier, in the game that has one; and that game's battles with and without a server.

use paizhuo_shared::games;
use serde_json::{Value, json};

use crate::harness::{ACTION, Game, Server, Socket, each, items, play_offline};

fn loading(server: &Server) -> Game {
    Game::started(server, 2, json!({"rule_id": "tactics"}))
}

fn progress(game: &Game, percent: u32) -> Value {
    json!({"type": "progress", "table_id": game.id, "percent": percent})
}

#[test]
fn a_player_s_progress_is_passed_on_while_the_barrier_stands() {
    let server = Server::start();
    let game = loading(&server);
    let [mut first, mut second, mut spectator] =
        [&game.people[0], &game.people[1], &server.guest()]
            .map(|client| Socket::at(client, &game.id).0);
    spectator.send(progress(&game, 10));
    spectator.drain();
    let mut forged = progress(&game, 40);
    forged["seat"] = 0.into();
    second.send(forged);
    for socket in [&mut first, &mut spectator] {
        let told = socket.until("progress");
        assert_eq!((&told["seat"], &told["percent"]), (&json!(1), &json!(40)));
    }
    second.send(progress(&game, 101));
    assert_eq!(
        second.until("error")["message"],
        "percent: must be from 0 to 100"
    );
    let mut stranger = Socket::welcomed(&game.people[1]);
    stranger.send(progress(&game, 50));
    assert_eq!(stranger.until("error")["code"], "bad_request");

    game.step();
    assert_eq!(game.states()[0]["view"]["phase"], "loading");
    game.step();
    assert_eq!(game.states()[0]["view"]["cycle"], 1);
    second.send(progress(&game, 100));
    // Its answer comes from the table, and so after whatever the table made of the progress.
    second.subscribe(&game.id, false);
    assert!(!first.has_heard("progress"));
}

/// The record of a battle between two bots at a table in the browser's worker.
fn played_offline() -> Value {
    let mut rules = games::built_in_rules().into_iter();
    let rule = rules.find(|rule| rule.id == "tactics").unwrap();
    let table = json!({"rule": rule.unnumbered(), "level": "normal", "key": "07".repeat(32)});
    play_offline(table, Value::Null)
}

#[test]
fn the_same_actions_give_the_same_events_offline_and_online() {
    let server = Server::start();
    let offline = played_offline();
    let actions = items(&offline["actions"]);
    let mustered = &actions[0]["events"][0]["event"]["mustered"];
    // The map and the opener are drawn by lot.
    let mut tables = (0..200).map(|_| loading(&server));
    let game = tables.find(|game| {
        let view = &game.states()[0]["view"];
        view["map"] == mustered["map"] && view["opener"] == mustered["opener"]
    });
    let game = game.unwrap();
    for entry in &actions[1..] {
        let action = json!({"table_id": game.id, "action_type": entry["action_type"], "action_data": entry["action_data"]});
        let seat = entry["seat"].as_u64().unwrap() as usize;
        game.people[seat].post(ACTION, action).ok();
    }
    let online = game.people[0].record(&game.round()).ok();
    assert!(actions.len() > 20);
    assert_eq!(
        each(&online["actions"], "events"),
        each(&offline["actions"], "events")
    );
    assert_eq!(online["outcome"], offline["outcome"]);
}
