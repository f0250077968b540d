//! The loading barrier, in the game that has one; and that game's battles with and without a server.

use paizhuo_shared::games;
use serde_json::{Value, json};

use crate::harness::{ACTION, Game, Server, Socket, answer, each, wait_until};

const RULE: &str = "/api/collections/rules/records/tactics";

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
    assert!(
        first
            .drain()
            .iter()
            .all(|message| message["type"] != "progress")
    );
}

#[test]
fn a_bot_covers_for_a_seat_that_has_not_loaded_until_its_player_is_there() {
    let server = Server::start();
    let admin = server.admin();
    let mut config = admin.get(RULE).ok()["config_json"].clone();
    config["clocks"]["loading_seconds"] = 1.into();
    admin
        .send("PATCH", RULE, json!({"config_json": config}).to_string())
        .ok();
    let clocked = json!({"rule_id": "tactics", "turn_seconds": 300, "pace": "normal"});
    let game = Game::started(&server, 2, clocked);
    let stand_ins = || each(&game.table()["players"], "stand_in");
    let (mut socket, _) = Socket::at(&game.people[1], &game.id);
    wait_until("bots in both seats", || stand_ins() == json!([true, true]));

    let late = json!({"table_id": game.id, "action_type": "loaded", "action_data": {}, "step": 1});
    game.people[0].post(ACTION, late).is("409 stale_step");
    assert_eq!(stand_ins(), json!([false, true]));
    assert_eq!(game.table()["players"][1]["online"], true);
    wait_until("a turn of the bot's", || {
        let state = game.people[0].state(&game.id);
        if state["legal"] != json!([]) {
            game.people[0].post(ACTION, answer(&state)).ok();
        }
        state["view"]["turns"].as_u64() > Some(2)
    });

    socket.send(progress(&game, 100));
    wait_until("the seat's return", || stand_ins() == json!([false, false]));
    let record = game.finish();
    let actions = record["actions"].as_array().unwrap();
    let mut by: Vec<_> = (actions.iter().filter(|it| it["seat"] == 1))
        .map(|it| &it["by"])
        .collect();
    by.dedup();
    assert_eq!(json!(by), json!(["timeout", "bot", "player"]));
    server.verify(&record);
}

/// The record of a battle between two bots at a table in the browser's worker.
fn played_offline(person: Value) -> Value {
    let ask = |ask: Value| paizhuo_worker::answer(&ask.to_string()).parse::<Value>().unwrap()["Ok"].take();
    let rule = games::built_in_rules()
        .into_iter()
        .find(|rule| rule.id == "tactics");
    let mut report = ask(json!({"new_table": {
        "rule": rule.unwrap().unnumbered(), "person": person, "level": "normal",
        "rounds": 1, "pace": "instant", "key": "07".repeat(32),
    }}));
    let opening = [json!({"ready": {}}), json!({"autoplay": true})];
    for command in opening
        .into_iter()
        .chain(std::iter::repeat_n(json!("wake"), 10))
    {
        report = ask(json!({"table": {"saved": report["saved"], "command": command, "now": 0}}));
        if !report["record"].is_null() {
            return report["record"][1].take();
        }
    }
    panic!("the battle did not end: {report}");
}

#[test]
fn the_same_actions_give_the_same_events_offline_and_online() {
    let server = Server::start();
    let offline = played_offline(server.guest().get("/api/users/me").ok());
    let actions = offline["actions"].as_array().unwrap();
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
    let online = game.people[0].record(&game.states()[0]["round_id"]).ok();
    assert!(actions.len() > 20);
    assert_eq!(
        each(&online["actions"], "events"),
        each(&offline["actions"], "events")
    );
    assert_eq!(online["outcome"], offline["outcome"]);
}
