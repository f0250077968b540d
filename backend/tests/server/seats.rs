//! Joining, leaving, bots and the owner's say over them.

use serde_json::{Value, json};

use crate::harness::{Game, Server, Socket, TABLES, at_once, each};

#[test]
fn of_those_who_race_for_three_seats_three_get_one() {
    let server = Server::start();
    let table = server.guest().open(json!({}));
    let rivals = [(); 8].map(|()| server.guest());
    let mut statuses = at_once(8, |it| rivals[it].ask(&table, "join", json!({})).status);
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 200, 200, 409, 409, 409, 409, 409]);
}

#[test]
fn each_route_brings_its_request_to_the_table() {
    let server = Server::start();
    let game = Game::seated(&server, 2, json!({}));
    let (owner, other) = (&game.people[0], &game.people[1]);
    let ask = |route: &str, body: Value| owner.ask(&game.id, route, body);
    ask("remove", json!({"seat": 1})).ok();
    assert_eq!(other.ids("/api/users/me/tables"), json!([]));
    ask("remove", json!({"seat": 2})).ok();
    ask("bots", json!({"seat": 1, "level": "easy"})).ok();
    ask("readmit", json!({})).ok();
    let table = other.ask(&game.id, "join", json!({"seat": 3, "bot": true}));
    let players = &table.ok()["players"];
    assert_eq!(each(players, "level"), json!([null, "easy", null]));
    assert_eq!(each(players, "bot"), json!([false, true, true]));
    ask("wait", json!({})).is("409 stale_step window_closed");
    ask("always-wait", json!({"on": true})).ok();
    assert_eq!(owner.state(&game.id)["always_wait"], true);
    ask("bots", json!({})).ok();
    game.ready();
    assert_eq!(ask("pause", json!({"on": true})).ok()["paused_by"], 0);
    let table = ask("autoplay", json!({"on": true})).ok();
    assert_eq!(table["players"][0]["autoplay"], true);
}

#[test]
fn a_table_that_everyone_has_left_closes_and_its_rounds_can_still_be_replayed() {
    let server = Server::start();
    let game = Game::started(&server, 1, json!({"rounds": 0}));
    let (owner, watcher) = (&game.people[0], server.guest());
    let record = game.finish();
    game.ready();
    let (mut socket, _) = Socket::at(&watcher, &game.id);
    assert_eq!(owner.tell(&game.id, "leave")["status"], "finished");

    assert_eq!(socket.until("error")["reason"], "table_closed");
    watcher
        .ask(&game.id, "join", json!({}))
        .is("404 not_found table_closed");
    assert_eq!(watcher.ids(TABLES), json!([]));
    let rounds = watcher.ids(&format!("/api/tables/{}/rounds", game.id));
    assert_eq!(server.anonymous().record(&rounds[0]).ok(), record);
    server.verify(&watcher.record(&rounds[1]).ok());
}

#[test]
fn a_newcomer_sees_no_hand_until_they_take_a_bot_s_seat_for_the_next_deal() {
    let mut server = Server::start();
    let mut game = Game::started(&server, 3, json!({"rounds": 0}));
    let friend = server.guest();
    let table = friend.tell(&game.id, "join");
    assert_eq!(each(&table["newcomers"], "seat"), json!([3]));
    assert_eq!(table["players"][3]["bot"], true);
    server
        .guest()
        .ask(&game.id, "join", json!({}))
        .is("409 table_full");
    server.restart();
    assert_eq!(friend.ids("/api/users/me/tables"), json!([game.id]));
    let (mut socket, state) = Socket::at(&friend, &game.id);
    assert_eq!(state["seat"], Value::Null);
    assert_eq!(state["view"]["hand"], Value::Null);

    let record = game.finish();
    assert_eq!(socket.until("state")["seat"], 3);
    let table = game.table();
    assert_eq!(table["players"][3]["score"], 0);
    assert_eq!(
        table["sheet"]["lines"][3]["total"],
        record["outcome"]["scores"][3]
    );
    assert_eq!(friend.ids("/api/users/me/rounds"), json!([]));
    game.ready();
    assert_eq!(game.states()[0]["round_number"], 1);
    game.people = vec![friend];
    game.ready();
    assert_eq!(
        socket.find(|update| update["round"].is_object())["round"]["number"],
        2
    );
}
