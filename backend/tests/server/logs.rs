//! A round's log on its way from the journal to one packed value.

use serde_json::json;

use crate::harness::{ACTION, Game, Server};

const COUNTS: &str = "SELECT (SELECT COUNT(*) FROM journal) || ' ' || (SELECT COUNT(*) FROM open_logs) || ' ' || (SELECT COUNT(DISTINCT round_id) FROM packed_logs)";

#[test]
fn a_finished_round_becomes_one_small_value_with_the_same_record_and_the_same_used_ids() {
    let mut server = Server::start_on_file();
    let game = Game::started(&server, 4, json!({"rounds": 0}));
    let (person, first) = game.step().unwrap();
    server.restart();
    assert_eq!(server.sql(COUNTS), ["0 1 0"]);
    let (round, record) = (game.round(), game.finish());
    server.await_rows("SELECT DISTINCT round_id FROM packed_logs", 1);
    server.await_rows("SELECT rounds FROM journal", 0);
    assert_eq!(server.sql(COUNTS), ["0 0 1"]);
    let size = server.sql("SELECT CAST(SUM(LENGTH(packed)) AS TEXT) FROM packed_logs");
    assert!(size[0].parse::<usize>().unwrap() * 6 < record["actions"].to_string().len());

    game.ready();
    server.restart();
    assert_eq!(person.record(&round).ok(), record);
    server.verify(&record);
    let before = game.states();
    person.post(ACTION, first).ok();
    assert_eq!(game.states(), before);
}

#[test]
fn filing_that_was_cut_short_begins_again_and_doubles_nothing() {
    let mut server = Server::start_on_file();
    server.sql(
        "CREATE TRIGGER failing BEFORE DELETE ON journal BEGIN SELECT RAISE(ABORT, 'no'); END",
    );
    let [finished, in_play] = [(); 2].map(|()| Game::started(&server, 4, json!({})));
    for _ in 0..2 {
        (0..3).for_each(|_| drop((finished.step(), in_play.step())));
        server.restart();
    }
    let (record, states) = (finished.finish(), in_play.states());
    for mends in [false, true] {
        server.kill();
        if mends {
            server.mend();
        }
        server.run();
        assert_eq!(server.sql(COUNTS)[0].starts_with("0 "), mends);
        assert_eq!(
            (finished.record_at_end(), in_play.states()),
            (record.clone(), states.clone())
        );
    }
    assert_eq!(server.sql(COUNTS), ["0 1 1"]);
    server.verify(&in_play.finish());
}

#[test]
fn an_older_release_s_rows_move_with_every_hash_even_a_wrong_one() {
    let mut server = Server::start();
    let [sound, odd, in_play] = [(); 3].map(|()| Game::started(&server, 4, json!({})));
    let (record, mut odd_record, odd_round) =
        (sound.leave_to_bots(), odd.leave_to_bots(), odd.round());
    let (person, action) = in_play.step().unwrap();
    let states = in_play.states();
    server.kill();
    server.unpack_logs();
    let wrong = "0".repeat(64);
    server.sql(&format!(
        "UPDATE game_actions SET hash = '{wrong}' WHERE sequence_number = 2 AND round_id = '{}'",
        odd_round.as_str().unwrap()
    ));
    odd_record["actions"][1]["hash"] = wrong.into();

    server.run();
    assert_eq!(server.sql("SELECT hash FROM game_actions"), [""; 0]);
    assert_eq!(
        (sound.record_at_end(), odd.record_at_end()),
        (record, odd_record)
    );
    person.post(ACTION, action).ok();
    assert_eq!(in_play.states(), states);
    server.verify(&in_play.finish());
}

#[test]
fn a_gap_in_the_journal_voids_its_round_and_holds_up_no_other() {
    let mut server = Server::start_on_file();
    server.fail_rows("open_logs", "TRUE");
    let [broken, sound] = [(); 2].map(|()| Game::started(&server, 4, json!({})));
    (0..3).for_each(|_| drop((broken.step(), sound.step())));
    let states = sound.states();
    server.kill();
    server.mend();
    server.sql("DELETE FROM journal WHERE id = 3");
    server.run();
    assert!(server.sql(COUNTS)[0].starts_with("0 3 "));
    assert_eq!(broken.table()["voided"], "damage");
    assert_eq!(sound.states(), states);
    server.anonymous().get("/readyz").ok();
}

#[test]
fn a_snapshot_does_not_stand_in_for_a_log_that_is_lost() {
    let mut server = Server::with(&["--table-idle-seconds=0.3"]);
    let game = Game::started(&server, 4, json!({}));
    server.await_rows("SELECT id FROM game_states WHERE snapshot IS NOT NULL", 1);
    game.step();
    server.stop();
    server.sql("DELETE FROM open_logs");
    server.run();
    assert_eq!(game.table()["voided"], "damage");
}
