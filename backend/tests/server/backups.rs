//! Backing up, restoring and upgrading, and how a command finds the database.

use std::fs;
use std::thread;

use serde_json::json;

use crate::harness::{Game, Server};

#[test]
fn a_backup_taken_in_mid_play_restores_into_a_new_folder_where_the_round_ends_and_verifies() {
    let mut server = Server::start_on_file();
    let [game, busy] = [(); 2].map(|()| Game::started(&server, 4, json!({"rounds": 0})));
    let (_, action) = game.step().unwrap();
    let before = game.states();
    assert!(before[0]["outcome"].is_null());
    thread::scope(|scope| {
        let backup = scope.spawn(|| server.operate(&["backup", "copy.db"]));
        while !backup.is_finished() {
            if busy.step().is_none() {
                busy.ready();
            }
        }
    });
    game.step();
    server.kill();
    fs::remove_dir_all(server.path("data")).unwrap();

    server.operate(&["restore", "copy.db", "--data", "new/home"]);
    server.restart_with("--data=new/home");
    assert_eq!(game.states(), before);
    let record = game.finish();
    assert_eq!(record["actions"][1]["action_id"], action["action_id"]);
    server.verify(&record);
    server.verify(&busy.finish());
}

#[test]
fn a_backup_writes_over_nothing_unasked_and_never_over_the_database() {
    let server = Server::start_on_file();
    fs::write(server.path("notes"), "mine").unwrap();
    server.refuses(&["backup", "notes"], "--replace");
    assert_eq!(fs::read(server.path("notes")).unwrap(), b"mine");
    server.refuses(&["backup", "notes/copy.db"], "cannot write notes/copy.db");
    server.refuses(&["backup", "data/paizhuo.db", "--replace"], "itself");
    server.operate(&["backup", "notes", "--replace"]);
    let written = fs::read(server.path("notes")).unwrap();
    assert!(written.starts_with(b"SQLite"));

    server.operate(&["backup", "家 里/"]);
    let names = server.names_in("家 里");
    assert!(names.len() == 1 && names[0].starts_with("paizhuo-20"));
}

#[test]
fn a_restore_refuses_a_file_that_is_no_whole_backup_and_makes_nothing() {
    let server = Server::start_on_file();
    Game::started(&server, 1, json!({}));
    server.operate(&["backup", "whole.db"]);
    let whole = fs::read(server.path("whole.db")).unwrap();
    let mut scribbled = whole.clone();
    let page = &server.sql("SELECT CAST(rootpage AS TEXT) FROM sqlite_schema WHERE name = 'users'");
    scribbled[(page[0].parse::<usize>().unwrap() - 1) * 4096..][..4096].fill(0xff);
    for (bytes, cause) in [
        (&b""[..], "is empty"),
        (b"a shopping list, which is no database", "not a database"),
        (&whole[..whole.len() / 2], "malformed"),
        (&scribbled, "is damaged"),
    ] {
        fs::write(server.path("bad.db"), bytes).unwrap();
        server.refuses(&["restore", "bad.db", "--data", "new"], cause);
    }
    server.sql("DROP TABLE _sqlx_migrations");
    server.refuses(
        &["restore", "data/paizhuo.db", "--data", "new"],
        "another program",
    );
    server.refuses(
        &["restore", "none.db", "--data", "new"],
        "cannot read none.db",
    );
    assert!(!server.path("new").exists());
}

#[test]
fn a_restore_waits_for_the_server_to_stop_and_keeps_what_it_replaces() {
    let mut server = Server::start_on_file();
    let early = server.guest();
    server.operate(&["backup", "copy.db"]);
    let late = server.guest();
    server.refuses(&["restore", "copy.db", "--replace"], "stop it first");
    // The late guest is now only in the write-ahead log.
    server.kill();
    server.refuses(&["restore", "copy.db"], "--replace");
    server.operate(&["restore", "copy.db", "--replace"]);
    server.run();
    early.me().ok();
    late.me().is("401 unauthenticated");

    server.kill();
    let replaced = format!("data/backups/{}", server.names_in("data/backups")[0]);
    server.operate(&["restore", &replaced, "--data", "again"]);
    server.restart_with("--data=again");
    late.me().ok();
}

#[test]
fn a_command_follows_the_settings_file_and_makes_no_database() {
    let mut server = Server::on_file(&["--config", "etc/paizhuo.toml"]);
    fs::create_dir(server.path("etc")).unwrap();
    fs::write(server.path("etc/paizhuo.toml"), "data = '../var'").unwrap();
    let backup = ["backup", "copy.db", "--config", "etc/paizhuo.toml"];
    server.refuses(&backup, "no database at etc/../var/paizhuo.db");
    server.refuses(&["backup", "copy.db", "--data", "etc"], "no database");
    assert_eq!(server.names_in("."), ["etc"]);
    assert_eq!(server.names_in("etc"), ["paizhuo.toml"]);
    server.run();
    assert!(server.operate(&backup).contains("var/paizhuo.db"));
}

#[test]
fn a_database_from_a_newer_release_is_refused_untouched() {
    let mut server = Server::start_on_file();
    server.sql(
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time) \
         VALUES (9999, 'later', TRUE, x'00', 0)",
    );
    server.kill();
    let files = || {
        ["", "-wal"]
            .map(|end| fs::read(server.path(&format!("data/paizhuo.db{end}"))).unwrap_or_default())
    };
    let before = files();
    assert!(server.refusal().contains("newer release"));
    server.refuses(
        &["restore", "data/paizhuo.db", "--data", "new"],
        "newer release",
    );
    assert!(files() == before);
}
