//! The socket's handshake, and play over it.

use serde_json::{Value, json};

use crate::harness::{Game, Server, Socket, answer};

#[test]
fn a_bad_first_message_is_answered_and_the_socket_closed() {
    let server = Server::start();
    let user = server.guest();
    let hello =
        |protocol: u32, key: &Value| json!({"type": "hello", "protocol": protocol, "key": key});
    let (mut first, used) = Socket::open(&user);
    first.send(hello(1, &used));
    assert_eq!(
        first.next().unwrap()["build"],
        user.get("/api/site").ok()["build"]
    );
    let cases = [
        (hello(1, &used), "reason", json!("key_invalid")),
        (hello(2, &Value::from("")), "protocol", json!(1)),
        (json!({"type": "ping"}), "code", json!("bad_request")),
    ];
    let sockets = cases.map(|(message, field, expected)| {
        let (mut socket, _) = Socket::open(&user);
        socket.send(message);
        assert_eq!(socket.next().unwrap()[field], expected);
        socket
    });
    for mut socket in sockets {
        assert_eq!(socket.next(), None);
    }
}

#[test]
fn a_hello_and_its_key_must_come_in_time() {
    let server = Server::with(&["--hello-seconds", "1", "--gate-key-seconds", "0.5"]);
    let user = server.guest();
    let (mut mute, key) = Socket::open(&user);
    assert_eq!(mute.next().unwrap()["code"], "bad_request");
    let (mut late, _) = Socket::open(&user);
    late.hello(&key);
    assert_eq!(late.next().unwrap()["reason"], "key_invalid");
}

#[test]
fn a_round_is_played_over_sockets_with_an_update_for_each_step_before_the_ack() {
    let server = Server::start();
    let game = Game::started(&server, 4, json!({}));
    let mut sockets: Vec<_> = game.people.iter().map(Socket::welcomed).collect();
    let mut latest: Vec<_> = sockets
        .iter_mut()
        .map(|socket| socket.subscribe(&game.id, true))
        .collect();
    let (mut watcher, _) = Socket::at(&server.guest(), &game.id);
    while let Some(seat) = latest.iter().position(|known| known["legal"] != json!([])) {
        let action = answer(&latest[seat]);
        let mut heard = sockets[seat].act(&action);
        assert_eq!(
            heard.pop().unwrap(),
            json!({"type": "ack", "action_id": action["action_id"]})
        );
        assert_eq!(heard[0]["action_id"], action["action_id"]);
        latest[seat] = heard.pop().unwrap();
        assert_eq!(
            sockets[seat].act(&action).len(),
            1,
            "a repeated action is only acknowledged"
        );
        for ((socket, known), state) in sockets.iter_mut().zip(&mut latest).zip(game.states()) {
            for update in socket.drain() {
                assert_eq!(update["action_id"], Value::Null);
                *known = update;
            }
            assert!(
                ["step", "view", "legal"]
                    .iter()
                    .all(|field| known[field] == state[field])
            );
        }
    }
    let updates = watcher.drain();
    let last = updates.last().unwrap();
    assert_eq!(last["outcome"], game.finish()["outcome"]);
    assert_eq!(last["table"]["status"], "finished");
    let steps = updates
        .iter()
        .map(|update| update["step"].as_u64().unwrap());
    assert!(steps.eq(2..=last["step"].as_u64().unwrap()));
}

#[test]
fn a_second_socket_at_a_seat_replaces_the_first_without_the_player_going_offline() {
    let server = Server::start();
    let game = Game::seated(&server, 2, json!({}));
    let (mut other, _) = Socket::at(&game.people[1], &game.id);
    let (mut first, _) = Socket::at(&game.people[0], &game.id);
    assert_eq!(first.subscribe(&game.id, true)["type"], "state");
    let (mut second, _) = Socket::at(&game.people[0], &game.id);
    assert_eq!(
        first.next(),
        Some(json!({"type": "kicked", "table_id": game.id}))
    );
    game.ready();
    second.until("update");
    assert_eq!(first.drain(), [] as [Value; 0]);
    drop(first);
    assert!(
        other
            .drain()
            .iter()
            .all(|update| update["table"]["players"][0]["online"] != false)
    );

    second.send(json!({"type": "unsubscribe", "channel": format!("tables:{}:actions", game.id)}));
    other.find(|update| update["table"]["players"][0]["online"] == false);
}

#[test]
fn a_spectator_with_two_sockets_who_takes_a_seat_keeps_the_newer() {
    let server = Server::start();
    let (table, user) = (server.guest().open(json!({})), server.guest());
    let [(mut older, _), (mut newer, _)] = [(); 2].map(|()| Socket::at(&user, &table));
    assert_eq!(older.drain(), [] as [Value; 0]);
    user.tell(&table, "join");
    older.until("kicked");
    assert_eq!(newer.until("state")["seat"], 1);
}

#[test]
fn a_reader_that_falls_behind_is_dropped_and_the_table_goes_on() {
    let server = Server::with(&["--socket-queue", "8", "--chat-chars", "60000"]);
    let owner = server.guest();
    let table = owner.open(json!({}));
    let _unread = Socket::at(&owner, &table);
    // The system's buffers take some megabytes before the server's own queue fills.
    let dropped = (0..600).any(|_| {
        owner
            .ask(&table, "chat", json!({"text": "x".repeat(60_000)}))
            .ok();
        owner.table(&table)["players"][0]["online"] == false
    });
    assert!(dropped);
}

#[test]
fn a_ping_of_the_websocket_protocol_is_answered_between_messages_and_a_close_is_returned() {
    use tungstenite::Message;
    let server = Server::start();
    let mut socket = Socket::welcomed(&server.guest());
    socket.0.send(Message::Ping("knock".into())).unwrap();
    assert_eq!(socket.0.read().unwrap(), Message::Pong("knock".into()));
    assert_eq!(socket.drain(), [] as [Value; 0]);
    socket.0.close(None).unwrap();
    assert_eq!(socket.0.read().unwrap(), Message::Close(None));
}
