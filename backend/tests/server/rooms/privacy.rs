//! What somebody who is no member can learn of a room: nothing.

use serde_json::{Value, json};

use super::Room;
use crate::harness::{ACTION, Client, Game, Server, Socket, TABLES, string};

/// A body that any route for a room or a table would take from a member.
fn any_body(room: &Room) -> Value {
    let user = &room.people[0].id;
    json!({
        "name": "x", "text": "x", "on": true, "keeper": true, "confirm": true, "seat": 1, "with": 2, "rule_id": super::QUICK,
        "user_id": user, "claimant": user, "scores": [],
    })
}

/// Tries each route of the OpenAPI document that names a room, a table or a round, and every channel.
pub(crate) fn assert_shut_out(outsider: &Client, room: &Room, game: &Game) {
    let round = string(&game.rounds()[0]);
    let (paths, body) = (
        outsider.get("/api/openapi.json").ok()["paths"].take(),
        any_body(room),
    );
    let mut tried = 0;
    for (path, methods) in paths
        .as_object()
        .unwrap()
        .iter()
        .filter(|it| it.0.contains("{id}"))
    {
        let id = match path.split('/').collect::<Vec<_>>()[2..] {
            ["rooms", ..] => &room.id,
            ["tables" | "game", ..] | ["collections", "tables", ..] => &game.id,
            ["rounds", ..] => &round,
            _ => continue,
        };
        let path = path
            .replace("{userId}", room.people[0].id_text())
            .replace("{roundId}", &round)
            .replace("{name}", "x.json");
        for method in methods
            .as_object()
            .unwrap()
            .keys()
            .map(|it| it.to_uppercase())
        {
            let body = if method == "GET" {
                String::new()
            } else {
                body.to_string()
            };
            let [real, made_up] = [id, "0000000000"]
                .map(|id| outsider.send(&method, &path.replace("{id}", id), &body));
            assert_eq!(
                (real.status, &real.text),
                (404, &made_up.text),
                "{method} {path}"
            );
            tried += 1;
        }
    }
    assert!(tried > 45, "{tried}");

    let action = json!({"table_id": game.id, "action_type": "pass"});
    outsider
        .post(ACTION, action.clone())
        .is("404 not_found no_such_table");
    outsider
        .post(TABLES, json!({"rule_id": super::QUICK, "room_id": room.id}))
        .is("404 not_found no_such_room");
    for list in [
        TABLES,
        "/api/rooms",
        "/api/users/me/tables",
        "/api/users/me/rounds",
    ] {
        assert_eq!(outsider.get(list).ok()["totalItems"], 0, "{list}");
    }
    let mut socket = Socket::welcomed(outsider);
    assert_eq!(socket.subscribe(&game.id, true)["reason"], "no_such_table");
    assert_eq!(
        socket.act(&action).pop().unwrap()["reason"],
        "no_such_table"
    );
    socket.send(json!({"type": "subscribe", "channel": format!("rooms:{}", room.id)}));
    assert_eq!(socket.next().unwrap()["reason"], "no_such_room");
}

#[test]
fn a_stranger_and_a_removed_member_get_nothing_from_any_route_or_channel() {
    let server = Server::start();
    let room = Room::named(&server, &["Secretive", "Removed", "Watcher"]);
    let (mut lobby, _) = Socket::in_lobby(&server.guest());
    let game = room.game(&[0, 1], json!({"name": "Hidden"}));
    game.leave_to_bots();
    game.autoplay_all(false);
    game.ready();
    assert_shut_out(&server.guest(), &room, &game);
    assert!(lobby.drain().iter().all(|news| news["tables"] == json!([])));

    for gone in [1, 2] {
        let (mut seat, _) = Socket::at(&room.people[gone], &game.id);
        let (mut hall, _) = room.follow(gone);
        room.remove(0, gone).ok();
        for socket in [&mut seat, &mut hall] {
            assert_eq!(socket.until("error")["code"], "not_found");
        }
        game.ask(0, "chat", json!({"text": "they have gone"})).ok();
        assert_shut_out(&room.people[gone], &room, &game);
        assert_eq!((seat.drain(), hall.drain()), (vec![], vec![]));
        assert!(
            !room.people[gone]
                .get("/api/users/me/export")
                .text
                .contains("Secretive")
        );
    }
    assert_eq!(game.players("bot"), json!([false, true, true]));
    assert_eq!(room.get(0, "/scores").ok()["totalItems"], 2);

    let (nobody, round) = (server.anonymous(), string(&game.rounds()[0]));
    nobody
        .get(&format!("{TABLES}/{}", game.id))
        .is("404 not_found no_such_table");
    nobody
        .record(&json!(round))
        .is("404 not_found no_such_round");
    for page in [
        format!("t/{}", game.id),
        format!("replay/{round}"),
        format!("r/{}", room.id),
        format!("r/{}/scores", room.id),
    ] {
        let html = nobody.get(&format!("/{page}")).text;
        assert!(
            !["Secretive", "Hidden", "陈家"]
                .iter()
                .any(|word| html.contains(word)),
            "{page}"
        );
        nobody
            .get(&format!("/api/oembed?url={}/{page}", server.url))
            .is("404 not_found");
    }
}

#[test]
fn a_seat_goes_even_if_its_table_never_heard_of_the_removal() {
    let mut server = Server::start();
    let room = Room::named(&server, &["A", "B"]);
    let game = room.game(&[0, 1], json!({}));
    server.kill();
    server.sql(&format!(
        "DELETE FROM room_members WHERE user_id = '{}'",
        room.people[1].id_text()
    ));
    server.run();
    assert_eq!(game.players("bot"), json!([false, true, true]));
}
