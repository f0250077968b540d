//! Backups of a database with a zeroed page.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;

use serde_json::{Value, json};

use super::{DATABASE, scheduled};
use crate::harness::{Game, RULE, Server};

const PAGE: usize = 4096;

/// A stopped server, with the ids and the records of a table's three rounds. Its fourth is in play.
fn played(rule: &str) -> (Server, Game, Vec<Value>, Vec<Value>) {
    let mut server = Server::start_on_file();
    server.await_log("backed up");
    let game = Game::started(&server, 1, json!({"rule_id": rule, "rounds": 0}));
    let play = |_| {
        let (id, record) = (game.round(), game.finish());
        game.ready();
        (id, record)
    };
    let (ids, records) = (0..3).map(play).unzip();
    server.stop();
    server.spread_rounds();
    (server, game, ids, records)
}

fn zero(server: &Server, page: usize) {
    let file = File::options().write(true).open(server.path(DATABASE));
    let at = (page - 1) * PAGE;
    file.unwrap().write_all_at(&[0; PAGE], at as u64).unwrap();
}

/// The numbers of a table's or an index's pages of one kind, in the order of their rows.
fn pages(server: &Server, name: &str, kind: &str) -> Vec<usize> {
    let pages = server.sql(&format!(
        "SELECT CAST(pageno AS TEXT) FROM dbstat WHERE name = '{name}' AND pagetype = '{kind}' ORDER BY path"
    ));
    pages.iter().map(|page| page.parse().unwrap()).collect()
}

/// Backs up, restores and starts. Returns what the backup said of the damage.
fn recover(server: &mut Server) -> String {
    let output = server.output_of(&["backup", "copy.db", "--replace"]);
    assert!(output.status.success(), "{output:?}");
    server.operate(&["restore", "copy.db", "--replace"]);
    fs::remove_dir_all(server.path("data/backups")).unwrap();
    server.run();
    let broken = "SELECT \"table\" FROM pragma_foreign_key_check";
    assert!(server.sql(broken).is_empty());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_backup_names_the_damaged_round_and_has_all_the_rest() {
    let (mut server, game, ids, records) = played(RULE);
    let sound = fs::read(server.path(DATABASE)).unwrap();
    let reset = |server: &mut Server| {
        server.kill();
        for end in ["-wal", "-shm"] {
            let _ = fs::remove_file(server.path(&format!("{DATABASE}{end}")));
        }
        fs::write(server.path(DATABASE), &sound).unwrap();
    };
    let named = |id: &Value| format!("round {} of table {}", id.as_str().unwrap(), game.id);
    for (name, page) in [
        ("packed_logs", 0),
        ("packed_logs", 1),
        ("open_logs", 0),
        ("game_states", 0),
        ("game_states", usize::MAX),
        ("sqlite_autoindex_packed_logs_1", 0),
    ] {
        reset(&mut server);
        let leaves = pages(&server, name, "leaf");
        zero(&server, leaves[page.min(leaves.len() - 1)]);
        let said = recover(&mut server);
        assert!(said.contains("data/paizhuo.db is damaged"), "{said}");
        let is_index = name.starts_with("sqlite");
        assert_eq!(said.contains("lacks nothing"), is_index, "{said}");
        assert_eq!(said.contains(&game.id), !is_index, "{said}");
        for (id, record) in ids.iter().zip(&records) {
            let found = game.people[0].record(id);
            if said.contains(&named(id)) {
                assert_eq!(found.status, 404);
            } else {
                assert_eq!(found.ok(), *record);
            }
        }
        while game.step().is_some() {}
        game.ready();
        game.step();
    }

    // The end of a long row, which SQLite itself does not miss.
    reset(&mut server);
    let in_play = json!(server.sql("SELECT round_id FROM open_logs")[0]);
    server.sql("UPDATE open_logs SET lines = printf('%-100000s', lines)");
    let end = server.sql(
        "SELECT CAST(pageno AS TEXT) FROM dbstat WHERE name = 'open_logs' AND path LIKE '%+00001_' ORDER BY path DESC",
    );
    zero(&server, end[0].parse().unwrap());
    assert!(recover(&mut server).contains(&named(&in_play)));
}

#[test]
fn a_damaged_journal_costs_the_rounds_that_were_on_its_page_and_takes_nothing_back_unseen() {
    let (mut server, idle, ids, records) = played(RULE);
    server.run();
    // Nothing can be filed, so all that follows stays in the journal.
    server.fail_rows("open_logs", "TRUE");
    idle.due();
    let before = idle.states();
    let [early, late] = [(); 2].map(|()| Game::started(&server, 4, json!({})));
    (0..40).for_each(|_| drop(early.step()));
    (0..40).for_each(|_| drop(late.step()));
    let (whole, lost) = (early.states(), late.round());
    server.kill();
    server.mend();
    zero(&server, *pages(&server, "journal", "leaf").last().unwrap());

    server.run();
    server.await_log("`paizhuo restore`");
    assert_eq!(server.anonymous().get("/readyz").status, 503);
    assert_eq!(
        (idle.states(), early.states()),
        (before.clone(), whole.clone())
    );
    server.kill();
    let said = recover(&mut server);
    assert!(
        said.contains(lost.as_str().unwrap()) && !said.contains(&early.id),
        "{said}"
    );
    assert_eq!((idle.states(), early.states()), (before, whole));
    assert_eq!(late.table()["voided"], "damage");
    assert_eq!(idle.people[0].record(&ids[0]).ok(), records[0]);
    server.verify(&early.finish());
    server.anonymous().get("/readyz").ok();
}

#[test]
fn scheduled_backups_go_on_and_keep_the_last_whole_one_and_an_upgrade_gets_its_copy() {
    let (mut server, game, ids, _) = played(RULE);
    server.sql(crate::upkeep::UNDO_A_MIGRATION);
    server.unpack_logs();
    zero(&server, pages(&server, "game_actions", "leaf")[0]);
    let whole = scheduled(&server, "data/backups");
    server.flags = ["--backup-hours=0.0001", "--backup-keep=1"]
        .map(String::from)
        .into();
    server.run();
    server.await_log("-4-salvaged.db");
    server.kill();
    let damage = format!("round {} of table {}", ids[0].as_str().unwrap(), game.id);
    let log = server.log();
    for copy in ["before-upgrade", "scheduled"] {
        assert!((log.lines()).any(|line| line.contains("is damaged in")
            && line.contains(&damage)
            && line.contains(copy)));
    }
    let kept = scheduled(&server, "data/backups");
    assert!(kept[0] == whole[0] && kept.len() <= 3, "{kept:?}");
    let copy = format!("data/backups/{}", server.names_in("data/backups")[0]);
    assert!(copy.contains("before-upgrade"));
    server.operate(&["restore", &copy, "--replace"]);
    server.run();
    game.people[0].record(&ids[2]).ok();
}

#[test]
fn a_backup_names_the_rounds_of_a_damaged_rule_and_the_next_start_brings_them_back() {
    for (rule, kind) in [(RULE, "leaf"), ("generals", "overflow")] {
        let (mut server, game, ids, records) = played(rule);
        let pages = pages(&server, "pinned_rules", kind);
        zero(&server, pages[pages.len() - 1]);
        let said = recover(&mut server);
        for id in &ids {
            assert!(said.contains(id.as_str().unwrap()), "{said}");
        }
        assert_eq!(game.finish()["outcome"]["ending"], "played");
        for (id, record) in ids.iter().zip(&records) {
            assert_eq!(game.people[0].record(id).ok(), *record);
        }
    }
}

#[test]
fn a_damaged_round_does_not_stop_the_others_from_sharing_their_rule() {
    let (mut server, game, ids, records) = played(RULE);
    server.unshare_rules("TRUE");
    server.sql("VACUUM");
    zero(&server, pages(&server, "game_states", "overflow")[0]);
    server.run();
    assert!(server.log().contains(ids[0].as_str().unwrap()));
    for (id, record) in ids.iter().zip(&records).skip(1) {
        assert_eq!(game.people[0].record(id).ok(), *record);
        let shared = format!(
            "SELECT rule_hash FROM game_states WHERE id = '{}'",
            id.as_str().unwrap()
        );
        assert_eq!(server.sql(&shared)[0].len(), 64);
    }
    server.verify(&game.finish());
}
