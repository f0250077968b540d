//! Files at URLs that need no header.

use serde_json::json;

use crate::harness::{Client, Game, Server, string};

const EXPORT: &str = "/api/users/me/export/mine.json";

fn key(user: &Client, path: &str) -> String {
    let answer = user.post("/api/downloads", json!({"path": path})).ok();
    string(&answer["key"])
}

#[test]
fn a_record_is_a_named_file_and_a_key_opens_that_one_alone() {
    let server = Server::start();
    let game = Game::started(&server, 1, json!({"password": "lychee"}));
    let (record, player, nobody) = (game.finish(), &game.people[0], server.anonymous());
    let round = game.round();
    let path = format!("/api/rounds/{}/record/round.json", round.as_str().unwrap());
    let with = |path: &str, key: &str| nobody.get(&format!("{path}?key={key}"));
    nobody.get(&path).is("403 forbidden password_required");
    with(&path, &key(&server.guest(), &path)).is("403 forbidden password_required");

    let own = key(player, &path);
    let file = with(&path, &own);
    assert_eq!(
        file.header("content-disposition").unwrap(),
        r#"attachment; filename="round.json""#
    );
    assert_eq!(with(&path, &own).ok(), record);
    with(EXPORT, &own).is("403 forbidden download_invalid");
    with(super::ME, &key(player, super::ME)).is("401 unauthenticated");
    for wrong in [own.replacen('-', "-9", 1), "a-b".to_owned()] {
        with(&path, &wrong).is("403 forbidden download_invalid");
    }

    player.configure(&game.id, json!({"password": ""})).ok();
    assert_eq!(nobody.get(&path).ok(), record);
    nobody
        .get(&path.replace(".json", ".bat"))
        .is("400 bad_request");
}

#[test]
fn an_export_s_key_outlasts_a_restart_and_an_invite_but_not_its_token() {
    let mut server = Server::start();
    let user = server.guest();
    server.flags.push("--access=invite".to_owned());
    let url = format!("{EXPORT}?key={}", key(&user, EXPORT));
    server.restart();
    assert_eq!(server.anonymous().get(&url).ok()["user"]["id"], user.id);
    user.post("/api/users/logout", json!({})).ok();
    server
        .anonymous()
        .get(&url)
        .is("403 forbidden download_invalid");
}
