//! The database is deleted, replaced or written over while the server runs.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::time::SystemTime;

use serde_json::{Value, json};

use super::DATABASE;
use crate::harness::{ACTION, Client, Game, Server, answer};

/// A server in mid-round, with the backup `early.db` from before the round, and a user who is in that.
fn playing() -> (Server, Game, Client) {
    let server = Server::on_file(&["--backup-hours=1"]).running();
    server.await_log("backed up");
    let early = server.guest();
    server.operate(&["backup", "early.db"]);
    let game = Game::started(&server, 4, json!({}));
    game.step();
    (server, game, early)
}

/// Asserts that nothing is acknowledged after `mishap`, and returns the states from before it.
#[track_caller]
fn refuses_after(server: &Server, game: &Game, mishap: impl FnOnce()) -> Vec<Value> {
    let ((person, state), before) = (game.due().unwrap(), game.states());
    mishap();
    person
        .post(ACTION, answer(&state))
        .is("503 unavailable storage");
    let anyone = server.anonymous();
    (anyone.post("/api/users/guest", json!({}))).is("503 unavailable storage");
    anyone.get("/readyz").is("503 unavailable storage");
    before
}

#[test]
fn a_database_that_is_deleted_or_replaced_takes_no_more_and_is_rescued() {
    let mishaps: [(fn(&Server), _); 3] = [
        (|it| fs::remove_file(it.path(DATABASE)).unwrap(), "deleted"),
        (|it| fs::remove_dir_all(it.path("data")).unwrap(), "deleted"),
        (
            |it| fs::rename(it.path("early.db"), it.path(DATABASE)).unwrap(),
            "replaced",
        ),
    ];
    for (mishap, cause) in mishaps {
        let (mut server, game, _) = playing();
        let before = refuses_after(&server, &game, || mishap(&server));
        server.await_log("paizhuo restore ");
        let log = server.log();
        assert!(log.contains(&format!("paizhuo.db was {cause}")));
        server.kill();
        let advice = log.split("`paizhuo ").nth(1).unwrap().split('`').next();
        let in_any_folder = |advice: &&str| advice.contains(" --database sqlite:///");
        let advice = advice.filter(in_any_folder).unwrap();
        server.operate(&Vec::from_iter(advice.split(' ')));
        server.run();
        assert_eq!(game.states(), before);
        game.step();
    }
}

#[test]
fn a_log_or_an_index_that_is_deleted_loses_nothing() {
    for file in ["data/paizhuo.db-wal", "data/paizhuo.db-shm"] {
        let (mut server, game, _) = playing();
        let delete = || fs::remove_file(server.path(file)).unwrap();
        let before = refuses_after(&server, &game, delete);
        server.await_log("Nothing is lost. Restart the server");
        server.restart();
        assert_eq!(game.states(), before);
    }
}

#[test]
fn a_file_that_is_put_in_its_place_is_whole_after_a_restart_at_once() {
    let ways: [fn(&Server); 2] = [
        |it| _ = fs::copy(it.path("early.db"), it.path(DATABASE)).unwrap(),
        |it| fs::rename(it.path("early.db"), it.path(DATABASE)).unwrap(),
    ];
    for way in ways {
        let (mut server, game, early) = playing();
        let bytes = fs::read(server.path("early.db")).unwrap();
        refuses_after(&server, &game, || way(&server));
        server.stop();
        assert!(fs::read(server.path(DATABASE)).unwrap() == bytes);
        server.run();
        assert_eq!(server.sql("PRAGMA integrity_check"), ["ok"]);
        early.me().ok();
        game.people[0].me().is("401 unauthenticated");
    }
}

#[test]
fn a_log_that_is_emptied_is_noticed_and_so_is_a_whole_folder_that_is_copied_back() {
    let (server, game, _) = playing();
    let empty = || drop(File::create(server.path("data/paizhuo.db-wal")).unwrap());
    refuses_after(&server, &game, empty);
    server.await_log("paizhuo.db-wal was written over");

    let (server, game, _) = playing();
    let files = ["", "-shm", "-wal"].map(|end| server.path(&format!("{DATABASE}{end}")));
    let earlier = files.clone().map(|file| fs::read(file).unwrap());
    game.step();
    refuses_after(&server, &game, || {
        for (file, bytes) in files.iter().zip(earlier) {
            fs::write(file, bytes).unwrap();
        }
    });
}

#[test]
fn an_idle_server_notices_too() {
    let server = Server::start_on_file();
    fs::remove_file(server.path(DATABASE)).unwrap();
    server.await_log("All that it held is saved");
}

#[test]
fn other_programs_may_write_checkpoint_vacuum_and_touch() {
    let (server, game, _) = playing();
    for sql in [
        "CREATE TABLE filler AS SELECT randomblob(5000000)",
        "PRAGMA wal_checkpoint(TRUNCATE)",
        "DROP TABLE filler; VACUUM",
        "PRAGMA wal_checkpoint(RESTART)",
    ] {
        let mut shell = std::process::Command::new("python3");
        let script = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=60).executescript(sys.argv[2])";
        let shell = shell.args(["-c", script]).arg(server.path(DATABASE));
        let mut shell = shell.arg(sql).spawn().unwrap();
        while shell.try_wait().unwrap().is_none() {
            server.anonymous().get("/readyz").ok();
        }
        assert!(shell.wait().unwrap().success());
        game.step();
        let file = File::open(server.path(DATABASE)).unwrap();
        file.set_modified(SystemTime::now()).unwrap();
        game.step();
    }
    server.anonymous().get("/readyz").ok();
}

#[test]
fn the_files_are_for_their_owner_alone_even_if_they_were_not() {
    let (mut server, ..) = playing();
    let files = ["", "-wal", "-shm", ".lock"].map(|end| format!("{DATABASE}{end}"));
    let mode = |server: &Server, name: &str| {
        let file = fs::metadata(server.path(name)).unwrap();
        file.permissions().mode() & 0o777
    };
    let backup = format!("data/backups/{}", server.names_in("data/backups")[0]);
    for file in files.iter().chain([&backup]) {
        assert_eq!(mode(&server, file), 0o600, "{file}");
    }
    assert_eq!(
        ["data", "data/backups"].map(|it| mode(&server, it)),
        [0o700; 2]
    );
    server.kill();
    for file in &files {
        fs::set_permissions(server.path(file), PermissionsExt::from_mode(0o644)).unwrap();
    }
    server.run();
    assert_eq!(files.map(|file| mode(&server, &file)), [0o600; 4]);
}
