//! Quick match, ratings, and what becomes of a matched table whose player is gone.

use serde_json::{Value, json};

use crate::harness::{
    ACTION, Client, Game, Server, Socket, assert_has, each, items, string, wait_until,
};

const DUEL: &str = "backpack-classic";
const CARDS: &str = "doudizhu";

fn queue(client: &Client, rule: &str) -> (Socket, Value) {
    let mut socket = Socket::queued(client, rule);
    let answer = socket.next().unwrap();
    (socket, answer)
}

/// People who have met through a queue, by seat, and their sockets, which follow the table.
fn meet(server: &Server, rule: &str, people: usize) -> (Game, Vec<Socket>) {
    let mut met: Vec<_> = (0..people)
        .map(|_| {
            let person = server.guest();
            let socket = Socket::queued(&person, rule);
            (Value::Null, person, socket)
        })
        .collect();
    for (state, _, socket) in &mut met {
        let table = socket.until("seated")["table_id"].clone();
        *state = socket.subscribe(table.as_str().unwrap(), false);
    }
    met.sort_by_key(|(state, ..)| state["seat"].as_u64().unwrap());
    let id = met[0].0["table_id"].as_str().unwrap().to_owned();
    let (people, sockets) = met
        .into_iter()
        .map(|(_, person, socket)| (person, socket))
        .unzip();
    (Game { id, people }, sockets)
}

/// What the table's last round did to each seat's rating.
fn gains(game: &Game) -> Vec<i64> {
    let round = game.round();
    let path = format!("/api/rounds/{}/ratings", round.as_str().unwrap());
    let changes = game.people[0].get(&path).ok()["items"].clone();
    let gain =
        |change: &Value| change["after"].as_i64().unwrap() - change["before"].as_i64().unwrap();
    changes.as_array().unwrap().iter().map(gain).collect()
}

#[test]
fn a_user_waits_once_in_one_queue_and_can_cancel() {
    let server = Server::start();
    let user = server.guest();
    let (mut first, place) = queue(&user, DUEL);
    assert_has(&place, json!({"waiting": 1, "needed": 2}));
    assert_eq!(place["rating"], json!({"value": 1500, "provisional": true}));

    first.queue(" Backpack-Classic ");
    let again = first.next().unwrap();
    let (mut second, elsewhere) = queue(&user, DUEL);
    assert_eq!((&again, &elsewhere), (&place, &place));
    first.until("unqueued");

    second.queue(CARDS);
    assert_eq!(second.next().unwrap()["rule_id"], CARDS);
    assert_eq!(queue(&server.guest(), DUEL).1["waiting"], 1);
    let (mut other, beside) = queue(&server.guest(), CARDS);
    assert_eq!(beside["waiting"], 2);

    second.send(json!({"type": "unqueue"}));
    second.until("unqueued");
    assert_eq!(other.until("queued")["waiting"], 1);
    assert_eq!(queue(&user, "no-such-rule").1["reason"], "no_such_rule");
}

fn queue_in_pair(client: &Client, rule: &str, code: &str) -> Socket {
    let mut socket = Socket::welcomed(client);
    socket.send(json!({"type": "queue", "rule_id": rule, "pair": code}));
    socket
}

/// The seats that these sockets' users get, which must be at one table.
fn seats_of(sockets: &mut [Socket]) -> Vec<u64> {
    let tables = Vec::from_iter(sockets.iter_mut().map(|it| it.until("seated")));
    assert!(tables.iter().all(|table| *table == tables[0]));
    let table = string(&tables[0]["table_id"]);
    let seat = |socket: &mut Socket| socket.subscribe(&table, false)["seat"].as_u64().unwrap();
    sockets.iter_mut().map(seat).collect()
}

#[test]
fn friends_who_queue_as_a_pair_wait_for_each_other_and_sit_opposite() {
    let server = Server::start();
    for table in 0..6 {
        let (code, friend) = (format!("our-code-{table}"), server.guest());
        let mut first = queue_in_pair(&server.guest(), "guandan", &code);
        let alone = first.until("queued");
        assert_has(&alone, json!({"waiting": 1, "bots_offered": false}));
        assert_eq!(alone.get("partner"), None);
        let (stranger, place) = queue(&server.guest(), "guandan");
        assert_eq!(place["waiting"], 1);

        let second = queue_in_pair(&friend, "guandan", &code);
        let together = first.until("queued");
        assert_eq!(together["waiting"], 3);
        assert_eq!(
            together["partner"],
            friend.get("/api/users/me").ok()["nickname"]
        );
        let third = queue_in_pair(&server.guest(), "guandan", &code).next();
        assert_eq!(third.unwrap()["reason"], "pair_full");

        let last = Socket::queued(&server.guest(), "guandan");
        let seats = seats_of(&mut [first, second, stranger, last]);
        assert_eq!(seats[0].abs_diff(seats[1]), 2);
    }
}

#[test]
fn either_of_a_pair_takes_bots_for_both_and_a_code_must_suit_the_game() {
    let server = Server::start();
    let first = queue_in_pair(&server.guest(), "guandan", "our-code");
    let mut second = Socket::welcomed(&server.guest());
    second.send(json!({"type": "queue", "rule_id": "guandan", "pair": "our-code", "bots": true}));
    let seats = seats_of(&mut [first, second]);
    assert_eq!(seats[0].abs_diff(seats[1]), 2);

    for (rule, code, cause) in [
        (CARDS, "our-code", "not played in pairs"),
        ("guandan", "x", "8 to 64"),
    ] {
        let refusal = queue_in_pair(&server.guest(), rule, code).next().unwrap();
        assert!(string(&refusal["message"]).contains(cause), "{refusal}");
    }
}

#[test]
fn someone_silent_drops_out_of_the_queue() {
    let server = Server::with(&["--silence-seconds", "3"]);
    let (mut silent, _) = queue(&server.guest(), DUEL);
    while silent.next().is_some() {}
    let (_socket, place) = queue(&server.guest(), DUEL);
    assert_has(&place, json!({"type": "queued", "waiting": 1}));
}

#[test]
fn distant_ratings_meet_only_after_a_wait() {
    let server = Server::start();
    let (strong, weak) = (server.guest(), server.guest());
    let id = strong.id_text();
    server.sql(&format!(
        "INSERT INTO ratings VALUES ('{DUEL}', '{id}', 1900, 80, 50)"
    ));
    let (mut first, place) = queue(&strong, DUEL);
    assert_eq!(
        place["rating"],
        json!({"value": 1900, "provisional": false})
    );
    let (mut second, place) = queue(&weak, DUEL);
    assert_has(&place, json!({"type": "queued", "waiting": 2}));
    assert_eq!(first.until("seated"), second.until("seated"));
}

#[test]
fn bots_are_offered_after_a_wait_and_their_table_is_not_rated() {
    let server = Server::with(&["--bots-offer-seconds", "0.5"]);
    let user = server.guest();
    let (mut socket, place) = queue(&user, DUEL);
    if place["bots_offered"] == false {
        socket.find(|place| place["bots_offered"] == true);
    }
    socket.send(json!({"type": "queue", "rule_id": DUEL, "bots": true}));
    let id = string(&socket.until("seated")["table_id"]);
    let table = user.table(&id);
    assert_eq!(each(&table["players"], "bot"), json!([false, true]));
    assert_eq!(table["matched"]["rated"], false);

    let game = Game {
        id,
        people: vec![user],
    };
    game.ready();
    let round = game.round();
    let surrender = json!({"table_id": game.id, "action_type": "surrender", "action_data": {"round_id": round}});
    game.people[0].post(ACTION, surrender).ok();
    assert_eq!(gains(&game), [0; 0]);
}

#[test]
fn a_rated_round_moves_ratings_for_good_and_nobody_can_change_its_table() {
    let mut server = Server::start();
    let (game, _sockets) = meet(&server, CARDS, 3);
    assert_eq!(queue(&game.people[1], CARDS).1["table_id"], game.id);
    game.ready();
    for person in &game.people {
        person
            .ask(&game.id, "pause", json!({"on": true}))
            .is("403 forbidden matched_table");
        person
            .configure(&game.id, json!({"turn_seconds": 0}))
            .is("403 forbidden matched_table");
    }
    server
        .guest()
        .ask(&game.id, "join", json!({}))
        .is("403 forbidden matched_table");

    let record = game.finish();
    server.restart();
    let scores = items(&record["outcome"]["scores"]);
    let gains = gains(&game);
    for (seat, person) in game.people.iter().enumerate() {
        assert_eq!(
            gains[seat].signum(),
            scores[seat].as_i64().unwrap().signum()
        );
        assert_eq!(
            queue(person, CARDS).1["rating"]["value"],
            1500 + gains[seat]
        );
        assert_eq!(queue(person, DUEL).1["rating"]["value"], 1500);
    }
}

#[test]
fn a_table_made_by_hand_is_not_rated() {
    let server = Server::start();
    let game = Game::started(&server, 3, json!({"rule_id": CARDS}));
    game.finish();
    assert_eq!(gains(&game), [0; 0]);
    assert_eq!(game.table()["matched"], Value::Null);
}

#[test]
fn silence_before_the_battle_dissolves_the_table_and_the_other_keeps_their_place() {
    let server = Server::with(&["--silence-seconds", "4"]);
    let (game, mut sockets) = meet(&server, DUEL, 2);
    sockets[0].send(json!({"type": "ping"}));
    let met = sockets[0].until("pong");
    game.people[0].tell(&game.id, "ready");
    wait_until("the table to dissolve", || {
        sockets[0].drain();
        game.table()["status"] == "finished"
    });
    assert_eq!(game.table()["matched"]["missing"], json!([1]));
    let since = queue(&game.people[0], DUEL).1["since"].as_u64();
    assert!(since.unwrap() <= met["now"].as_u64().unwrap());
}

#[test]
fn queueing_again_leaves_a_game_with_bots_behind() {
    let server = Server::with(&["--bots-offer-seconds", "0.1"]);
    let user = server.guest();
    let (mut socket, place) = queue(&user, DUEL);
    if place["bots_offered"] == false {
        socket.find(|place| place["bots_offered"] == true);
    }
    socket.send(json!({"type": "queue", "rule_id": DUEL, "bots": true}));
    let table = string(&socket.until("seated")["table_id"]);
    user.ask(&table, "ready", json!({"ready": true})).ok();
    assert_eq!(queue(&user, DUEL).1["type"], "queued");
}
