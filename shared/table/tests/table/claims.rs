//! "That's me" at a private table.

use paizhuo_engine::Seat;
use paizhuo_table::Request;
use serde_json::json;

use crate::rig::{Rig, read, refusal};

fn table(private: bool) -> Rig {
    Rig::playing(
        &["a", "b", "c"],
        json!({"is_private": private, "rounds": 0, "house_rules": {"seats": 3}}),
    )
}

fn claim(whose: &str) -> Request {
    Request::Claim(whose.into())
}

fn answer(claimant: &str, confirm: bool) -> Request {
    Request::AnswerClaim(read(json!({"claimant": claimant, "confirm": confirm})))
}

#[test]
fn a_seat_goes_to_its_claimant_in_mid_round_once_the_owner_confirms_and_can_be_taken_back() {
    let mut rig = table(true);
    let hand = rig.state("b").view;
    assert_eq!(refusal(rig.ask("x", claim("b"))), "still_online");
    rig.disconnect("b", false);
    assert_eq!(refusal(rig.ask("c", claim("b"))), "seated_together");
    rig.connect("x").unwrap();
    rig.ask("x", claim("b")).unwrap();
    assert_eq!(rig.state("x").seat, None);
    for other in ["x", "c", "y"] {
        assert_eq!(refusal(rig.ask(other, answer("x", true))), "cannot_confirm");
    }

    rig.ask("a", answer("x", true)).unwrap();
    assert_eq!(
        (rig.state("x").seat, rig.state("b").seat),
        (Some(Seat(1)), None)
    );
    assert_eq!(rig.state("x").view, hand);
    rig.restart(1.0);
    assert_eq!(refusal(rig.ask("y", Request::TakeBack)), "no_such_claim");
    rig.play_out();
    let total = rig.each(|it| it.score)[1];
    rig.ask("b", Request::TakeBack).unwrap();
    assert_eq!(
        (rig.people(), rig.each(|it| it.score)[1]),
        (vec!["a".into(), "b".into(), "c".into()], total)
    );
    assert_eq!(rig.shown().claims, []);
}

#[test]
fn the_owner_s_seat_is_confirmed_by_another_player_unless_the_owner_has_come_back() {
    let mut rig = table(true);
    rig.disconnect("a", false);
    rig.ask("x", claim("a")).unwrap();
    rig.connect("a").unwrap();
    assert_eq!(refusal(rig.ask("c", answer("x", true))), "still_online");
    rig.ask("a", answer("x", false)).unwrap();
    assert_eq!(refusal(rig.ask("c", answer("x", true))), "no_such_claim");

    rig.disconnect("a", false);
    rig.ask("x", claim("a")).unwrap();
    rig.ask("c", answer("x", true)).unwrap();
    assert_eq!(rig.shown().owner.as_str(), "x");
}

#[test]
fn a_seat_at_a_public_table_cannot_be_claimed_and_claims_do_not_pile_up() {
    let mut public = table(false);
    public.disconnect("b", false);
    assert_eq!(refusal(public.ask("x", claim("b"))), "not_private");

    let mut rig = table(true);
    rig.disconnect("b", false);
    for number in 0..20 {
        rig.ask(&format!("x{number}"), claim("b")).unwrap();
    }
    assert_eq!(rig.shown().claims.len(), 8);
}
