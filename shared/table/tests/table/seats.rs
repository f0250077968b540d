//! Joining, leaving, bots and the owner's say over them.

use paizhuo_engine::{Json, Level, Seat};
use paizhuo_table::{Pass, Request};
use serde_json::{Value, json};

use crate::rig::{Rig, read, refusal};

fn bots(body: Value) -> Request {
    Request::AddBots(read(body))
}

fn join_at(seat: u8, program: bool) -> Request {
    let (pass, seat) = (Pass::default(), Some(Seat(seat)));
    Request::Join {
        pass,
        seat,
        program,
    }
}

#[test]
fn a_person_takes_the_seat_named_or_an_empty_one_or_else_a_bot_s() {
    let mut rig = Rig::open(1, &["a"], json!({}));
    for (name, request, refused) in [
        ("b", bots(json!({})), "not_owner"),
        ("a", bots(json!({"seat": 0})), "seat_taken"),
        ("a", bots(json!({"seat": 1, "level": "easy"})), ""),
        ("b", join_at(0, false), "seat_taken"),
        ("b", join_at(4, false), "bad_request"),
        ("b", join_at(3, true), ""),
        ("b", join_at(2, false), ""),
    ] {
        assert_eq!(refusal(rig.ask(name, request)), refused);
    }
    rig.join("c").unwrap();
    assert_eq!(rig.each(|it| it.bot), [false, true, false, true]);
    assert_eq!(
        rig.each(|it| it.level),
        [None, Some(Level::Easy), None, None]
    );
    rig.join("d").unwrap();
    assert_eq!(rig.people(), ["a", "d", "c", "b"]);
}

#[test]
fn the_owner_removes_a_player_before_the_start_and_the_deal_closes_the_gap() {
    let mut rig = Rig::open(1, &["a", "b"], json!({}));
    let socket = rig.connect("b").unwrap();
    for (name, request, refused) in [
        ("a", bots(json!({"seat": 3})), ""),
        ("b", Request::Remove(Seat(0)), "not_owner"),
        ("a", Request::Remove(Seat(0)), "bad_request"),
        ("a", Request::Remove(Seat(1)), ""),
        (
            "a",
            Request::Ready(read(json!({"loadout": 10})), None),
            "too_heavy",
        ),
        ("a", Request::Ready(read(json!({"loadout": 7})), None), ""),
        ("a", Request::Remove(Seat(1)), "round_in_play"),
    ] {
        assert_eq!(refusal(rig.ask(name, request)), refused);
    }
    assert_eq!(rig.clients[&socket].seat, None);
    assert_eq!(rig.each(|it| it.seat), [Seat(0), Seat(1)]);
    let setup = &rig.store.rounds[0].stored.opening.setup;
    assert_eq!(Json::of(&setup.loadouts).as_str(), "[7,1]");
}

#[test]
fn an_owner_who_leaves_in_mid_round_hands_the_table_on_and_the_seat_to_a_bot() {
    let mut rig = Rig::playing(&["a", "b"], json!({}));
    rig.ask("a", Request::Pause(true)).unwrap();
    rig.ask("a", Request::Leave).unwrap();
    assert_eq!(rig.shown().owner.as_str(), "b");
    assert_eq!(rig.each(|it| it.bot), [true, false]);
    assert_eq!(refusal(rig.ask("a", Request::Leave)), "not_seated");
    assert_eq!(rig.state("a").view, rig.state("stranger").view);
    rig.play_out();
}

fn swap(seat: u8, with: u8) -> Request {
    Request::Swap(read(json!({"seat": seat, "with": with})))
}

#[test]
fn anybody_moves_to_a_free_seat_and_only_the_owner_moves_others() {
    let mut rig = Rig::open(1, &["a", "b"], json!({}));
    rig.ask("a", bots(json!({"seat": 2}))).unwrap();
    rig.ready("a").unwrap();
    for (name, request, refused) in [
        ("b", swap(1, 0), "not_owner"),
        ("b", swap(2, 3), "not_owner"),
        ("c", swap(2, 3), "not_owner"),
        ("b", swap(1, 4), "bad_request"),
        ("b", swap(1, 2), ""),
        ("b", swap(3, 2), ""),
        ("a", swap(0, 3), ""),
    ] {
        assert_eq!(refusal(rig.ask(name, request)), refused);
    }
    let seats = rig.each(|it| (it.seat.0, it.nickname.clone(), it.ready));
    let expected = [(0, "B", false), (1, "", true), (3, "A", false)];
    assert_eq!(seats, expected.map(|it| (it.0, it.1.to_owned(), it.2)));
}

#[test]
fn totals_go_with_people_who_change_seats_between_rounds() {
    let mut rig = Rig::playing(
        &["a", "b"],
        json!({"rounds": 3, "house_rules": {"seats": 2}}),
    );
    assert_eq!(refusal(rig.ask("a", swap(0, 1))), "round_in_play");
    let round = json!({"round_id": rig.state("a").round_id});
    let surrender = json!({"action_type": "surrender", "action_data": round});
    rig.act("a", surrender).unwrap();
    let before = rig.each(|it| it.score);
    assert_ne!(before[0], before[1]);
    rig.ask("a", swap(0, 1)).unwrap();
    assert_eq!(rig.people(), ["b", "a"]);
    assert_eq!(rig.each(|it| it.score), [before[1], before[0]]);
}
