//! What a proxy does to a request: a password of its own, and a `Host` without the port.

use super::ME;
use crate::harness::{RULE, Server, assert_contains};

#[test]
fn a_proxy_s_password_is_no_token_and_its_browser_gets_no_401() {
    let server = Server::start();
    let (guest, nobody) = (server.guest(), server.anonymous());
    let basic = ("authorization", "Basic bWVpOmx5Y2hlZQ==");
    let get = |path: &str, headers: &[(&str, &str)]| nobody.fetch("GET", path, headers);
    assert_eq!(get(ME, &[basic, ("x-token", &guest.token)]).status, 200);
    get(&format!("/api/leaderboards/{RULE}"), &[basic]).ok();
    assert_eq!(get(ME, &[basic]).status, 401);
    assert_eq!(get(ME, &[("x-token", "old")]).status, 401);
    let refusal = get(ME, &[basic, ("x-token", "old")]);
    assert_eq!(refusal.status, 403);
    assert!(refusal.text.contains("unauthenticated"));
}

#[test]
fn the_socket_keeps_the_port_of_the_page_that_asks() {
    let gate = |server: &Server, host: &str, origin: &str| {
        let headers = [("host", host), ("origin", origin)];
        let gate = server.guest().fetch("POST", "/api/gate/key", &headers).ok();
        format!("{} {}", gate["url"].as_str().unwrap(), gate["guessed"])
    };
    let server = Server::start();
    for (host, origin, root) in [
        (
            "a.example",
            "https://a.example:8443",
            "wss://a.example:8443",
        ),
        ("a.example", "https://a.example", "wss://a.example"),
        ("a.example", "https://blog.example:8443", "ws://a.example"),
        (
            "a.example:8080",
            "https://a.example:8443",
            "ws://a.example:8080",
        ),
        ("[::1]", "http://[::1]:8443", "ws://[::1]:8443"),
    ] {
        assert_eq!(
            gate(&server, host, origin),
            format!("{root}/api/socket true")
        );
    }
    let told = Server::with(&["--public-url=https://b.example"]);
    let gate = gate(&told, "a.example", "https://a.example:8443");
    assert_eq!(gate, "wss://b.example/api/socket false");
}

#[test]
fn no_link_to_a_table_loses_its_port() {
    let server = Server::start();
    let table = server.guest().open(serde_json::json!({}));
    let nobody = server.anonymous();
    let get = |path: &str, host| nobody.fetch("GET", path, &[("host", host)]).text;
    let page = format!("/t/{table}");
    assert!(get(&page, "a.example:8443").contains(r#"og:url" content="http://a.example:8443/t/"#));
    let card = get(&page, "a.example");
    assert!(card.contains("og:title") && !card.contains("og:url"));
    let frame = get(
        &format!("/api/oembed?url=https://a.example:8443{page}"),
        "a.example",
    );
    assert_contains(&frame, "https://a.example:8443/embed/table/");
}
