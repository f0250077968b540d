//! A user's export, password change and deletion.

use serde_json::json;

use crate::harness::{Client, Game, Server, Socket, each};

const DELETE: &str = "/api/users/me/delete";
const PASSWORD: &str = "/api/users/me/password";

fn register(guest: &Client) -> Client {
    let account = json!({"username": "meiling", "password": "correct horse", "nickname": "阿美"});
    guest.sign_in("/api/users/register", account)
}

#[test]
fn an_export_has_the_user_s_rounds_and_tables_and_no_secret() {
    let server = Server::start();
    let game = Game::seated(&server, 1, json!({"rounds": 0, "password": "lychee"}));
    let user = register(&game.people[0]);
    game.ready();
    let record = game.finish();
    game.ready();
    server.guest().open(json!({}));

    let export = user.get("/api/users/me/export").ok();
    assert_eq!(export["user"], user.me().ok());
    assert_eq!(
        each(&export["rounds"], "outcome"),
        json!([record["outcome"]])
    );
    assert_eq!(each(&export["data"]["tables"], "id"), json!([game.id]));
    assert!(export["data"]["account"][0]["created_at"].is_u64());
    let text = export.to_string();
    for secret in ["argon2", "secret", "hash", &user.token] {
        assert!(!text.contains(secret), "{secret}");
    }
}

#[test]
fn a_new_password_needs_the_old_one_and_ends_every_other_way_in() {
    let server = Server::start();
    let guest = server.guest();
    let change = |old: &str, new: &str| json!({"current_password": old, "password": new});
    guest
        .post(PASSWORD, change("", "battery staple"))
        .is("403 forbidden no_account");
    let user = register(&guest);
    let (mut own, mut other) = (Socket::welcomed(&user), Socket::welcomed(&guest));
    let code = user.post("/api/users/transfer", json!({})).ok();
    user.post(PASSWORD, change("wrong horse", "battery staple"))
        .is("403 forbidden not_your_password");
    user.post(PASSWORD, change("correct horse", "short"))
        .is("400 bad_request password_too_short");
    guest.me().ok();

    user.post(PASSWORD, change(" ｃorrect horse", "battery staple"))
        .ok();
    assert_eq!(other.next(), None);
    own.drain();
    user.me().ok();
    guest.me().is("401 unauthenticated");
    let nobody = server.anonymous();
    nobody
        .post("/api/users/transfer/accept", code)
        .is("404 not_found");
    nobody
        .log_in("meiling", "correct horse")
        .is("401 unauthenticated");
    nobody.log_in("meiling", "battery staple").ok();
}

#[test]
fn a_user_who_is_deleted_in_mid_round_leaves_no_name_and_the_others_their_replays() {
    let server = Server::start();
    let mut game = Game::seated(&server, 2, json!({"rounds": 0}));
    let user = register(&game.people[0]);
    game.ready();
    game.finish();
    game.ready();
    user.open(json!({}));
    let mut socket = Socket::welcomed(&user);
    user.post(DELETE, json!({}))
        .is("403 forbidden not_your_password");
    user.post(DELETE, json!({"password": "wrong horse"}))
        .is("403 forbidden");

    user.post(DELETE, json!({"password": "correct horse"})).ok();
    while socket.next().is_some() {}
    user.me().is("401 unauthenticated");
    game.people.remove(0);
    game.finish();
    let friend = &game.people[0];
    assert_eq!(game.table()["owner"], friend.id);
    let rounds = friend.ids("/api/users/me/rounds");
    for round in [&rounds[0], &rounds[1]] {
        let record = friend.record(round).ok();
        assert_eq!(record["players"][0], "—");
        server.verify(&record);
    }
    let copy = match server.postgres {
        Some(_) => server.dump(),
        None => {
            server.operate(&["backup", "copy.db"]);
            String::from_utf8_lossy(&std::fs::read(server.path("copy.db")).unwrap()).into_owned()
        }
    };
    assert!(copy.contains(&game.id) && !copy.contains("meiling") && !copy.contains("阿美"));

    assert_ne!(register(&server.anonymous()).id, user.id);
    friend.post(DELETE, json!({})).ok();
}
