//! Who a player seems to be: their name and face, their place at the table, and their emotes.

use serde_json::json;

use crate::harness::{Game, Server, assert_has, string};

const ME: &str = "/api/users/me";

#[test]
fn a_guest_gets_a_name_without_digits_and_is_unnamed_until_they_give_one() {
    let server = Server::start();
    for (language, is_ascii) in [("zh-CN", false), ("en-GB", true)].repeat(10) {
        let headers = [("accept-language", language)];
        let made = server
            .anonymous()
            .fetch("POST", "/api/users/guest", &headers);
        let user = &made.ok()["user"];
        let name = string(&user["nickname"]);
        assert!(
            !name.contains(char::is_numeric) && name.is_ascii() == is_ascii,
            "{name}"
        );
        assert!(user["unnamed"] == true && user["face"].as_u64() < Some(24));
    }
    let guest = server.named("");
    let name = guest.me().ok()["nickname"].clone();
    assert_eq!(guest.patch(ME, json!({"face": 3})).ok()["unnamed"], true);
    guest.patch(ME, json!({"nickname": name})).ok();
    assert_has(&guest.me().ok(), json!({"nickname": name, "face": 3}));
    assert!(guest.me().ok()["unnamed"].is_null());
    assert!(server.named("Mei").me().ok()["unnamed"].is_null());
}

#[test]
fn a_face_shows_at_the_table_and_outlasts_registering_and_a_restart() {
    let mut server = Server::start();
    let guest = server.guest();
    let table = guest.open(json!({}));
    guest.patch(ME, json!({"face": 23})).ok();
    let refusal = guest.patch(ME, json!({"face": 24, "nickname": "Lost"}));
    assert_eq!(refusal.is("400 bad_request"), "face: must be below 24");
    let credentials = json!({"username": "mei", "password": "long enough"});
    let account = guest.sign_in("/api/users/register", credentials);
    server.restart();
    assert_eq!(account.me().ok()["face"], 23);
    assert_ne!(account.me().ok()["nickname"], "Lost");
    assert_eq!(account.table(&table)["players"][0]["face"], 23);
}

#[test]
fn seats_are_swapped_and_an_emote_is_aimed_at_one() {
    let server = Server::start();
    let game = Game::seated(&server, 2, json!({}));
    let before = game.players("user_id");
    let swap = json!({"seat": 1, "with": 0});
    game.ask(1, "swap", swap.clone())
        .is("403 forbidden not_owner");
    game.ask(0, "swap", swap).ok();
    let after = game.players("user_id");
    assert_eq!([&after[0], &after[1]], [&before[1], &before[0]]);

    let line = game.ask(0, "chat", json!({"text": ":tea:", "to": 0})).ok();
    assert_has(&line, json!({"text": ":tea:", "seat": 1, "to": 0}));
    game.ask(0, "chat", json!({"text": ":tea:", "to": 9}))
        .is("400 bad_request seat_empty");
}
