//! A real clock, and a sealed answer as every route shows it. `shared/table` tests the rules of time.

use std::time::SystemTime;

use serde_json::{Value, json};

use crate::harness::{Game, Server, Socket, answer, wait_until};

fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis() as u64
}

fn deadline(state: &Value) -> u64 {
    state["deadline"].as_u64().unwrap()
}

#[test]
fn a_time_out_is_a_logged_action_that_comes_after_the_deadline() {
    let server = Server::start();
    let game = Game::started(&server, 4, json!({"turn_seconds": 1}));
    let first = game.people[0].state(&game.id);
    assert_eq!(first["time_limit"], 1000);
    wait_until("the time-out", || {
        game.people[0].state(&game.id)["step"] != first["step"]
    });
    assert!(now() + 5 >= deadline(&first));

    let record = game.leave_to_bots();
    assert_eq!(record["actions"][1]["by"], "timeout");
    server.verify(&record);
}

#[test]
fn a_sealed_answer_changes_nothing_that_others_can_see() {
    let server = Server::start();
    let game = Game::started(&server, 4, json!({"rounds": 0, "turn_seconds": 600}));
    let watcher = server.guest();
    let viewers: Vec<_> = game.people.iter().chain([&watcher]).collect();
    let mut sockets = Vec::from_iter(viewers.iter().copied().map(Socket::welcomed));
    let seat = game.reach_shared_window();
    for socket in &mut sockets {
        socket.subscribe(&game.id, true);
    }
    let seen = || {
        let others = viewers.iter().filter(|it| it.id != viewers[seat].id);
        let states = Vec::from_iter(others.map(|viewer| viewer.state(&game.id)));
        (states, game.table())
    };
    let before = seen();
    sockets.iter_mut().for_each(|socket| drop(socket.drain()));

    let action = answer(&viewers[seat].state(&game.id));
    let own = sockets[seat].act(&action);
    assert_eq!(own[0]["action_id"], action["action_id"]);
    assert_eq!(own[0]["legal"], json!([]));
    assert_eq!(own[0]["step"], action["step"]);
    assert_eq!(seen(), before);
    assert!(sockets.iter_mut().all(|socket| socket.drain().is_empty()));
}
