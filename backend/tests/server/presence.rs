//! Who is online, stand-ins and autoplay.

use serde_json::{Value, json};

use crate::harness::{ACTION, Client, Game, Server, Socket, answer, each, wait_until};

fn server() -> Server {
    Server::with(&["--grace-seconds", "0.2"])
}

fn players(game: &Game, field: &str) -> Value {
    each(&game.table()["players"], field)
}

fn vanish(person: &Client, game: &Game) {
    drop(Socket::at(person, &game.id));
}

/// Returns once a grace period that began before the call has ended.
fn outlast_grace(server: &Server) {
    let game = Game::started(server, 2, json!({}));
    vanish(&game.people[1], &game);
    wait_until("a stand-in elsewhere", || {
        players(&game, "stand_in")[1] == true
    });
}

#[test]
fn a_stand_in_plays_for_the_absent_between_rounds_too_and_gives_the_seat_back() {
    let server = server();
    let game = Game::started(&server, 2, json!({"rounds": 0}));
    let (mut socket, _) = Socket::at(&game.people[0], &game.id);
    vanish(&game.people[1], &game);
    socket.find(|update| update["table"]["players"][1]["online"] == false);
    socket.find(|update| update["table"]["players"][1]["stand_in"] == true);

    let alone = Game {
        id: game.id.clone(),
        people: vec![game.people[0].clone()],
    };
    let record = alone.finish();
    let mut absent = record["actions"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|entry| entry["seat"] == 1);
    assert!(absent.all(|entry| entry["by"] == "bot"));
    alone.ready();
    assert_eq!(alone.states()[0]["round_number"], 2);

    let (_back, state) = Socket::at(&game.people[1], &game.id);
    let own = &state["table"]["players"][1];
    assert_eq!(
        (&state["seat"], &own["online"], &own["stand_in"]),
        (&json!(1), &json!(true), &json!(false))
    );
    while let Some((person, state)) = game.due() {
        if person.id == game.people[1].id {
            outlast_grace(&server);
            // This would be refused if the stand-in had answered meanwhile.
            return drop(person.post(ACTION, answer(&state)).ok());
        }
        person.post(ACTION, answer(&state)).ok();
    }
}

#[test]
fn nobody_stands_in_where_the_table_waits_or_nobody_else_is_there_or_play_has_not_begun() {
    let server = server();
    let waits = Game::started(&server, 2, json!({"absence": "wait"}));
    let deserted = Game::started(&server, 1, json!({}));
    let unstarted = Game::seated(&server, 2, json!({}));
    let games = [waits, deserted, unstarted];
    for game in &games {
        vanish(&game.people[0], game);
        wait_until("the offline mark", || players(game, "online")[0] == false);
    }
    outlast_grace(&server);
    for game in &games {
        assert_eq!(
            players(game, "stand_in"),
            json!([false, false, false, false])
        );
    }
}

#[test]
fn after_a_restart_a_socket_s_user_is_missed_and_one_who_plays_over_http_is_not() {
    let mut server = server();
    let game = Game::started(&server, 2, json!({}));
    let _socket = Socket::at(&game.people[1], &game.id);
    // The table answers this only once it has stored what came before.
    game.table();
    server.restart();
    wait_until("the stand-in", || players(&game, "stand_in")[1] == true);
    assert_eq!(
        players(&game, "stand_in"),
        json!([false, true, false, false])
    );
    assert_eq!(players(&game, "online"), json!([true, false, true, true]));
}

#[test]
fn a_socket_that_falls_silent_is_dropped_and_its_player_shown_offline() {
    let server = Server::with(&["--silence-seconds", "2"]);
    let game = Game::seated(&server, 1, json!({}));
    let (mut socket, _) = Socket::at(&game.people[0], &game.id);
    assert_eq!(socket.next(), None);
    wait_until("the offline mark", || players(&game, "online")[0] == false);
}

#[test]
fn autoplay_plays_a_seat_until_it_is_switched_off_but_asks_for_no_round() {
    let server = server();
    let game = Game::started(&server, 1, json!({"rounds": 0}));
    let autoplay = |on: bool| {
        game.people[0]
            .ask(&game.id, "autoplay", json!({"on": on}))
            .ok()
    };
    assert_eq!(autoplay(true)["players"][0]["autoplay"], true);
    wait_until("the round's end", || game.table()["rounds_played"] == 1);
    assert_eq!(autoplay(false)["players"][0]["ready"], false);
    game.ready();
    let record = game.finish();
    let mut own = record["actions"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|entry| entry["seat"] == 0);
    assert!(own.all(|entry| entry["by"] == "player"));
}

#[test]
fn any_player_may_call_a_stand_in_in_mid_round_and_change_nothing_else() {
    let server = server();
    let game = Game::started(&server, 2, json!({"absence": "wait"}));
    vanish(&game.people[0], &game);
    let stand_in = json!({"absence": "stand_in"});
    let stranger = server.guest().configure(&game.id, stand_in.clone());
    stranger.is("403 forbidden not_owner");
    let more = json!({"absence": "stand_in", "rounds": 3});
    game.people[1]
        .configure(&game.id, more)
        .is("403 forbidden not_owner");
    game.people[1].configure(&game.id, stand_in).ok();
    wait_until("a stand-in", || players(&game, "stand_in")[0] == true);
}
