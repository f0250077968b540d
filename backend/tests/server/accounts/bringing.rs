//! Bringing a guest's tables and history to an account.

use serde_json::json;

use crate::harness::{Answer, Client, Game, Server, Socket, each};

const ROUNDS: &str = "/api/users/me/rounds";

fn bring(heir: &Client, guest: &Client) -> Answer {
    heir.post("/api/users/me/bring", json!({"guest_token": guest.token}))
}

#[test]
fn an_account_takes_over_a_guest_s_seat_in_mid_round_and_all_their_rounds() {
    let mut server = Server::start();
    let mut game = Game::started(&server, 1, json!({"rounds": 0, "password": "lychee"}));
    game.finish();
    game.ready();
    let (guest, account) = (game.people[0].clone(), server.account("mei"));
    let watched = server.guest().open(json!({"password": "longan"}));
    guest
        .ask(&watched, "watch", json!({"password": "longan"}))
        .ok();
    let (mut socket, before) = (Socket::welcomed(&guest), game.due().unwrap().1);

    bring(&account, &guest).ok();
    while socket.next().is_some() {}
    guest.me().is("401 unauthenticated");
    bring(&account, &guest).is("404 not_found no_such_guest");
    assert_eq!(account.state(&game.id), before);
    account.state(&watched);
    assert_eq!(account.ids("/api/users/me/tables"), json!([game.id]));

    server.restart();
    game.people[0] = account.clone();
    let table = game.table();
    assert_eq!(
        [&table["owner"], &table["players"][0]["user_id"]],
        [&account.id; 2]
    );
    game.finish();
    let rounds = account.ids(ROUNDS);
    for round in [&rounds[0], &rounds[1]] {
        let record = account.record(round).ok();
        assert_eq!(record["players"][0], "mei");
        server.verify(&record);
    }
}

#[test]
fn where_both_sit_the_account_keeps_its_own_seat_and_has_the_round_once() {
    let server = Server::start();
    let game = Game::started(&server, 2, json!({"rounds": 0}));
    let record = game.finish();
    let (guest, heir) = (&game.people[0], &game.people[1]);
    bring(heir, guest).ok();
    let table = heir.table(&game.id);
    assert_eq!(table["owner"], heir.id);
    assert_eq!(
        each(&table["players"], "user_id"),
        json!([null, heir.id, null, null])
    );
    assert_eq!(each(&heir.get(ROUNDS).ok()["items"], "seat"), json!([1]));
    assert_eq!(heir.record(&heir.ids(ROUNDS)[0]).ok(), record);
}

#[test]
fn only_another_guest_can_be_brought_and_a_failure_can_be_tried_again() {
    let server = Server::start();
    let game = Game::started(&server, 1, json!({"rounds": 0}));
    game.finish();
    let (guest, account) = (&game.people[0], server.account("mei"));
    bring(guest, &account).is("404 not_found no_such_guest");
    bring(guest, guest).is("404 not_found no_such_guest");

    server.sql("ALTER TABLE ratings RENAME TO hidden");
    bring(&account, guest).is("503 unavailable");
    assert_eq!(guest.get(ROUNDS).ok()["totalItems"], 1);
    server.sql("ALTER TABLE hidden RENAME TO ratings");
    bring(&account, guest).ok();
    assert_eq!(account.get(ROUNDS).ok()["totalItems"], 1);
    assert_eq!(account.table(&game.id)["owner"], account.id);
}
