//! Crashes, failing commits and stopping.

use std::sync::Mutex;
use std::thread;

use serde_json::{Value, json};

use crate::harness::{ACTION, Client, Game, Server, Socket, answer, each, items, wait_until};

/// Plays until the round ends or the server goes, noting each action that was acknowledged.
fn play_while_alive(game: &Game, acknowledged: &Mutex<Vec<(Client, Value)>>) -> Option<()> {
    for person in game.people.iter().cycle() {
        let state = person
            .try_send("GET", &format!("/api/game/state/{}", game.id), &[], b"")?
            .ok();
        if !state["outcome"].is_null() {
            break;
        }
        if state["legal"] != json!([]) {
            let action = answer(&state);
            person
                .try_send("POST", ACTION, &[], action.to_string().as_bytes())?
                .ok();
            acknowledged.lock().unwrap().push((person.clone(), action));
        }
    }
    None
}

#[test]
fn no_acknowledged_action_is_lost_or_doubled_by_kills() {
    let mut server = Server::start();
    let games = [4, 2, 1].map(|people| Game::started(&server, people, json!({})));
    let acknowledged = Mutex::new(Vec::new());
    for _ in 0..4 {
        let before = acknowledged.lock().unwrap().len();
        thread::scope(|scope| {
            let players = games
                .each_ref()
                .map(|game| scope.spawn(|| play_while_alive(game, &acknowledged)));
            let done = || players.iter().all(|player| player.is_finished());
            wait_until("some actions", || {
                acknowledged.lock().unwrap().len() >= before + 8 || done()
            });
            server.kill();
        });
        server.run();
        for (person, action) in &acknowledged.lock().unwrap()[before..] {
            person.post(ACTION, action.clone()).ok();
        }
    }
    let records = games.map(|game| game.finish());
    records.iter().for_each(|record| server.verify(record));
    let logged: Vec<_> = records
        .iter()
        .flat_map(|record| items(&record["actions"]))
        .collect();
    for (_, action) in acknowledged.into_inner().unwrap() {
        let copies = logged
            .iter()
            .filter(|entry| entry["action_id"] == action["action_id"]);
        assert_eq!(copies.count(), 1);
    }
}

#[test]
fn bots_go_on_after_a_restart_without_being_asked() {
    let mut server = Server::start();
    let game = Game::started(&server, 1, json!({}));
    game.due();
    server.fail_actions();
    game.autoplay(0);
    server.kill();
    server.mend();
    server.run();
    server.await_rows("SELECT id FROM game_states WHERE outcome IS NOT NULL", 1);
    server.verify(&game.finish());
}

#[test]
fn a_failed_commit_is_seen_by_nobody_and_can_be_retried() {
    let server = Server::start();
    let game = Game::started(&server, 4, json!({}));
    let (dealer, state) = game.due().unwrap();
    let (mut sender, _) = Socket::at(dealer, &game.id);
    let (mut watcher, _) = Socket::at(&server.guest(), &game.id);
    let (before, action) = (game.states(), answer(&state));

    server.fail_actions();
    dealer
        .post(ACTION, action.clone())
        .is("503 unavailable storage");
    let heard = json!(sender.act(&action));
    assert_eq!(each(&heard, "code"), json!(["unavailable"]));
    assert_eq!(game.states(), before);
    assert_eq!(watcher.drain(), [] as [Value; 0]);
    assert!(server.log().contains("the disk is full"));

    server.mend();
    assert_eq!(sender.act(&action).pop().unwrap()["type"], "ack");
    assert_eq!(watcher.until("update")["step"], 2);
    server.verify(&game.finish());
}

#[test]
fn while_the_database_is_locked_reads_work_and_afterwards_bots_resume_by_themselves() {
    let server = Server::start();
    let game = Game::started(&server, 1, json!({}));
    let (person, state) = game.due().unwrap();
    server.while_locked(|| {
        person.post(ACTION, answer(&state)).is("503 unavailable");
        assert_eq!(person.state(&game.id), state);
    });
    server.fail_actions();
    person.ask(&game.id, "autoplay", json!({"on": true})).ok();
    server.await_log("the disk is full");
    server.mend();
    server.await_rows("SELECT round_id FROM round_players", 1);
}

#[test]
fn a_round_s_last_action_its_outcome_and_its_totals_are_stored_together_or_not_at_all() {
    let server = Server::start();
    let game = Game::started(&server, 4, json!({}));
    server.fail_last_actions();
    while game
        .due()
        .is_some_and(|(person, state)| person.post(ACTION, answer(&state)).status == 200)
    {}
    let stored = "SELECT id FROM game_states WHERE outcome IS NOT NULL UNION ALL SELECT round_id FROM round_players \
                  UNION ALL SELECT id FROM tables WHERE status = 'finished'";
    assert_eq!(server.sql(stored).len(), 0);
    assert_eq!(game.table()["rounds_played"], 0);
    server.mend();
    game.finish();
    assert_eq!(server.sql(stored).len(), 6);
    assert_eq!(game.table()["rounds_played"], 1);
}

#[test]
fn a_log_that_the_game_cannot_read_voids_that_round_alone() {
    let mut server = Server::start();
    let [broken, sound] = [(); 2].map(|()| Game::started(&server, 4, json!({})));
    server.kill();
    let round = format!(
        "SELECT id FROM game_states WHERE table_id = '{}'",
        broken.id
    );
    server.unpack_logs();
    server.sql(&format!(r#"UPDATE game_actions SET events = '[{{"event": 7, "to": "all"}}]' WHERE round_id = ({round})"#));
    server.run();
    assert_eq!(broken.states()[0]["outcome"]["ending"], "void");
    assert!(sound.step().is_some());
    broken.ready();
    server.verify(&broken.finish());
}

#[test]
fn sigterm_tells_sockets_to_reconnect_and_leaves_one_whole_database_file() {
    let mut server = Server::start();
    let game = Game::started(&server, 4, json!({}));
    game.step();
    let before = game.states();
    let (mut socket, _) = Socket::at(&game.people[0], &game.id);
    server.terminate();
    socket.until("restarting");
    assert_eq!(socket.next(), None);
    assert!(server.wait().success());

    let _ = std::fs::remove_file(server.path("data/paizhuo.db-wal"));
    server.run();
    assert_eq!(game.states(), before);
}
