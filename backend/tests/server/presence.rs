//! Who is online.

use serde_json::json;

use crate::harness::{Game, Server, Socket, wait_until};

#[test]
fn after_a_restart_a_socket_s_user_is_missed_and_one_who_plays_over_http_is_not() {
    let mut server = Server::with(&["--grace-seconds", "0.2"]);
    let game = Game::started(&server, 2, json!({}));
    let _socket = Socket::at(&game.people[1], &game.id);
    // The table answers this only once it has stored what came before.
    game.table();
    server.restart();
    wait_until("the stand-in", || game.players("stand_in")[1] == true);
    assert_eq!(game.players("stand_in"), json!([false, true, false, false]));
    assert_eq!(game.players("online"), json!([true, false, true, true]));
}

#[test]
fn a_socket_that_falls_silent_is_dropped_and_its_player_shown_offline() {
    let server = Server::with(&["--silence-seconds", "2"]);
    let game = Game::seated(&server, 1, json!({}));
    let (mut socket, _) = Socket::at(&game.people[0], &game.id);
    assert_eq!(socket.next(), None);
    wait_until("the offline mark", || game.players("online")[0] == false);
}
