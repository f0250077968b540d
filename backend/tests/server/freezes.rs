//! A server that stands still, as in a paused VM, costs nobody their time.

use std::time::Duration;

use serde_json::json;

use crate::harness::{Game, Server, Socket, signal};

#[test]
fn a_frozen_server_gives_back_the_turn_and_the_grace_period() {
    let server = Server::with(&["--grace-seconds=4"]);
    let game = Game::seated(&server, 4, json!({"turn_seconds": 4}));
    drop(Socket::at(&game.people[3], &game.id));
    game.ready();
    let (mut socket, before) = Socket::at(&server.guest(), &game.id);
    signal(server.id(), "STOP");
    std::thread::sleep(Duration::from_secs(5));
    signal(server.id(), "CONT");

    let update = socket.find(|it| it["deadline"] != before["deadline"]);
    assert_eq!(update["step"], before["step"]);
    assert!(update["deadline"].as_u64() > before["deadline"].as_u64().map(|it| it + 4000));
    assert_eq!(
        game.players("stand_in"),
        json!([false, false, false, false])
    );
}
