//! Malformed and oversized requests, and the limits on how many may come.

use serde_json::{Value, json};
use tungstenite::Message;

use crate::harness::{ACTION, RULE, Server, Socket, TABLES, assert_contains, assert_has};

#[test]
fn a_bad_body_is_refused_with_its_field_named_and_opens_no_table() {
    let server = Server::start();
    let user = server.guest();
    let settings = |rest: &str| format!(r#"{{"rule_id": "{RULE}", {rest}}}"#).into_bytes();
    let nested = format!(
        r#""house_rules": {{"a": {}{}}}"#,
        "[".repeat(9000),
        "]".repeat(9000)
    );
    for (body, field) in [
        (b"{".to_vec(), "body"),
        (b"[]".to_vec(), "body"),
        (b"{} {}".to_vec(), "body"),
        (b"{\"name\": \"\xff\"}".to_vec(), "body"),
        (Vec::new(), "rule_id"),
        (settings(r#""rounds": -1"#), "rounds"),
        (settings(r#""rounds": 10001"#), "rounds"),
        (settings(r#""turn_seconds": 4294967295"#), "turn_seconds"),
        (settings(r#""pace": "slow""#), "pace"),
        (settings(r#""pace": "strict", "turn_seconds": 0"#), "pace"),
        (settings(r#""is_private": "yes""#), "is_private"),
        (
            settings(&format!(r#""name": "{}""#, "x".repeat(41))),
            "name",
        ),
        (settings(r#""house_rules": 3"#), "house_rules"),
        (
            settings(r#""house_rules": {"chi_pairs": 3}"#),
            "house_rules.chi_pairs",
        ),
        (
            settings(r#""house_rules": {"no_such_key": true}"#),
            "house_rules",
        ),
        (settings(&nested), "house_rules"),
    ] {
        let message = user.send("POST", TABLES, body).is("400 bad_request");
        assert!(message.starts_with(field), "{message}");
    }
    user.post(TABLES, json!({"rule_id": "chess"}))
        .is("404 not_found no_such_rule");
    let huge = settings(&format!(r#""name": "{}""#, "x".repeat(3 << 20)));
    user.send("POST", TABLES, huge).is("413 too_large");
    assert_eq!(user.ids(TABLES), json!([]));

    let saved = "\u{feff}{\r\n\"rule_id\": \" Four-Color\", \"from_a_later_release\": 1}\r\n";
    user.send("POST", TABLES, saved).ok();
}

#[test]
fn the_framework_s_errors_have_the_one_shape() {
    let server = Server::start();
    let (user, mut nobody) = (server.guest(), server.anonymous());
    user.get("/api/nothing").is("404 not_found");
    user.get("/nothing.txt").is("404 not_found");
    user.post("/", json!({})).is("404 not_found");
    user.get(ACTION).is("405 bad_request");
    user.post("/healthz", json!({})).is("405 bad_request");
    user.get("/api/socket").is("400 bad_request");
    user.get("/api/game/state/%ff").is("400 bad_request");
    user.get("/api/game/state/%00'").is("404 not_found");
    user.record(&json!("nothing"))
        .is("404 not_found no_such_round");
    for (query, field) in [
        ("page=0", "page"),
        ("page=x", "page"),
        ("perPage=-1", "perPage"),
        ("status=asleep", "status"),
    ] {
        let refusal = user.get(&format!("{TABLES}?{query}"));
        assert_contains(&refusal.is("400 bad_request"), field);
    }
    user.get(&format!(
        "{TABLES}?page=4294967295&perPage=4294967295&rule=&status="
    ))
    .ok();
    nobody.post(TABLES, json!({})).is("401 unauthenticated");
    nobody.token = "made up".to_owned();
    nobody.me().is("401 unauthenticated");
}

#[test]
fn a_socket_outlives_bad_messages_but_not_an_oversized_one() {
    let server = Server::start();
    let mut socket = Socket::welcomed(&server.guest());
    let subscribe = r#"{"type": "subscribe", "channel": "news"}"#;
    for message in [
        Message::text("{"),
        Message::text("{}"),
        Message::text(r#"{"type": "dance"}"#),
        Message::text(subscribe),
        Message::binary(vec![1]),
    ] {
        socket.0.send(message).unwrap();
        assert_eq!(socket.next().unwrap()["code"], "bad_request");
    }
    let refusal = socket
        .act(&json!({"action_id": "mine", "table_id": 7}))
        .remove(0);
    assert_has(
        &refusal,
        json!({"code": "bad_request", "action_id": "mine"}),
    );
    let refusal = socket.subscribe("nowhere", false);
    assert_has(
        &refusal,
        json!({"code": "not_found", "channel": "tables:nowhere:actions"}),
    );

    socket.send(json!({"type": "ping", "padding": "x".repeat(70_000)}));
    assert_eq!(socket.next().unwrap()["code"], "too_large");
    assert_eq!(socket.next(), None);
}

#[test]
fn each_rate_limit_refuses_the_one_too_many_and_spares_other_users() {
    let limits = ["sign-ups", "passwords", "tables", "actions", "chat-lines"]
        .map(|what| format!("--{what}-per-minute=2"));
    let mut server = Server::stopped(&["--rate-limits", "on"]);
    server.flags.extend(limits);
    server.run();
    let (user, other) = (server.guest(), server.guest());
    user.post("/api/users/guest", json!({}))
        .is("429 rate_limited too_many_sign_ups");
    let table = other.open(json!({"password": "lychee"}));
    let thrice = |path: &str, body: Value, reason: &str| {
        let [first, second, third] = [(); 3].map(|()| user.post(path, body.clone()));
        assert!(first.status != 429 && second.status != 429);
        third.is(&format!("429 rate_limited {reason}"));
    };
    thrice(
        &format!("/api/tables/{table}/join"),
        json!({"password": "longan"}),
        "too_many_attempts",
    );
    user.log_in("a", "b").is("429 rate_limited");
    thrice(TABLES, json!({"rule_id": RULE}), "too_many_requests");
    thrice(
        ACTION,
        json!({"table_id": table, "action_type": "pass"}),
        "too_many_requests",
    );
    thrice(
        &format!("/api/tables/{table}/chat"),
        json!({"text": "hi"}),
        "chat_too_fast",
    );
    other.ask(&table, "chat", json!({"text": "hi"})).ok();
}

#[test]
fn requests_are_limited_but_the_health_check_is_not() {
    let server = Server::with(&["--rate-limits", "on", "--requests-per-minute", "1"]);
    let nobody = server.anonymous();
    nobody.get("/api/site").ok();
    nobody.get("/api/site").is("429 rate_limited");
    nobody.get("/healthz").ok();
}

#[test]
fn tables_sockets_subscriptions_and_spectators_are_bounded() {
    let server = Server::with(&[
        "--tables-per-user=1",
        "--sockets-per-user=1",
        "--subscriptions-per-socket=1",
        "--spectators-per-table=1",
    ]);
    let (user, other) = (server.guest(), server.guest());
    let (own, theirs) = (user.open(json!({})), other.open(json!({})));
    user.post(TABLES, json!({"rule_id": RULE}))
        .is("429 rate_limited too_many_tables");
    user.ask(&theirs, "join", json!({}))
        .is("429 rate_limited too_many_tables");

    let (mut socket, _) = Socket::at(&user, &theirs);
    assert_eq!(Socket::greet(&user).1["reason"], "too_many_sockets");
    assert_eq!(
        socket.subscribe(&own, false)["reason"],
        "too_many_subscriptions"
    );
    assert_eq!(
        Socket::welcomed(&server.guest()).subscribe(&theirs, false)["reason"],
        "too_many_spectators"
    );
    Socket::at(&other, &theirs);

    user.tell(&own, "leave");
    user.tell(&theirs, "join");
}
