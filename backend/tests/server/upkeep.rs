//! What the server does for its data by itself: upgrades, scheduled backups and pruning.

use std::collections::BTreeSet;
use std::fs;

use serde_json::json;

use crate::harness::{Game, Server, wait_until};

pub(crate) const UNDO_A_MIGRATION: &str = "DROP TABLE invited_users; DROP TABLE invites; \
                                DELETE FROM _sqlx_migrations WHERE description = 'invites'";

#[test]
fn an_upgrade_backs_the_database_up_first_or_does_not_happen() {
    let mut server = Server::on_file(&["--backup-hours=off"]).running();
    let game = Game::started(&server, 4, json!({}));
    server.restart();
    assert!(server.names_in("data/backups").is_empty());
    server.kill();
    server.sql(UNDO_A_MIGRATION);
    server.refuses(&["invite", "list"], "older release");

    fs::write(server.path("data/backups"), "in the way").unwrap();
    assert!(server.refusal().contains("could not be backed up"));
    server.refuses(&["invite", "list"], "older release");
    fs::remove_file(server.path("data/backups")).unwrap();
    server.run();
    server.operate(&["invite", "list"]);
    server.verify(&game.finish());

    server.kill();
    let copy = format!("data/backups/{}", server.names_in("data/backups")[0]);
    server.operate(&["restore", &copy, "--replace"]);
    server.refuses(&["invite", "list"], "older release");
    server.run();
    assert!(game.states()[0]["outcome"].is_null());
}

#[test]
fn scheduled_backups_keep_the_newest_and_leave_other_files_alone() {
    let mut server = Server::on_file(&[
        "--backup-hours=0.0001",
        "--backup-keep=2",
        "--backup-dir=safe",
    ]);
    fs::create_dir(server.path("safe")).unwrap();
    for name in [
        "mine.db",
        "scheduled-by-me.db",
        "scheduled-20200101-000000.db.partial",
    ] {
        fs::write(server.path("safe").join(name), "").unwrap();
    }
    server.run();
    let user = server.guest();
    let made = || {
        let mut names = server.names_in("safe");
        names.retain(|name| name.starts_with("scheduled-2") && name.ends_with(".db"));
        names
    };
    let (early, mut seen) = (made(), BTreeSet::new());
    wait_until("four more backups", || {
        seen.extend(made().into_iter().filter(|name| !early.contains(name)));
        seen.len() >= 4 && made().len() == 2
    });
    server.kill();
    let names = server.names_in("safe");
    assert!(names[0] == "mine.db" && names.last().unwrap() == "scheduled-by-me.db");
    assert!(!names.iter().any(|name| name.contains("2020")), "{names:?}");
    let newest = names
        .iter()
        .rfind(|name| name.starts_with("scheduled-2") && name.ends_with(".db"));
    let newest = format!("safe/{}", newest.unwrap());
    server.operate(&["restore", &newest, "--replace"]);
    server.run();
    user.me().ok();
}

#[test]
fn idle_guests_are_pruned_but_not_accounts_nor_those_with_a_seat() {
    let mut server = Server::with(&["--guest-keep-days=10"]);
    let game = Game::started(&server, 2, json!({}));
    game.finish();
    let [seated, idle] = [&game.people[0], &game.people[1]];
    idle.tell(&game.id, "leave");
    let account = server.account("mei");
    server.sql("UPDATE users SET seen_at = seen_at - 12 * 86400000");
    let recent = server.guest();
    server.sql("UPDATE users SET seen_at = seen_at - 9 * 86400000");
    server.restart();
    server.await_log("guests=1 ");
    idle.me().is("401 unauthenticated");
    for kept in [seated, &account, &recent] {
        kept.me().ok();
    }
    server.verify(&seated.record(&seated.ids("/api/users/me/rounds")[0]).ok());
}

#[test]
fn old_rounds_are_pruned_only_if_the_host_asks_and_an_open_table_plays_on() {
    let mut server = Server::start();
    let [open, closed, recent] = [(); 3].map(|()| Game::started(&server, 1, json!({"rounds": 0})));
    open.finish();
    open.ready();
    for game in [&open, &closed] {
        game.finish();
    }
    closed.people[0].tell(&closed.id, "leave");
    server.sql("UPDATE game_states SET ended_at = 1 WHERE ended_at IS NOT NULL; UPDATE tables SET changed_at = 1 WHERE closed");
    recent.finish();
    recent.ready();
    server.restart();
    let before = open.rounds();
    open.people[0].record(&before[0]).ok();

    server.restart_with("--round-keep-days=30");
    server.await_log("rounds=2");
    assert_eq!(open.rounds(), json!([before[1]]));
    assert_eq!(recent.rounds().as_array().unwrap().len(), 2);
    assert_eq!(closed.people[0].ids("/api/users/me/rounds"), json!([]));
    assert_eq!(server.sql("SELECT id FROM tables").len(), 2);
    let kept = server.sql("SELECT id FROM game_states ORDER BY id");
    assert_eq!(Vec::from_iter(server.stored_logs().into_keys()), kept);
    open.ready();
    assert_eq!(open.states()[0]["round_number"], 3);
    server.verify(&open.finish());
}
