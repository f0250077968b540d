//! `paizhuo migrate`.

use std::fs;

use serde_json::json;

use super::{Cluster, RULES};
use crate::growth::Profiles;
use crate::harness::{ACTION, Game, RULE, Server};

#[test]
fn a_migrated_installation_keeps_its_accounts_tokens_profiles_replays_and_rounds_in_play() {
    let cluster = Cluster::steady(0);
    let migrate = ["migrate", "--to", &cluster.database.url];
    let mut server = Server::start_on_file();
    let admin = server.admin();
    let copy = json!({"id": "club", "name": "茶馆", "copy_of": RULE});
    admin.post(RULES, copy).ok();
    let finished = Game::started(&server, 2, json!({"rule_id": "club"}));
    let (record, player) = (finished.finish(), &finished.people[0]);
    admin.grant(player, json!({"gold": 77}));
    let in_play = Game::started(&server, 4, json!({"password": "sesame"}));
    let (mover, action) = in_play.step().unwrap();
    // More rows than one statement takes, and a number that is not whole.
    server.sql(
        "WITH RECURSIVE n (i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 1200) \
         INSERT INTO users (id, nickname, created_at, seen_at) SELECT 'u' || i, 'Mei', i, 9e15 FROM n; \
         INSERT INTO ratings SELECT 'backpack', id, 1500.25 + created_at, 80, 3 FROM users WHERE nickname = 'Mei'",
    );
    let seen = || {
        let own = [
            "/api/users/me",
            "/api/users/me/rounds",
            "/api/leaderboards/backpack",
        ]
        .map(|path| player.get(path).ok());
        let export = player.get("/api/users/me/export").ok()["data"].take();
        json!([
            own,
            export,
            player.profile(),
            in_play.states(),
            admin.get("/api/admin/audit").ok()
        ])
    };
    let before = seen();
    server.refuses(&migrate, "another server");
    // Killed, so that the last commits are only in the write-ahead log.
    server.kill();
    let source = server.dump();
    assert!(server.operate(&migrate).contains("hash chain: 2\n"));
    assert!(server.dump() == source);
    server.refuses(&migrate, "give an empty database");

    let columns = server.sql(
        "SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c \
         WHERE t.type = 'table' AND t.name <> 'journal' ORDER BY 1",
    );
    fs::remove_dir_all(server.path("data")).unwrap();
    server.postgres = Some(cluster.database.clone());
    server.flags = vec!["--nats".to_owned(), cluster.nats.url()];
    server.run();
    assert_eq!(columns, server.sql(
        "SELECT table_name || '.' || column_name FROM information_schema.columns WHERE table_schema = 'public' \
         AND table_name NOT IN ('cluster', 'nodes', 'leases', 'gate_keys') ORDER BY 1",
    ));
    assert_eq!(seen(), before);
    assert_eq!(player.record(&finished.round()).ok(), record);
    mover.post(ACTION, action).ok();
    assert_eq!(json!(in_play.states()), before[3]);
    server.verify(&in_play.finish());
    let credentials = json!({"username": "root", "password": "correct horse"});
    let admin = server.anonymous().sign_in("/api/users/login", credentials);
    admin.grant(player, json!({"gold": 1}));
}

#[test]
fn a_damaged_log_is_named_and_nothing_is_copied() {
    let cluster = Cluster::steady(0);
    let migrate = ["migrate", "--to", &cluster.database.url];
    let mut server = Server::on_file(&[]);
    server.refuses(&migrate, "no database");
    server.refuses(
        &["migrate", "--to", "sqlite://other.db"],
        "--to: expected a URL",
    );
    server.run();
    let game = Game::started(&server, 1, json!({}));
    game.finish();
    server.kill();
    server.unpack_logs();
    let round = &server.sql("SELECT id FROM game_states")[0];
    for (damage, repair, cause) in [
        (
            "next_step = next_step + 1 WHERE sequence_number = 2",
            "next_step = next_step - 1 WHERE sequence_number = 2",
            "action 2",
        ),
        (
            "round_id = '-' || round_id WHERE outcome IS NOT NULL",
            "round_id = ltrim(round_id, '-')",
            "last action",
        ),
    ] {
        server.sql(&format!("UPDATE game_actions SET {damage}"));
        server.refuses(&migrate, round);
        server.refuses(&migrate, cause);
        server.sql(&format!("UPDATE game_actions SET {repair}"));
    }
    server.operate(&migrate);
}
