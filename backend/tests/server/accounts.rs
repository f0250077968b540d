//! Guests, accounts, tokens and transfer codes.

mod bringing;
mod cookie;
mod downloads;
mod names;
mod passwords;
mod proxies;

use serde_json::json;

use crate::harness::{Server, Socket, at_once, string};

const ME: &str = "/api/users/me";
const REGISTER: &str = "/api/users/register";
const LOGIN: &str = "/api/users/login";
const ACCEPT: &str = "/api/users/transfer/accept";

#[test]
fn a_guest_becomes_an_account_in_place_and_logs_in_however_the_name_is_typed() {
    let server = Server::start();
    let guest = server.named(" 阿明\r\n");
    let table = guest.open(json!({}));
    let account = guest.sign_in(
        REGISTER,
        json!({"username": " A_Ming ", "password": "four colours 4"}),
    );
    let face = &guest.me().ok()["face"];
    let expected = json!({"id": guest.id, "nickname": "阿明", "face": face, "guest": false, "username": "a_ming"});
    assert_eq!(account.me().ok(), expected);
    assert_eq!(guest.me().ok(), expected);

    let stranger = server.anonymous();
    let typed = json!({"username": "\u{feff}Ａ＿ｍｉｎｇ\u{3000}", "password": "four colours ４ "});
    assert_eq!(
        stranger.sign_in(LOGIN, typed.clone()).state(&table)["seat"],
        0
    );
    stranger.post(REGISTER, typed).is("409 name_taken");
    for (username, password) in [
        ("a_ming", "FOUR COLOURS 4"),
        ("nobody", "four colours 4"),
        ("' OR 1=1 --", ""),
    ] {
        stranger
            .log_in(username, password)
            .is("401 unauthenticated wrong_credentials");
    }
}

#[test]
fn registering_with_an_account_s_token_makes_another_account() {
    let server = Server::start();
    let first = server.account("One");
    let second = first.sign_in(REGISTER, json!({"username": "two", "password": "12345678"}));
    assert_ne!(first.id, second.id);
    assert_eq!(first.me().ok()["nickname"], "One");
}

#[test]
fn of_those_who_race_for_a_username_one_gets_it() {
    let server = Server::start();
    let account = json!({"username": "mei", "password": "12345678"});
    let mut statuses = at_once(4, |_| server.guest().post(REGISTER, account.clone()).status);
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409, 409, 409]);
}

#[test]
fn bad_names_and_passwords_are_refused_with_a_reason() {
    let server = Server::start();
    let guest = server.guest();
    for (username, password, nickname, reason) in [
        ("a", "12345678", "", "username_invalid"),
        ("a b", "12345678", "", "username_invalid"),
        ("ab", "1234567", "", "password_too_short"),
        ("ab", &"x".repeat(257), "", "password_too_long"),
        ("ab", "12345678", &"明".repeat(25), "nickname_too_long"),
    ] {
        let body = json!({"username": username, "password": password, "nickname": nickname});
        guest
            .post(REGISTER, body)
            .is(&format!("400 bad_request {reason}"));
    }
    guest
        .patch(ME, json!({"nickname": " "}))
        .is("400 bad_request nickname_empty");
    assert_eq!(guest.me().ok()["guest"], true);
}

#[test]
fn logging_out_ends_that_token_and_its_sockets_and_no_other() {
    let server = Server::start();
    let phone = server.account("mei");
    let credentials = json!({"username": "mei", "password": "correct horse"});
    let laptop = server.anonymous().sign_in(LOGIN, credentials);
    let (mut ended, mut kept) = (Socket::welcomed(&phone), Socket::welcomed(&laptop));
    let (mut late, key) = Socket::open(&phone);
    phone.send("POST", "/api/users/logout", "").ok();

    phone.me().is("401 unauthenticated signed_out");
    assert_eq!(ended.next(), None);
    late.hello(&key);
    assert_eq!(late.next().unwrap()["code"], "unauthenticated");
    laptop.me().ok();
    kept.drain();
}

#[test]
fn no_token_password_or_code_is_stored_or_logged_as_it_is() {
    let server = Server::with(&["--log-level", "debug"]);
    let user = server.account("mei");
    user.open(json!({"password": "open sesame"}));
    let transfer = user.post("/api/users/transfer", json!({})).ok();
    let kept = server.dump() + &server.log();
    assert!(kept.contains("$argon2id$"));
    for secret in [
        &user.token,
        "correct horse",
        "open sesame",
        transfer["code"].as_str().unwrap(),
    ] {
        assert!(!kept.contains(secret), "{secret}");
    }
}

#[test]
fn a_token_expires_unless_use_renews_it() {
    let server = Server::start();
    let expiry = |time: &str| server.sql(&format!("UPDATE tokens SET expires_at = {time}"));
    let lapsed = server.guest();
    expiry("1");
    lapsed.me().is("401 unauthenticated");

    server.sql("DELETE FROM tokens");
    let active = server.guest();
    let now = "(SELECT MAX(created_at) FROM users)";
    expiry(&format!("{now} + 3600000"));
    active.me().ok();
    let renewed = format!("SELECT hash FROM tokens WHERE (expires_at - {now}) / 86400000 >= 179");
    server.await_rows(&renewed, 1);
}

#[test]
fn a_transfer_code_signs_one_other_browser_in() {
    let server = Server::start();
    let (guest, other) = (server.guest(), server.anonymous());
    let offer = || string(&guest.post("/api/users/transfer", json!({})).ok()["code"]);
    let refused = |code: &str| {
        other
            .post(ACCEPT, json!({"code": code}))
            .is("404 not_found transfer_invalid")
    };
    let (replaced, code) = (offer(), offer());
    refused(&replaced);
    let moved = other.sign_in(
        ACCEPT,
        json!({"code": format!(" {} ", code.to_uppercase())}),
    );
    assert_eq!(moved.me().ok(), guest.me().ok());
    refused(&code);

    let old = offer();
    server.sql("UPDATE transfer_codes SET expires_at = 1");
    refused(&old);
}

#[test]
fn a_new_nickname_shows_at_the_user_s_tables() {
    let server = Server::start();
    let guest = server.guest();
    let table = guest.open(json!({}));
    guest.patch(ME, json!({"nickname": "<b>梅</b>"})).ok();
    assert_eq!(guest.me().ok()["nickname"], "<b>梅</b>");
    assert_eq!(guest.table(&table)["players"][0]["nickname"], "<b>梅</b>");
}
