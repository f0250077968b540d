//! Rules, the list of tables, its live feed, and what becomes of idle tables.

use serde_json::{Value, json};

use crate::harness::{Game, RULE, Server, Socket, TABLES, assert_has, each, items, wait_until};

#[test]
fn a_built_in_rule_gets_a_new_revision_only_when_the_build_s_differs() {
    let mut server = Server::start();
    let nobody = server.anonymous();
    let path = format!("/api/collections/rules/records/{RULE}");
    let rule = || nobody.get(&path).ok();
    let first = rule();
    assert!(items(&nobody.get("/api/collections/rules/records").ok()["items"]).contains(&first));
    let game = Game::started(&server, 1, json!({}));
    server.restart();
    assert_eq!((rule(), &first["revision"]), (first.clone(), &json!(1)));

    // As if an earlier build had stored another config.
    server.sql(&format!(
        "UPDATE game_rules SET config_json = '{{}}' WHERE id = '{RULE}'"
    ));
    server.restart();
    assert_has(
        &rule(),
        json!({"revision": 2, "config_json": first["config_json"]}),
    );
    assert_eq!(
        server.sql(&format!(
            "SELECT config_json FROM game_rules WHERE id = '{RULE}' AND revision = 1"
        )),
        ["{}"]
    );
    assert_eq!(game.finish()["rule"]["revision"], 1);
    assert_eq!(
        Game::started(&server, 1, json!({})).finish()["rule"]["revision"],
        2
    );
}

#[test]
fn the_list_holds_public_tables_newest_first_by_rule_status_and_page() {
    let server = Server::start();
    let playing = Game::started(&server, 4, json!({})).id;
    let owner = server.guest();
    let putian = owner.open(json!({"rule_id": "four-color-putian", "password": "lychee"}));
    owner.open(json!({"is_private": true}));
    let waiting = server.guest().open(json!({}));
    let ids = |query: &str| server.anonymous().ids(&format!("{TABLES}?{query}"));
    assert_eq!(ids(""), json!([waiting, putian, playing]));
    assert_eq!(ids("rule=four-color"), json!([waiting, playing]));
    assert_eq!(ids("status=waiting"), json!([waiting, putian]));
    assert_eq!(ids("rule=four-color&status=playing"), json!([playing]));
    let page = owner.get(&format!("{TABLES}?page=2&perPage=2")).ok();
    assert_eq!(
        page,
        json!({"page": 2, "perPage": 2, "totalItems": 3, "items": [owner.table(&playing)]})
    );
}

#[test]
fn the_feed_tells_of_public_tables_as_they_come_change_and_go() {
    let server = Server::start();
    let owner = server.guest();
    let (mut feed, _) = Socket::in_lobby(&server.guest());
    let mut news = || feed.find(|news| news["tables"] != json!([]) || news["gone"] != json!([]));
    owner.tell(&owner.open(json!({"is_private": true})), "leave");
    let table = owner.open(json!({}));
    assert_eq!(
        news(),
        json!({"type": "lobby", "online": 1, "tables": [owner.table(&table)], "gone": []})
    );
    let filled = owner.tell(&table, "bots");
    assert_eq!(news()["tables"], json!([filled]));
    owner.configure(&table, json!({"is_private": true})).ok();
    assert_eq!(news()["gone"], json!([table]));
    owner.configure(&table, json!({"is_private": false})).ok();
    assert_eq!(each(&news()["tables"], "id"), json!([table]));
    owner.tell(&table, "leave");
    assert_eq!(news()["gone"], json!([table]));
}

#[test]
fn the_online_count_is_of_users_with_a_live_socket() {
    let server = Server::start();
    let (watcher, other) = (server.guest(), server.guest());
    let sockets = [Socket::welcomed(&other), Socket::welcomed(&other)];
    let (mut feed, news) = Socket::in_lobby(&watcher);
    assert_eq!(news["online"], 2);
    drop(sockets);
    feed.find(|news| news["online"] == 1);
}

#[test]
fn an_abandoned_table_leaves_the_lobby_and_goes_on_when_a_player_returns() {
    let mut server = Server::with(&["--table-idle-seconds", "0.3"]);
    let attended = server.guest();
    let kept = attended.open(json!({}));
    let _socket = Socket::at(&attended, &kept);
    let game = Game::started(&server, 4, json!({}));
    game.step();
    let before = game.states();
    let _spectator = Socket::at(&attended, &game.id);
    wait_until("the table to go", || attended.ids(TABLES) == json!([kept]));
    assert_eq!(game.people[1].ids("/api/users/me/tables"), json!([game.id]));
    let snapshots = server.sql("SELECT id FROM game_states WHERE snapshot IS NOT NULL");
    assert_eq!(snapshots.len(), 1);

    server.flags.clear();
    server.restart();
    assert_eq!(game.states(), before);
    assert!(items(&attended.ids(TABLES)).contains(&Value::from(&*game.id)));
    game.step();

    // The snapshot is only a cache.
    let before = game.states();
    for change in ["snapshot", "'{}'", "'not JSON'"] {
        server.sql(&format!("UPDATE game_states SET snapshot = {change}"));
        server.restart();
        assert_eq!(game.states(), before);
    }
    server.verify(&game.finish());
}

#[test]
fn an_idle_table_unloads_and_loads_again_on_demand() {
    let server = Server::with(&[
        "--table-idle-seconds=0.1",
        "--metrics-listen=127.0.0.1:0",
        "--log-format=json",
    ]);
    let game = Game::started(&server, 4, json!({}));
    let before = game.states();
    game.people[0]
        .get("/api/tables/nowhere")
        .is("404 not_found");
    wait_until("no table in memory", || {
        server.metrics().contains("tables_loaded 0")
    });
    assert_eq!(game.states(), before);
    game.finish();
}

#[test]
fn a_table_is_kept_for_thirty_idle_days_and_then_closes() {
    let mut server = Server::with(&["--table-idle-seconds", "0.2"]);
    let [young, old] = [(); 2].map(|()| Game::started(&server, 4, json!({})));
    let round = old.round();
    server.await_rows("SELECT id FROM tables WHERE awake", 0);
    server.kill();
    for (game, days) in [(&young, 29), (&old, 31)] {
        server.sql(&format!(
            "UPDATE tables SET changed_at = changed_at - {days} * 864e5 WHERE id = '{}'",
            game.id
        ));
    }
    server.run();
    wait_until("the old one to close", || {
        old.people[0].ids("/api/users/me/tables") == json!([])
    });
    old.people[0]
        .get(&format!("{TABLES}/{}", old.id))
        .is("404 not_found table_closed");
    server.verify(&old.people[0].record(&round).ok());
    assert!(young.step().is_some());
}
