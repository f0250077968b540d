//! What other sites get: the security headers, the loader and oEmbed.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};
use url::form_urlencoded::byte_serialize;

use crate::harness::{Answer, Game, RULE, Server};

const POLICY: &str = "content-security-policy";
const ALLOWED: &str = "access-control-allow-origin";

fn page(server: &Server, path: &str) -> Answer {
    let html = ("accept", "text/html");
    server.anonymous().fetch("GET", path, &[html])
}

impl Answer {
    fn directive(&self, name: &str) -> Option<&str> {
        let mut directives = self.header(POLICY).unwrap().split("; ");
        directives.find_map(|each| each.strip_prefix(name)?.strip_prefix(' '))
    }
}

#[test]
fn only_embedded_pages_can_be_framed() {
    let server = Server::with(&["--base-path", "/cards"]);
    let others = "/ /me /admin /t/x /replay/x /embed /embedded/x //embed/rule/x /healthz /api/site /api/none";
    for path in others.split(' ') {
        let headers = page(&server, path);
        let framing = (
            headers.directive("frame-ancestors"),
            headers.header("x-frame-options"),
        );
        assert_eq!(framing, (Some("'none'"), Some("DENY")), "{path}");
    }
    let embedded = page(&server, "/embed/rule/x");
    assert_eq!(embedded.directive("frame-ancestors"), None);
    assert_eq!(embedded.header("x-frame-options"), None);
}

#[test]
fn the_host_lists_who_may_frame() {
    for (list, ancestors) in [
        ("none", "'self'"),
        (
            "https://Blog.example/, https://*.example.org:8443,",
            "'self' https://blog.example https://*.example.org:8443",
        ),
    ] {
        let server = Server::with(&["--embed-origins", list]);
        let headers = page(&server, "/embed/table/x");
        assert_eq!(headers.directive("frame-ancestors"), Some(ancestors));
    }
}

#[test]
fn the_policy_names_the_socket_and_lets_only_old_browsers_eval() {
    let server = Server::start();
    let front = |sent: &[(&str, &str)]| server.anonymous().fetch("GET", "/", sent);
    let new = front(&[("user-agent", "Chrome/120.0"), ("host", "cards.example")]);
    assert_eq!(new.directive("default-src"), Some("'none'"));
    assert_eq!(
        new.directive("script-src"),
        Some("'self' 'wasm-unsafe-eval'")
    );
    assert_eq!(
        new.directive("connect-src"),
        Some("'self' ws://cards.example:* wss://cards.example:*")
    );
    assert_eq!(new.header("vary"), Some("user-agent"));
    let old = front(&[("user-agent", "Chrome/86.0")]);
    assert_eq!(old.directive("script-src"), Some("'self' 'unsafe-eval'"));
    for unnameable in ["[::1]:8080", "a;sandbox"] {
        let headers = front(&[("host", unnameable)]);
        assert_eq!(headers.directive("connect-src"), Some("'self' ws: wss:"));
    }

    let proxied = Server::with(&["--public-url", "https://cards.example"]);
    assert_eq!(
        page(&proxied, "/embed/rule/x").directive("connect-src"),
        Some("'self' https://cards.example wss://cards.example")
    );
}

#[test]
fn cors_follows_the_list_on_preflights_and_errors_too() {
    let allowed = |server: &Server, origin: &str| {
        let asked = [
            ("origin", origin),
            ("access-control-request-method", "PATCH"),
            ("access-control-request-headers", "authorization"),
        ];
        let preflight = server.anonymous().fetch("OPTIONS", "/api/users/me", &asked);
        assert_eq!(
            preflight.header("access-control-allow-headers"),
            Some("authorization")
        );
        let refusal = server
            .anonymous()
            .fetch("GET", "/api/users/me", &asked[..1]);
        assert_eq!(refusal.header(ALLOWED), preflight.header(ALLOWED));
        assert_eq!(refusal.header("access-control-allow-credentials"), None);
        refusal.header(ALLOWED).map(str::to_owned)
    };
    assert_eq!(allowed(&Server::start(), "null").unwrap(), "*");
    let listing = Server::with(&["--cors-origins", "https://app.example,null"]);
    for origin in ["https://app.example", "null"] {
        assert_eq!(allowed(&listing, origin).unwrap(), origin);
    }
    assert_eq!(allowed(&listing, "https://app.example.org"), None);
    let closed = Server::with(&["--cors-origins", "none"]);
    assert_eq!(allowed(&closed, "null"), None);
}

#[test]
fn the_loader_is_under_3_kb_compressed() {
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    let loader = include_bytes!("../../../frontend/boot/embed.js");
    packed.write_all(loader).unwrap();
    let size = packed.finish().unwrap().len();
    assert!(size < 3000, "{size} bytes");
}

fn oembed(link: &str) -> String {
    let link: String = byte_serialize(link.as_bytes()).collect();
    format!("/api/oembed?url={link}")
}

#[test]
fn a_page_leads_to_its_oembed_frame() {
    let server = Server::with(&["--base-path", "/cards"]);
    let game = Game::started(&server, 4, json!({"name": "\"><b>"}));
    let round = game.round();
    let round = round.as_str().unwrap();
    game.finish();
    let (table, visitor) = (&game.id, server.anonymous());
    let discover = |path: &str| -> Value {
        let html = visitor.get(path).text;
        let (_, link) = html.split_once(r#"json+oembed" href=""#).expect(path);
        let link = link.split('"').next().unwrap();
        visitor.get(link.strip_prefix(&server.url).unwrap()).ok()
    };
    for (page, frame) in [
        (format!("/t/{table}"), format!("table/{table}")),
        (format!("/replay/{round}"), format!("replay/{round}")),
        (
            format!("/embed/rule/{RULE}?theme=dark&other=1&lang=zh"),
            format!("rule/{RULE}?theme=dark&amp;lang=zh"),
        ),
    ] {
        let answer = discover(&page);
        assert_eq!([&answer["version"], &answer["type"]], ["1.0", "rich"]);
        let html = answer["html"].as_str().unwrap();
        let start = format!(r#"<iframe src="{}/embed/{frame}" "#, server.url);
        assert!(html.starts_with(&start) && !html.contains("<b>"), "{html}");
    }
    assert!(!visitor.get("/me").text.contains("oembed"));

    let link = oembed(&format!("{}/t/{table}", server.url));
    let small = visitor.get(&format!("{link}&maxwidth=400&maxheight=500&format=json"));
    let small = small.ok();
    assert_eq!([&small["width"], &small["height"]], [400, 500]);
    visitor.get(&format!("{link}&format=xml")).is("501");
    visitor.get(&format!("{link}&maxwidth=0")).is("400");
}

#[test]
fn a_link_that_ends_in_its_sentence_has_the_same_card_and_frame() {
    let mut server = Server::start();
    let game = Game::started(&server, 4, json!({"name": "Family"}));
    let round = game.round();
    game.finish();
    let pages = [
        format!("/t/{}", game.id),
        format!("/replay/{}", round.as_str().unwrap()),
        format!("/embed/rule/{RULE}"),
    ];
    let expect_alike = |server: &Server, page: &str, invite: &str| {
        let visitor = server.anonymous();
        let frame = |link: &str| visitor.get(&(oembed(&(server.url.clone() + link)) + invite));
        let (html, embedded) = (visitor.get(page).text, frame(page).ok());
        assert!(html.contains("og:title") || page.starts_with("/embed"));
        // A rule's id may have any letters in it.
        let word = Some("快来").filter(|_| !page.ends_with(RULE));
        for ending in ["。", ".", "，快来", "）", "！", " come"]
            .into_iter()
            .chain(word)
        {
            let encoded: String = byte_serialize(ending.as_bytes()).collect();
            assert_eq!(visitor.get(&format!("{page}{encoded}")).text, html);
            for ending in [ending, &encoded] {
                assert_eq!(frame(&format!("{page}{ending}")).ok(), embedded);
            }
        }
    };
    for page in &pages {
        expect_alike(&server, page, "");
        expect_alike(&server, &format!("{page}?mode=watch"), "");
    }

    server.restart_with("--access=invite");
    let link = server.operate(&["invite", "create", "Family"]);
    let invite = link.trim().rsplit('?').next().unwrap();
    for page in &pages {
        let (page, shown) = (format!("{page}?{invite}"), format!("&{invite}%E3%80%82"));
        expect_alike(&server, &page, &shown);
    }
}

#[test]
fn oembed_tells_nothing_of_what_it_may_not_show() {
    let server = Server::start();
    let (root, visitor) = (&server.url, server.anonymous());
    let locked = server
        .guest()
        .open(json!({"name": "Family", "password": "lychee"}));
    let answer = visitor.get(&oembed(&format!("{root}/t/{locked}"))).ok();
    assert!(!answer.to_string().contains("Family"));
    for link in [
        format!("https://elsewhere.example/t/{locked}"),
        format!("{root}/t/none"),
        format!("{root}/replay/none"),
        format!("{root}/embed/rule/none"),
        format!("{root}/admin"),
    ] {
        visitor.get(&oembed(&link)).is("404 not_found");
    }
    visitor.get(&oembed("no link")).is("400 bad_request");
    visitor.get("/api/oembed").is("400 bad_request");
}
