//! "That's me" in a room.

use serde_json::{Value, json};

use super::Room;
use crate::harness::{Answer, Server, Socket, each, items, wait_until};

fn claim(room: &Room, who: usize, whose: usize) -> Answer {
    room.post(who, "/claim", json!({"user_id": room.people[whose].id}))
}

fn confirm(room: &Room, who: usize, claimant: usize) -> Answer {
    room.post(
        who,
        "/answer-claim",
        json!({"claimant": room.people[claimant].id, "confirm": true}),
    )
}

fn points(room: &Room, whose: usize) -> Value {
    let lines = room.get(0, "/scores").ok()["items"].take();
    let line = items(&lines)
        .iter()
        .find(|it| it["user_id"] == room.people[whose].id);
    line.map(|it| it["points"].clone()).unwrap_or_default()
}

#[test]
fn a_claimant_gets_the_seat_and_the_line_and_nothing_else_and_the_old_device_can_take_them_back() {
    let mut server = Server::start();
    let room = Room::of(vec![
        server.named("Keeper"),
        server.account("grandma"),
        server.named("Cousin"),
        server.guest(),
    ]);
    let (old, new) = (&room.people[1], &room.people[3]);
    room.enter(None, &[-9, 9]).ok();
    let (game, elsewhere) = (
        room.game(&[0, 1, 2], json!({})),
        old.open(json!({"password": "sesame"})),
    );
    let hand = old.state(&game.id)["view"].take();
    let socket = Socket::welcomed(old);
    claim(&room, 3, 1).is("403 forbidden still_online");
    drop(socket);
    wait_until("her to be offline", || {
        room.members(0, "online")[1] == false
    });
    claim(&room, 2, 1).is("403 forbidden seated_together");
    new.ask(&game.id, "claim", json!({"user_id": old.id})).ok();
    for other in [2, 3] {
        confirm(&room, other, 3).is("403 forbidden cannot_confirm");
    }
    assert_eq!(new.state(&game.id)["seat"], Value::Null);

    let (mut cousin, _) = room.follow(2);
    confirm(&room, 0, 3).ok();
    cousin
        .find(|news| news["chat"][0]["kind"] == "confirmed" && news["chat"][0]["about"] == new.id);
    server.restart();
    assert_eq!(
        (new.state(&game.id)["view"].take(), points(&room, 3)),
        (hand, json!(9))
    );
    assert_eq!(new.ids("/api/users/me/tables"), json!([game.id]));
    assert_eq!(new.me().ok()["guest"], true);
    assert_eq!(old.state(&elsewhere)["seat"], 0);
    room.get(1, "").is("404 not_found place_moved");
    old.get(&format!("/api/game/state/{}", game.id))
        .is("404 not_found place_moved");

    for player in [&room.people[0], new, &room.people[2]] {
        player.ask(&game.id, "autoplay", json!({"on": true})).ok();
    }
    let won = game.record_at_end()["outcome"]["scores"][1]
        .as_i64()
        .unwrap();
    room.post(2, "/take-back", json!({}))
        .is("404 not_found no_such_claim");
    assert_eq!(
        old.tell(&game.id, "take-back")["players"][1]["user_id"],
        old.id
    );
    assert_eq!(
        (points(&room, 1), points(&room, 3)),
        (json!(9 + won), Value::Null)
    );
    room.get(3, "").is("404 not_found no_such_room");
    assert_eq!(
        each(&room.get(0, "/chat").ok(), "kind"),
        json!(["confirmed", "took_back"])
    );
}

#[test]
fn taking_back_leaves_a_claimant_their_own_points_and_follows_the_place_to_a_third_device() {
    let server = Server::start();
    let room = Room::named(&server, &["Keeper", "Grandma", "Cousin", "Third"]);
    room.enter(None, &[-10, 7, 3]).ok();
    claim(&room, 2, 1).ok();
    confirm(&room, 0, 2).ok();
    assert_eq!(points(&room, 2), 10);
    room.post(1, "/take-back", json!({})).ok();
    assert_eq!((points(&room, 1), points(&room, 2)), (json!(7), json!(3)));

    for (claimant, whose) in [(2, 1), (3, 2)] {
        claim(&room, claimant, whose).ok();
        confirm(&room, 0, claimant).ok();
    }
    room.post(1, "/take-back", json!({})).ok();
    assert_eq!((points(&room, 1), points(&room, 3)), (json!(7), json!(3)));
}

#[test]
fn only_a_keeper_s_word_passes_on_a_keeper_s_role_and_a_removal_covers_the_old_device() {
    let server = Server::start();
    let room = Room::named(&server, &["Keeper", "Owner", "Claimant", "Next"]);
    room.game(&[1, 0], json!({}));
    claim(&room, 2, 0).ok();
    confirm(&room, 1, 2).ok();
    assert_eq!(
        room.members(0, "keeper"),
        json!([true, false, false, false])
    );

    room.people[0]
        .patch(&room.member(1), json!({"keeper": true}))
        .ok();
    claim(&room, 3, 1).ok();
    confirm(&room, 0, 3).ok();
    assert_eq!(room.members(0, "keeper"), json!([true, true, false]));
    room.remove(0, 3).ok();
    room.post(1, "/take-back", json!({}))
        .is("404 not_found no_such_room");
    room.join(&room.people[1]).is("404 not_found no_such_room");
}

#[test]
fn a_double_who_is_turned_down_leaves_and_one_who_is_confirmed_has_the_member_s_place_in_order() {
    let server = Server::start();
    let room = Room::named(&server, &["Keeper", "Mei", "Bo", "Mei", "Lan", "Mei"]);
    for (claimant, by) in [(3, 3), (4, 0)] {
        claim(&room, claimant, 1).ok();
        let refusal = json!({"claimant": room.people[claimant].id, "confirm": false});
        room.post(by, "/answer-claim", refusal).ok();
    }
    claim(&room, 5, 1).ok();
    confirm(&room, 0, 5).ok();
    let left = [0, 5, 2, 4].map(|who| &room.people[who].id);
    assert_eq!(room.members(0, "user_id"), json!(left));
    room.join(&room.people[3]).ok();
}
