//! Other sites signing their own users in.

use std::time::{SystemTime, UNIX_EPOCH};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use sha2::Sha256;

use crate::harness::{Client, Server, Socket, each, string, wait_until, with};

const SIGN_IN: &str = "/api/users/site";
const SITES: &str = "/api/admin/sites";
const INVALID: &str = "401 unauthenticated site_token_invalid";

fn now() -> u64 {
    let since = SystemTime::now().duration_since(UNIX_EPOCH);
    since.unwrap().as_secs()
}

#[derive(Clone)]
pub(crate) struct Site {
    name: &'static str,
    secret: String,
}

impl Site {
    pub(crate) fn issued(server: &Server, name: &'static str) -> Self {
        let printed = server.operate(&["site", "issue", name]);
        let secret = printed.trim().to_owned();
        Self { name, secret }
    }

    /// A token for user 7, good for five minutes, but for `changes`. A null takes a claim out.
    fn token_as(&self, algorithm: &str, changes: Value) -> String {
        let usual = json!({"iss": self.name, "sub": "7", "exp": now() + 300});
        let mut claims = with(&usual, changes);
        let fields = claims.as_object_mut().unwrap();
        fields.retain(|_, it| !it.is_null());
        let parts = [json!({"alg": algorithm, "typ": "JWT"}), claims];
        let signed = parts.map(|part| BASE64.encode(part.to_string())).join(".");
        let mac = Hmac::<Sha256>::new_from_slice(self.secret.as_bytes()).unwrap();
        let signature = mac.chain_update(&signed).finalize().into_bytes();
        format!("{signed}.{}", BASE64.encode(signature))
    }

    fn body(&self, changes: Value) -> Value {
        json!({"token": self.token_as("HS256", changes)})
    }

    /// The site's own server.
    pub(crate) fn server(&self, server: &Server) -> Client {
        self.caller(server, json!({"sub": null, "scope": "site"}))
    }

    pub(crate) fn caller(&self, server: &Server, changes: Value) -> Client {
        let mut client = server.anonymous();
        client.token = self.token_as("HS256", changes);
        client
    }

    pub(crate) fn user(&self, server: &Server, changes: Value) -> Client {
        server.anonymous().sign_in(SIGN_IN, self.body(changes))
    }
}

#[test]
fn a_sites_user_is_the_same_each_time_and_takes_the_sites_name_for_them() {
    let server = Server::start();
    let blog = Site::issued(&server, " Blog.example ");
    let first = blog.user(&server, json!({"name": "阿明"}));
    let table = first.open(json!({}));
    let again = blog.user(&server, json!({"sub": 7, "aud": "cards"}));
    assert_eq!(again.id, first.id);
    assert_eq!(again.table(&table)["players"][0]["nickname"], "阿明");

    blog.user(&server, json!({"name": "名".repeat(100)}));
    let cut = "名".repeat(24);
    assert_eq!(first.table(&table)["players"][0]["nickname"], cut);
    assert_ne!(blog.user(&server, json!({"sub": "8"})).id, first.id);
    assert!(!server.log().contains(&blog.secret));
}

#[test]
fn a_bad_token_is_refused_with_its_cause_and_makes_no_user() {
    let server = Server::start();
    let (blog, visitor) = (Site::issued(&server, "blog"), server.anonymous());
    let expired = visitor.post(SIGN_IN, blog.body(json!({"exp": now() - 120})));
    expired.is("401 unauthenticated site_token_expired");
    for (changes, cause) in [
        (json!({"exp": null}), "`exp`"),
        (json!({"exp": "soon"}), "`exp`"),
        (json!({"exp": now() + 7200}), "at most an hour"),
        (json!({"exp": now() * 1000}), "in seconds"),
        (json!({"nbf": now() + 600}), "`nbf`"),
        (json!({"sub": null}), "`sub`"),
        (json!({"sub": ""}), "`sub`"),
        (json!({"sub": "x".repeat(256)}), "`sub`"),
        (json!({"iss": null}), "`iss`"),
        (json!({"iss": "unknown"}), "not signed"),
    ] {
        let message = visitor.post(SIGN_IN, blog.body(changes)).is(INVALID);
        assert!(message.contains(cause), "{message}");
    }
    let unsigned = |token: String| token.rsplit_once('.').unwrap().0.to_owned() + ".";
    for token in [
        String::new(),
        "a.b.c".to_owned(),
        blog.token_as("HS512", json!({})),
        blog.token_as("RS256", json!({})),
        unsigned(blog.token_as("none", json!({}))),
        unsigned(blog.token_as("HS256", json!({}))),
    ] {
        visitor.post(SIGN_IN, json!({"token": token})).is(INVALID);
    }
    assert_eq!(server.sql("SELECT id FROM users"), [""; 0]);
}

#[test]
fn a_token_gives_neither_another_sites_user_nor_admin_rights() {
    let server = Server::start();
    let admin = server.admin();
    let (blog, shop) = (Site::issued(&server, "blog"), Site::issued(&server, "shop"));
    let reader = blog.user(&server, json!({}));
    assert_ne!(shop.user(&server, json!({})).id, reader.id);
    let borrowed = shop.body(json!({"iss": "blog"}));
    server.anonymous().post(SIGN_IN, borrowed).is(INVALID);

    for subject in [admin.id.clone(), json!("root")] {
        let user = blog.user(&server, json!({"sub": subject, "admin": true}));
        assert_ne!(user.id, admin.id);
        user.get(SITES).is("403 forbidden not_admin");
    }
    let account = json!({"username": "reader", "password": "long enough"});
    let refused = reader.post("/api/users/register", account);
    refused.is("403 forbidden site_user");
    let id = reader.id_text();
    server.refuses(&["admin", "grant", id], id);
}

#[test]
fn revoking_signs_a_sites_users_out_and_a_new_secret_brings_them_back() {
    let server = Server::start();
    let (blog, shop) = (Site::issued(&server, "blog"), Site::issued(&server, "shop"));
    let (reader, buyer) = (blog.user(&server, json!({})), shop.user(&server, json!({})));
    let mut socket = Socket::welcomed(&reader);
    server.refuses(&["site", "issue", "blog"], "revoke it");

    server.operate(&["site", "revoke", "BLOG"]);
    let visitor = server.anonymous();
    visitor.post(SIGN_IN, blog.body(json!({}))).is(INVALID);
    wait_until("the token to fail", || reader.me().status == 401);
    while socket.next().is_some() {}
    buyer.me().ok();
    assert_eq!(
        server.operate(&["site", "list"]),
        "blog\trevoked\tusers: 1\nshop\tactive\tusers: 1\n"
    );
    server.refuses(&["site", "revoke", "blog"], "no site");

    let renewed = Site::issued(&server, "blog");
    assert_eq!(renewed.user(&server, json!({})).id, reader.id);
    visitor.post(SIGN_IN, blog.body(json!({}))).is(INVALID);
}

#[test]
fn an_admin_issues_and_revokes_secrets_which_are_shown_once() {
    let server = Server::start();
    let admin = server.admin();
    let bad_name = admin.post(SITES, json!({"name": "https://blog"}));
    bad_name.is("400 bad_request site_name_invalid");
    let issued = admin.post(SITES, json!({"name": "blog"})).ok();
    let blog = Site {
        name: "blog",
        secret: string(&issued["secret"]),
    };
    let reader = blog.user(&server, json!({}));
    let listed = admin.get(SITES).ok();
    assert_eq!(listed["items"][0]["users"], 1);

    admin.delete(&format!("{SITES}/blog")).ok();
    reader.me().is("401");
    let log = admin.get("/api/admin/audit?search=site.").ok();
    let actions = each(&log["items"], "action");
    assert_eq!(actions, json!(["site.revoke", "site.issue"]));
    assert!(!format!("{listed}{log}").contains(&blog.secret));
}

#[test]
fn a_user_who_has_not_been_here_can_be_asked_for_without_being_made_and_an_admin_finds_them_by_sub()
{
    let server = Server::start();
    let (blog, admin) = (Site::issued(&server, "blog"), server.admin());
    let known = with(
        &blog.body(json!({"sub": "Ab7"})),
        json!({"known_only": true}),
    );
    (server.anonymous().post(SIGN_IN, known.clone())).is("404 not_found no_such_user");
    let user = blog.user(&server, json!({"sub": "Ab7"}));
    assert_eq!(server.anonymous().sign_in(SIGN_IN, known).id, user.id);
    for search in ["BLOG", "Ab7", "blog%20ab7"] {
        let found = admin.get(&format!("/api/admin/users?search={search}")).ok();
        let first = &found["items"][0];
        assert_eq!(
            [&first["id"], &first["site"], &first["sub"]],
            [&user.id, &json!("blog"), &json!("Ab7")]
        );
    }
}
