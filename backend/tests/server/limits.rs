//! The limits on size, time and crowds, and whose address they count against.

mod households;

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;

use crate::harness::{
    ACTION, Answer, Client, Game, RULE, Server, Socket, TABLES, answer, wait_for,
};

fn limited(flags: &[&str]) -> Server {
    Server::with(&[&["--rate-limits=on"], flags].concat())
}

/// As a proxy on loopback would pass it on.
fn post_from(client: &Client, forwarded: &str, path: &str, body: Value) -> Answer {
    let headers = [("x-forwarded-for", forwarded)];
    let answer = client.try_send("POST", path, &headers, body.to_string().as_bytes());
    answer.unwrap()
}

fn connect(server: &Server) -> TcpStream {
    let stream = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    let patience = std::time::Duration::from_secs(60);
    stream.set_read_timeout(Some(patience)).unwrap();
    stream
}

/// All that the server says before it closes the connection.
fn exchange(mut stream: TcpStream, request: &str) -> String {
    let mut text = String::new();
    let _ = stream.write_all(request.as_bytes());
    if let Err(error) = stream.read_to_string(&mut text) {
        assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
    }
    text
}

#[test]
fn each_size_is_taken_up_to_its_limit_and_refused_past_it() {
    let server = Server::with(&[
        "--body-bytes=200",
        "--frame-bytes=200",
        "--nickname-chars=10",
        "--table-name-chars=3",
        "--chat-chars=4",
    ]);
    let user = server.guest();
    let padded = |bytes: usize| format!(r#"{:bytes$}"#, r#"{"type": "ping"}"#);
    user.send("PATCH", "/api/users/me", padded(200)).ok();
    let refusal = user.send("PATCH", "/api/users/me", padded(201));
    assert!(refusal.is("413 too_large").contains("200 bytes"));

    let mut socket = Socket::welcomed(&user);
    socket.0.send(padded(200).into()).unwrap();
    socket.until("pong");
    socket.0.send(padded(201).into()).unwrap();
    assert_eq!(socket.until("error")["code"], "too_large");

    let chat = format!("/api/tables/{}/chat", user.open(json!({})));
    for (path, field, most) in [
        ("/api/users/guest", "nickname", 10),
        (TABLES, "name", 3),
        (&chat, "text", 4),
    ] {
        let send = |chars| user.post(path, json!({"rule_id": RULE, field: "牌".repeat(chars)}));
        send(most).ok();
        send(most + 1).is(&format!("400 bad_request {field}_too_long"));
    }
}

#[test]
fn json_nests_no_deeper_than_its_limit_whatever_its_strings_hold() {
    let server = Server::with(&["--json-depth=4"]);
    let user = server.guest();
    let fitting = json!({"a": "\\\"[[[[[[\\", "extra": [{"b": [1]}, [[]]]});
    user.post("/api/users/guest", fitting).ok();
    let refusal = user.post(
        "/api/users/guest",
        json!({"a": "b", "extra": [{"c": [[]]}]}),
    );
    let message = refusal.is("400 bad_request too_deep");
    assert!(message.starts_with("extra:"), "{message}");

    let mut socket = Socket::welcomed(&user);
    let deep =
        json!({"table_id": "t", "action_type": "a", "action_id": "mine", "action_data": [[[[]]]]});
    let refusal = socket.act(&deep).remove(0);
    assert_eq!(refusal["reason"], "too_deep");
    assert_eq!(refusal["action_id"], "mine");
    socket.send(json!({"type": "ping", "extra": [[[[]]]]}));
    assert_eq!(socket.next().unwrap()["reason"], "too_deep");
}

#[test]
fn headers_and_a_body_must_come_in_time() {
    let server = Server::with(&["--request-seconds=1"]);
    let unfinished = "POST /api/users/guest HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n";
    let silent = connect(&server);
    assert_eq!(exchange(connect(&server), unfinished), "");
    assert_eq!(exchange(silent, ""), "");
    let refusal = exchange(connect(&server), &format!("{unfinished}\r\n{{"));
    assert!(refusal.contains("did not all arrive"), "{refusal}");
}

#[test]
fn an_address_has_only_so_many_connections_open() {
    let server = limited(&["--connections-per-address=2", "--request-seconds=600"]);
    let ask = || exchange(connect(&server), "GET /healthz HTTP/1.0\r\n\r\n");
    let held = [connect(&server), connect(&server)];
    let burst = [(); 20].map(|()| connect(&server));
    // One that is slow to ask is closed unanswered.
    let refusal = wait_for("a refusal", || {
        Some(ask()).filter(|text| text.contains("429"))
    });
    assert!(refusal.contains("too_many_connections"), "{refusal}");
    // The places went to those who came first.
    drop(burst);
    for stream in held {
        let answer = exchange(stream, "GET /healthz HTTP/1.0\r\n\r\n");
        assert!(answer.contains("200 OK"), "{answer}");
    }
    wait_for("room", || ask().contains("200 OK").then_some(()));
}

#[test]
fn an_address_has_only_so_many_sockets_open_whoever_they_belong_to() {
    let server = limited(&["--sockets-per-address=2", "--trusted-proxies=127.0.0.1"]);
    let open = |from: &str| {
        let url = format!("{}/api/socket", server.url.replace("http", "ws"));
        let mut request = url.into_client_request().unwrap();
        let headers = request.headers_mut();
        headers.insert("x-forwarded-for", from.parse().unwrap());
        tungstenite::client(request, connect(&server)).map_err(|error| error.to_string())
    };
    let held = [(); 2].map(|()| Socket::welcomed(&server.guest()));
    assert!(open("127.0.0.1").unwrap_err().contains("429"));
    open("192.0.2.1").unwrap();
    drop(held);
    wait_for("room", || open("127.0.0.1").ok());
}

#[test]
fn actions_and_new_tables_count_against_an_address_whoever_sends_them() {
    let server = limited(&[
        "--address-actions-per-minute=2",
        "--address-tables-per-minute=2",
        "--trusted-proxies=127.0.0.1",
    ]);
    let users = [(); 3].map(|()| server.guest());
    let action = json!({"table_id": "none", "action_type": "pass", "action_id": "a"});
    for (path, body) in [(TABLES, json!({"rule_id": RULE})), (ACTION, action.clone())] {
        let [first, second, third] = users.each_ref().map(|user| user.post(path, body.clone()));
        assert!(first.status != 429 && second.status != 429);
        third.is("429 rate_limited too_many_requests");
        assert_ne!(post_from(&users[2], "192.0.2.1", path, body).status, 429);
    }
    let refusal = Socket::welcomed(&users[0]).act(&action).remove(0);
    assert_eq!(refusal["code"], "rate_limited");
}

#[test]
fn password_attempts_and_exports_count_against_a_user_from_any_address() {
    let server = limited(&[
        "--user-passwords-per-minute=2",
        "--exports-per-minute=1",
        "--trusted-proxies=127.0.0.1",
    ]);
    let (user, other) = (server.guest(), server.guest());
    let join = format!(
        "/api/tables/{}/join",
        other.open(json!({"password": "lychee"}))
    );
    for path in ["/api/users/login", &join] {
        let attempt = |from: &str, username: &str| {
            let guess = json!({"username": username, "password": "longan"});
            post_from(&user, from, path, guess)
        };
        assert_ne!(attempt("192.0.2.1", "mei").status, 429);
        assert_ne!(attempt("192.0.2.2", " MEI").status, 429);
        attempt("192.0.2.3", "Ｍei").is("429 rate_limited too_many_attempts");
    }
    user.log_in("lan", "longan").is("401 unauthenticated");

    user.get("/api/users/me/export").ok();
    user.get("/api/users/me/export").is("429 rate_limited");
    other.get("/api/users/me/export").ok();
}

#[test]
fn only_a_named_proxy_is_believed_and_only_about_its_own_client() {
    let sign_up = |server: &Server, forwarded: &str| {
        let nobody = server.anonymous();
        post_from(&nobody, forwarded, "/api/users/guest", json!({})).status
    };
    for flags in [&[][..], &["--trusted-proxies=192.0.2.0/24"]] {
        let server = limited(&[&["--sign-ups-per-minute=1"], flags].concat());
        assert_eq!(sign_up(&server, "198.51.100.1"), 200);
        assert_eq!(sign_up(&server, "198.51.100.2"), 429);
    }

    let mut server = Server::stopped(&["--rate-limits=on", "--config=paizhuo.toml"]);
    let settings = "sign_ups_per_minute = 1\ntrusted_proxies = ['127.0.0.1', ' 192.0.2.0/24']";
    std::fs::write(server.path("paizhuo.toml"), settings).unwrap();
    server.run();
    for (forwarded, status) in [
        ("198.51.100.1", 200),
        ("198.51.100.2", 200),
        ("198.51.100.3, 198.51.100.1", 429),
        ("198.51.100.1, 192.0.2.7", 429),
        ("198.51.100.1:4000", 429),
        ("::ffff:198.51.100.1", 429),
        ("2001:db8::1", 200),
        ("[2001:db8::2]:4000", 429),
        ("2001:db8:0:1::1", 200),
        ("198.51.100.4, unknown", 200),
        ("198.51.100.5, unknown", 429),
    ] {
        assert_eq!(sign_up(&server, forwarded), status, "{forwarded}");
    }
}

#[test]
fn a_table_with_a_full_queue_refuses_at_once() {
    let server = Server::with(&["--table-queue=2"]);
    let game = Game::started(&server, 4, json!({}));
    let (person, state) = game.due().unwrap();
    let mut socket = Socket::welcomed(person);
    let mut action = answer(&state);
    action["type"] = "action".into();
    server.while_locked(|| {
        (0..8).for_each(|_| socket.send(action.clone()));
        socket.find(|message| message["reason"] == "busy");
    });
    socket.until("ack");
}
