//! What is kept of a sitting and of a round in play, and whose it is.

use serde_json::{Value, json};

use crate::harness::{Client, Game, Server, Socket, each, items, string, wait_until};

fn sheet(reader: &Client, round: &Value) -> Value {
    (reader.get(&format!("/api/rounds/{}/sheet", string(round)))).ok()
}

#[test]
fn a_sitting_s_totals_and_who_left_it_are_in_the_history_after_a_rematch() {
    let server = Server::start();
    let mut game = Game::started(&server, 2, json!({"rule_id": "doudizhu", "rounds": 2}));
    let leaver = game.people.pop().unwrap();
    leaver.tell(&game.id, "leave");
    let first = game.leave_to_bots();
    let absent = json!([{"seat": 1, "cause": "left"}, {"seat": 0, "cause": "bot_played"}]);
    assert!(
        items(&absent)
            .iter()
            .all(|it| items(&first["absent"]).contains(it)),
        "{}",
        first["absent"]
    );
    server.verify(&first);
    game.ready();
    game.record_at_end();
    let shown = game.table()["sheet"].clone();
    assert_eq!(shown["rounds"], 2);
    assert!(items(&each(&shown["lines"], "user_id")).contains(&leaver.id));

    game.ask(0, "rematch", json!({})).ok();
    game.ask(0, "bots", json!({})).ok();
    game.ready();
    game.record_at_end();
    let theirs = leaver.get("/api/users/me/rounds").ok()["items"][0].take();
    assert_eq!(
        (&theirs["absent"], &theirs["sitting"]),
        (&first["absent"], &json!(1))
    );
    assert_eq!(theirs["goes_on"], true);
    assert_eq!(sheet(&leaver, &theirs["id"]), shown);
    assert_eq!(sheet(&leaver, &game.round())["rounds"], 1);
}

#[test]
fn the_moves_of_a_round_are_what_each_viewer_was_sent_and_outlast_a_restart() {
    let mut server = Server::start();
    let game = Game::seated(&server, 2, json!({}));
    let (player, watcher) = (&game.people[1], server.guest());
    let mut sockets = [player, &watcher].map(|it| Socket::at(it, &game.id).0);
    game.ready();
    for _ in 0..6 {
        game.step();
    }
    game.ask(0, "pause", json!({"on": true})).ok();
    let events = |list: &[Value]| -> Vec<Value> {
        let told = list.iter().filter_map(|it| it["events"].as_array());
        told.flatten().cloned().collect()
    };
    let sent = sockets.each_mut().map(|socket| events(&socket.drain()));
    assert_ne!(sent[0], sent[1]);
    server.restart();
    let moves = |it: &Client| events(items(&it.get(&format!("/api/game/moves/{}", game.id)).ok()));
    assert_eq!([moves(player), moves(&watcher)], sent);
    player.tell(&game.id, "leave");
    assert_eq!(moves(player), sent[1]);
}

#[test]
fn a_deleted_user_s_name_goes_from_the_chat_and_from_the_sheet_of_a_table_they_had_left() {
    let mut server = Server::start();
    let mut game = Game::started(&server, 2, json!({"rule_id": "doudizhu"}));
    game.leave_to_bots();
    let (leaver, watcher) = (game.people.pop().unwrap(), server.named("Lan"));
    leaver.tell(&game.id, "leave");
    // A new password makes the table forget that they were let in.
    game.people[0]
        .configure(&game.id, json!({"password": "lychee"}))
        .ok();
    server.restart();
    leaver.post("/api/users/me/delete", json!({})).ok();
    assert_eq!(game.table()["sheet"]["lines"][1]["nickname"], "—");

    game.people[0]
        .configure(&game.id, json!({"password": ""}))
        .ok();
    watcher.ask(&game.id, "chat", json!({"text": "hello"})).ok();
    let speaker = || Socket::at(&game.people[0], &game.id).1["chat"][0]["nickname"].take();
    assert_eq!(speaker(), "Lan");
    watcher.post("/api/users/me/delete", json!({})).ok();
    wait_until("the name to go", || speaker() == "—");
}
