//! Starting the server: its settings, its address, and its description of itself.

use std::fs;
use std::net::TcpListener;

use serde_json::{Value, json};

use crate::harness::{Client, Game, Server, Socket, assert_contains};

fn socket_url(user: &Client, headers: &[(&str, &str)]) -> Value {
    user.fetch("POST", "/api/gate/key", headers).ok()["url"].take()
}

#[test]
fn what_keeps_the_server_from_starting_is_said_in_one_line() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let running = Server::start_on_file();
    let in_use = running.path("data").display().to_string();
    for (flags, cause) in [
        (&["--listen", &address][..], "in use"),
        (&["--listen", "everywhere"], "cannot listen on everywhere"),
        (&["--data", "file/data"], "data folder file/data"),
        (&["--data", &in_use], "another server"),
        (&["--database", "sqlite://file"], "not a database"),
        (
            &["--database", "mysql://root:hunter2@localhost"],
            "--database",
        ),
        (&["--base-path", "/a b"], "--base-path"),
        (&["--public-url", "example.org"], "--public-url"),
        (
            &["--public-url", "https://example.org/a", "--base-path", "/b"],
            "--base-path is /b",
        ),
        (&["--config", "missing.toml"], "missing.toml"),
    ] {
        let server = Server::on_file(flags);
        let text = "a shopping list, which is no folder and no database";
        fs::write(server.path("file"), text).unwrap();
        let message = server.refusal();
        assert!(
            message.contains(cause) && !message.contains("hunter2"),
            "{message}"
        );
    }
}

#[test]
fn a_bad_settings_file_is_refused_with_its_key_or_line() {
    let server = Server::stopped(&["--config", "paizhuo.toml"]);
    for (text, cause) in [
        ("lisen = '127.0.0.1:0'", "unknown key \"lisen\""),
        ("grace_seconds = -1", "grace_seconds: invalid value"),
        ("rate_limits = 'maybe'", "rate_limits: invalid value"),
        ("data = ['a']", "data: expected one value"),
        ("data = 'a'\nbase_path = /cards", "line 2"),
    ] {
        fs::write(server.path("paizhuo.toml"), text).unwrap();
        let message = server.refusal();
        assert!(
            message.contains("paizhuo.toml") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn a_flag_beats_a_variable_which_beats_the_file() {
    let mut server = Server::on_file(&[]);
    let file = "\u{feff}base_path = '/file'\r\nrate-limits = false\r\ngrace_seconds = 2.5\r\ndatabase = 'sqlite://my.db'\r\n";
    fs::write(server.path("paizhuo.toml"), file).unwrap();
    server.variables.push(("PAIZHUO_CONFIG", "paizhuo.toml"));
    server.run();
    assert!(server.url.ends_with("/file"));
    assert!(server.path("my.db").exists() && !server.path("data").exists());
    server.variables.push(("PAIZHUO_BASE_PATH", "/variable"));
    server.restart();
    assert!(server.url.ends_with("/variable"));
    server.restart_with("--base-path=/flag");
    assert!(server.url.ends_with("/flag"));
}

#[test]
fn under_a_base_path_all_is_served_there_and_only_health_outside() {
    let server = Server::with(&["--base-path", "games/cards/"]);
    let game = Game::started(&server, 1, json!({}));
    Socket::at(&game.people[0], &game.id);
    let page = game.people[0].get("/me").text;
    assert_contains(&page, r#"<base href="/games/cards/">"#);
    let host = server.url.trim_end_matches("/games/cards");
    let agent: ureq::Agent = ureq::Agent::config_builder()
        .proxy(None)
        .max_redirects(0)
        .http_status_as_error(false)
        .build()
        .into();
    for (path, status) in [
        ("/healthz", 200),
        ("/readyz", 200),
        ("/games/cards/healthz", 200),
        ("/", 307),
        ("/games/cards", 307),
        ("/api/site", 404),
        ("/games/cardsx", 404),
    ] {
        assert_eq!(
            agent.get(format!("{host}{path}")).call().unwrap().status(),
            status,
            "{path}"
        );
    }
}

#[test]
fn urls_follow_the_request_s_host_unless_a_public_one_is_set() {
    let server = Server::start();
    let user = server.guest();
    let host = ("host", "cards.test:81");
    assert_eq!(socket_url(&user, &[host]), "ws://cards.test:81/api/socket");
    assert_eq!(
        socket_url(&user, &[host, ("x-forwarded-proto", "https")]),
        "wss://cards.test:81/api/socket"
    );
    assert_eq!(
        socket_url(&user, &[host, ("origin", "https://cards.test:81")]),
        "wss://cards.test:81/api/socket"
    );
    assert_eq!(user.get("/api/site").ok()["public_url"], Value::Null);

    let server = Server::with(&["--public-url", "https://example.test/cards/"]);
    let user = server.guest();
    assert_eq!(
        socket_url(&user, &[host]),
        "wss://example.test/cards/api/socket"
    );
    assert_eq!(
        user.get("/api/site").ok()["public_url"],
        "https://example.test/cards"
    );
}

#[test]
fn the_openapi_document_is_whole_and_true_about_tokens() {
    let server = Server::start();
    let nobody = server.anonymous();
    let document = nobody.get("/api/openapi.json").ok();
    for reference in document.to_string().split(r##""$ref":"#"##).skip(1) {
        let pointer = reference.split('"').next().unwrap();
        assert!(document.pointer(pointer).is_some(), "{pointer}");
    }
    let manual = concat!(
        include_str!("../../../docs/api.md"),
        include_str!("../../../docs/matchmaking.md"),
        include_str!("../../../docs/progression.md"),
        include_str!("../../../docs/rooms.md"),
        include_str!("../../../docs/clubs.md"),
    );
    let paths = document["paths"].as_object().unwrap();
    assert!(paths.contains_key("/api/game/action") && paths.contains_key("/healthz"));
    for (path, operations) in paths {
        for (method, operation) in operations.as_object().unwrap() {
            let method = method.to_uppercase();
            assert!(
                manual.contains(&format!("`{method} {path}`")),
                "the manual lacks {method} {path}"
            );
            let answer = nobody.send(&method, &path.replace("{id}", "x"), "");
            assert!(!answer.text.contains("no_such_route"), "{method} {path}");
            assert_eq!(
                answer.status == 401,
                operation["security"].is_null(),
                "{method} {path}"
            );
        }
    }
}

#[test]
fn a_connection_outlasts_a_body_that_comes_after_its_answer() {
    use std::io::{Read, Write};

    let server = Server::start();
    let mut stream =
        std::net::TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    let mut ask = |text: &str| {
        stream.write_all(text.as_bytes()).unwrap();
        let (mut answer, mut byte) = (Vec::new(), [0]);
        while !answer.ends_with(b"}}") {
            stream.read_exact(&mut byte).expect("an answer");
            answer.push(byte[0]);
        }
        String::from_utf8(answer).unwrap()
    };
    let head = "POST /api/gate/key HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n";
    assert!(ask(head).starts_with("HTTP/1.1 401"));
    assert!(ask(&format!("{{}}{head}")).starts_with("HTTP/1.1 401"));
}
