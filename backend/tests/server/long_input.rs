//! No error quotes more than a short piece of its input, wherever it is sent or kept.

use serde_json::{Value, json};

use crate::harness::{ACTION, Client, Game, Server, Socket, TABLES};

const SYNC: &str = "/api/profile/sync";
/// For a whole error, with its code and its reason.
const SHORT: usize = 1000;

/// The answer to one operation's id, sent as often as a request allows.
fn sync_32_times(user: &Client, id: &str) -> Value {
    let again = json!({"id": id, "operation": {"sign_in": {"day": 0}}});
    let answer = user.post(SYNC, json!({"operations": vec![again; 32]}));
    assert!(answer.text.len() < 32 * SHORT, "{}", answer.text.len());
    answer.ok()["results"][31]["error"].take()
}

#[test]
fn a_refused_offline_round_is_stored_and_told_in_a_few_words() {
    let server = Server::start();
    let user = server.guest();
    let record = json!({"format": 1, "logic_version": "\u{7f}".repeat(880_000)});
    let upload = json!({"id": "round", "operation": {"offline_round": {"record": record}}});
    user.post(SYNC, json!({"operations": [upload]})).ok();
    assert!(server.sql("SELECT error FROM profile_operations")[0].len() < SHORT);
    let error = sync_32_times(&user, "round");
    assert_eq!(error["reason"], "record_invalid");
    assert!(error["message"].as_str().unwrap().ends_with("expected u32"));
}

/// As an earlier release stored it.
fn store_a_long_refusal(server: &Server, user: &Client) {
    let error = json!({"code": "illegal_action", "message": "x".repeat(100_000)});
    server.sql(&format!(
        "INSERT INTO profile_operations (user_id, id, error, settled_at) VALUES ('{}', 'old', '{error}', 9e15)",
        user.id_text()
    ));
}

#[test]
fn a_long_refusal_that_is_stored_is_told_briefly() {
    let server = Server::start();
    let user = server.guest();
    store_a_long_refusal(&server, &user);
    assert_eq!(sync_32_times(&user, "old")["code"], "illegal_action");
}

#[test]
fn the_upgrade_drops_long_refusals_and_keeps_a_withdrawn_code_withdrawn() {
    let mut server = Server::start();
    let (admin, user) = (server.admin(), server.guest());
    let code = json!({"code": "GONE", "reward": {"gold": 1}, "most_uses": 1, "days": 1});
    let code = admin.post("/api/admin/codes", code).ok();
    let withdraw = format!("/api/admin/codes/{}/withdraw", code["id"].as_str().unwrap());
    assert_eq!(code["expired"], false);
    assert_eq!(admin.post(&withdraw, json!({})).ok()["expired"], true);
    store_a_long_refusal(&server, &user);
    server.kill();
    server.sql(
        "DROP TABLE clock; ALTER TABLE redeem_codes DROP COLUMN withdrawn; \
         DELETE FROM _sqlx_migrations WHERE description = 'clock'",
    );
    server.run();
    assert!(server.sql("SELECT id FROM profile_operations").is_empty());
    assert_eq!(
        server.sql("SELECT code FROM redeem_codes WHERE withdrawn"),
        ["GONE"]
    );
}

#[test]
fn neither_http_nor_the_socket_nor_the_log_repeats_a_long_value() {
    let server = Server::with(&["--log-level=debug"]);
    let game = Game::started(&server, 1, json!({}));
    let (user, long) = (&game.people[0], "x".repeat(20_000));
    let action = |field: &str| {
        let mut action = json!({"table_id": game.id, "action_type": "pass"});
        action[field] = long.as_str().into();
        action
    };
    let house_rules = json!({"rule_id": "four-color", "house_rules": {&long: 1}});
    for answer in [
        user.post(ACTION, action("action_type")),
        user.post(ACTION, action("step")),
        user.post(TABLES, json!({"rule_id": "four-color", "pace": long})),
        user.post(TABLES, house_rules),
        user.post(
            SYNC,
            json!({"operations": [{"id": "a", "operation": long}]}),
        ),
    ] {
        assert_eq!(answer.status, 400);
        assert!(answer.text.len() < SHORT, "{}", answer.text.len());
    }

    let mut socket = Socket::welcomed(user);
    for field in ["action_type", "action_id", "step"] {
        let error = socket.act(&action(field)).pop().unwrap();
        assert!(
            error["type"] == "error" && error.to_string().len() < SHORT,
            "{field}"
        );
    }
    socket.send(json!({"type": "subscribe", "channel": format!("tables:{long}:actions")}));
    assert!(socket.until("error").to_string().len() < SHORT);
    assert!(server.log().lines().all(|line| line.len() < SHORT));
}
