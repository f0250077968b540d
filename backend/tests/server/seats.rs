//! Joining, leaving, bots and the owner's say over them.

use std::thread;

use serde_json::{Value, json};

use crate::harness::{Game, Server, Socket, TABLES, each};

#[test]
fn of_those_who_race_for_three_seats_three_get_one() {
    let server = Server::start();
    let table = server.guest().open(json!({}));
    let rivals = [(); 8].map(|()| server.guest());
    let table = &table;
    let mut statuses = thread::scope(|scope| {
        let jobs = rivals
            .each_ref()
            .map(|rival| scope.spawn(move || rival.ask(table, "join", json!({})).status));
        jobs.map(|job| job.join().unwrap())
    });
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 200, 200, 409, 409, 409, 409, 409]);
}

#[test]
fn a_person_takes_the_seat_named_or_an_empty_one_or_else_a_bot_s() {
    let server = Server::start();
    let [owner, first, second, third] = [(); 4].map(|()| server.guest());
    let table = owner.open(json!({}));
    first
        .ask(&table, "bots", json!({}))
        .is("403 forbidden not_owner");
    owner
        .ask(&table, "bots", json!({"seat": 0}))
        .is("409 table_full seat_taken");
    owner
        .ask(&table, "bots", json!({"seat": 1, "level": "easy"}))
        .ok();
    first
        .ask(&table, "join", json!({"seat": 0}))
        .is("409 table_full seat_taken");
    first
        .ask(&table, "join", json!({"seat": 4}))
        .is("400 bad_request");
    let joined = first
        .ask(&table, "join", json!({"seat": 3, "bot": true}))
        .ok();
    assert_eq!(first.ask(&table, "join", json!({"seat": 2})).ok(), joined);
    let players = &second.tell(&table, "join")["players"];
    assert_eq!(each(players, "bot"), json!([false, true, false, true]));
    assert_eq!(each(players, "level"), json!([null, "easy", null, null]));
    assert_eq!(
        each(&third.tell(&table, "join")["players"], "user_id"),
        json!([owner.id, third.id, second.id, first.id])
    );
}

#[test]
fn the_owner_removes_a_player_before_the_start_and_not_in_a_round() {
    let server = Server::start();
    let game = Game::seated(&server, 2, json!({}));
    let (owner, removed) = (&game.people[0], &game.people[1]);
    let remove = |seat: u8| owner.ask(&game.id, "remove", json!({"seat": seat}));
    let (mut socket, _) = Socket::at(removed, &game.id);
    removed
        .ask(&game.id, "remove", json!({"seat": 0}))
        .is("403 forbidden not_owner");
    remove(0).is("400 bad_request");
    remove(1).ok();
    assert_eq!(each(&remove(3).ok()["players"], "seat"), json!([0, 2]));
    assert_eq!(socket.until("state")["seat"], Value::Null);
    assert_eq!(removed.ids("/api/users/me/tables"), json!([]));

    assert_eq!(owner.tell(&game.id, "ready")["status"], "waiting");
    assert_eq!(owner.tell(&game.id, "bots")["status"], "playing");
    remove(1).is("409 round_in_play");
}

#[test]
fn an_owner_who_leaves_in_mid_round_hands_the_table_on_and_the_seat_to_a_bot() {
    let server = Server::start();
    let mut game = Game::started(&server, 2, json!({}));
    let leaver = game.people.remove(0);
    leaver.ask(&game.id, "pause", json!({"on": true})).ok();
    let table = leaver.tell(&game.id, "leave");
    assert_eq!(
        (&table["owner"], &table["players"][0]["bot"]),
        (&game.people[0].id, &json!(true))
    );
    leaver
        .ask(&game.id, "leave", json!({}))
        .is("403 not_seated");
    assert_eq!(leaver.state(&game.id)["view"]["hand"], Value::Null);
    server.verify(&game.finish());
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
fn a_newcomer_sees_no_hand_until_they_take_a_bot_s_seat_and_total_for_the_next_deal() {
    let mut server = Server::start();
    let mut game = Game::started(&server, 3, json!({"rounds": 0}));
    let friend = server.guest();
    let table = friend.tell(&game.id, "join");
    assert_eq!(
        (
            each(&table["newcomers"], "seat"),
            &table["players"][3]["bot"]
        ),
        (json!([3]), &json!(true))
    );
    server
        .guest()
        .ask(&game.id, "join", json!({}))
        .is("409 table_full");
    server.restart();
    assert_eq!(friend.ids("/api/users/me/tables"), json!([game.id]));
    let (mut socket, state) = Socket::at(&friend, &game.id);
    assert_eq!(
        (&state["seat"], &state["view"]["hand"]),
        (&Value::Null, &Value::Null)
    );

    let record = game.finish();
    assert_eq!(socket.until("state")["seat"], 3);
    assert_eq!(
        game.table()["players"][3]["score"],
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
