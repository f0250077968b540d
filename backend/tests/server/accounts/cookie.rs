//! The cookie that gives the site's own page its token back.

use serde_json::{Value, json};

use crate::harness::{Client, Server};

const SESSION: &str = "/api/users/session";
const SITE: &str = "http://cards.example.org:8443";

/// The answer, and the cookie that it sets.
fn session(server: &Server, headers: &[(&str, &str)]) -> (Value, Option<String>) {
    let response = server.anonymous().fetch("POST", SESSION, headers);
    let set = response.header("set-cookie").map(str::to_owned);
    (response.ok(), set)
}

/// The cookie as a browser sends it, and its attributes.
fn cookie(server: &Server, user: &Client, origin: &str) -> (String, String) {
    let (_, set) = session(server, &[("origin", origin), ("x-token", &user.token)]);
    let (pair, attributes) = set.as_ref().unwrap().split_once("; ").unwrap();
    (pair.to_owned(), attributes.to_owned())
}

#[test]
fn the_cookie_gives_the_token_back_and_is_renewed_until_logging_out() {
    let server = Server::with(&["--base-path=/cards", "--token-days=2"]);
    let guest = server.guest();
    assert_eq!(session(&server, &[("origin", SITE)]), (Value::Null, None));
    let (pair, attributes) = cookie(&server, &guest, SITE);
    assert_eq!(
        attributes,
        "Max-Age=172800; Path=/cards/api/users; HttpOnly; SameSite=Strict"
    );

    let (jar, page) = (format!("blog=1; {pair}"), format!("{SITE}/cards/t/abc"));
    let own = [("origin", SITE), ("cookie", &jar), ("referer", &page)];
    let (answer, renewed) = session(&server, &own);
    assert_eq!(answer["token"], json!(guest.token));
    assert_eq!(answer["user"]["id"], guest.id);
    assert_eq!(renewed, Some(format!("{pair}; {attributes}")));

    let leaving = [own[0], own[1], ("x-token", &guest.token)];
    let left = server
        .anonymous()
        .fetch("POST", "/api/users/logout", &leaving);
    assert!(left.header("set-cookie").unwrap().contains("=; Max-Age=0;"));
    assert_eq!(session(&server, &own), (Value::Null, None));
}

#[test]
fn the_cookie_serves_no_other_page_and_no_other_route() {
    let server = Server::start();
    let guest = server.guest();
    let (pair, _) = cookie(&server, &guest, SITE);
    let (own, jar) = (("origin", SITE), ("cookie", &*pair));
    let (embed, twice) = (format!("{SITE}/embed/rule/x"), format!("{pair}; {pair}"));
    for headers in [
        &[jar][..],
        &[jar, ("origin", "null")],
        &[jar, ("origin", "http://blog.example.org:8443")],
        &[jar, ("origin", "http://cards.example.org")],
        &[jar, ("origin", "https://cards.example.org:8443")],
        &[jar, own, ("sec-fetch-site", "same-site")],
        &[jar, own, ("referer", &embed)],
        &[own, ("cookie", &twice)],
    ] {
        assert_eq!(
            session(&server, headers),
            (Value::Null, None),
            "{headers:?}"
        );
    }
    for (method, path) in [("GET", "/api/users/me"), ("POST", "/api/users/logout")] {
        let answer = server.anonymous().fetch(method, path, &[own, jar]);
        answer.is("401");
    }
    let headers = [own, jar, ("sec-fetch-site", "same-origin")];
    let allowed = server.anonymous().fetch("POST", SESSION, &headers);
    assert!(allowed.text.contains(&guest.token));
    assert_eq!(allowed.header("access-control-allow-credentials"), None);
}

#[test]
fn on_https_the_cookie_is_one_that_no_sub_domain_can_plant_nor_another_path_replace() {
    let names = ["/cards", "/tiles"].map(|path| {
        let server = Server::with(&["--base-path", path]);
        let (pair, attributes) = cookie(&server, &server.guest(), "https://example.org");
        assert!(pair.starts_with("__Host-") && attributes.contains("; Path=/; Secure; HttpOnly"));
        pair.split_once('=').unwrap().0.to_owned()
    });
    assert_ne!(names[0], names[1]);
}
