//! Personal keys, and an admin's sign-in links.

use serde_json::{Value, json};

use crate::harness::{Answer, Client, Server, string};

const OWN_KEY: &str = "/api/users/me/key";
const PASSWORD: &str = "correct horse";

fn make(user: &Client, password: Option<&str>) -> String {
    string(&user.post(OWN_KEY, json!({"password": password})).ok()["key"])
}

fn sign_in(server: &Server, key: &str, password: Option<&str>) -> Answer {
    server
        .anonymous()
        .post("/api/users/key", json!({"key": key, "password": password}))
}

#[test]
fn a_key_signs_a_guest_in_anywhere_until_it_is_replaced() {
    let server = Server::start();
    let guest = server.guest();
    assert_eq!(guest.get(OWN_KEY).ok()["created"], Value::Null);
    let first = make(&guest, None);
    for typed in [
        first.clone(),
        format!(" {}/key#{}。", server.url, first.to_uppercase()),
    ] {
        assert_eq!(sign_in(&server, &typed, None).ok()["user"]["id"], guest.id);
    }
    assert_eq!(guest.get(OWN_KEY).ok()["key"], Value::Null);
    assert!(!server.dump().contains(&first));
    sign_in(&server, &first, Some(PASSWORD)).is("403 forbidden no_account");

    let second = make(&guest, None);
    sign_in(&server, &first, None).is("404 not_found key_invalid");
    server
        .admin()
        .patch(
            &format!("/api/admin/users/{}", guest.id_text()),
            json!({"banned": true}),
        )
        .ok();
    sign_in(&server, &second, None).is("403 forbidden banned");
}

#[test]
fn a_key_mends_a_forgotten_password_and_ends_when_the_password_is_changed() {
    let server = Server::start();
    let ada = server.account("ada");
    ada.post(OWN_KEY, json!({}))
        .is("403 forbidden not_your_password");
    let key = make(&ada, Some(PASSWORD));
    sign_in(&server, &key, Some("short")).is("400 bad_request password_too_short");
    ada.me().ok();
    let again = server.anonymous().sign_in(
        "/api/users/key",
        json!({"key": key, "password": "battery staple"}),
    );
    ada.me().is("401 unauthenticated");
    server.anonymous().log_in("ada", "battery staple").ok();
    sign_in(&server, &key, None).ok();

    again
        .post(
            "/api/users/me/password",
            json!({"current_password": "battery staple", "password": PASSWORD}),
        )
        .ok();
    sign_in(&server, &key, None).is("404 not_found key_invalid");
}

#[test]
fn an_admin_s_link_signs_a_user_in_once_and_is_in_the_audit_log() {
    let server = Server::start();
    let (admin, guest) = (server.admin(), server.guest());
    let link = |by: &Client, whom: &Client| {
        by.post(
            &format!("/api/admin/users/{}/sign-in", whom.id_text()),
            json!({}),
        )
    };
    link(&guest, &guest).is("403 forbidden not_admin");
    link(&admin, &admin).is("403 forbidden user_is_admin");
    let code = link(&admin, &guest).ok()["code"].take();
    let accept = || {
        server
            .anonymous()
            .post("/api/users/transfer/accept", json!({"code": code}))
    };
    assert_eq!(accept().ok()["user"]["id"], guest.id);
    accept().is("404 not_found transfer_invalid");
    let log = admin.get("/api/admin/audit").text;
    assert!(log.contains("user.sign_in_link") && !log.contains(&string(&code)));
}
