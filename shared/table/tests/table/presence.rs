//! Stand-ins and autoplay, and what absence costs at a table that quick match made.

use paizhuo_engine::{Actor, Ending, Seat};
use paizhuo_protocol::TableStatus;
use paizhuo_table::Request;
use serde_json::{Value, json};

use crate::rig::{Rig, change, read, refusal};

fn matched(people: &[&str], house_rules: Value) -> Rig {
    Rig::matched(1, people, json!({ "house_rules": house_rules })).begun(people)
}

#[test]
fn a_stand_in_plays_for_the_absent_between_rounds_too_and_gives_the_seat_back() {
    let mut rig = Rig::playing(&["a", "b"], json!({"rounds": 0, "turn_seconds": 0}));
    rig.disconnect("a", false);
    rig.pass(29.9);
    let presence = |rig: &Rig| rig.each(|it| (it.online, it.stand_in))[0];
    assert_eq!(presence(&rig), (false, false));
    rig.pass(0.1);
    assert_eq!(presence(&rig), (false, true));
    rig.play_out();
    assert_eq!(rig.actors(0), [Actor::Bot]);
    rig.ready("b").unwrap();
    rig.connect("a").unwrap();
    rig.pass(100.0);
    assert_eq!((rig.store.rounds.len(), rig.log().len()), (2, 1));
    assert_eq!(presence(&rig), (true, false));
}

#[test]
fn nobody_stands_in_where_the_table_waits_or_nobody_else_is_there_or_play_has_not_begun() {
    let waits = Rig::playing(&["a", "b"], json!({"absence": "wait", "turn_seconds": 0}));
    let mut deserted = Rig::playing(&["a", "b"], json!({"turn_seconds": 0}));
    deserted.disconnect("b", false);
    let mut unstarted = Rig::open(1, &["a", "b"], json!({}));
    unstarted.connect("a").unwrap();
    for mut rig in [waits, deserted, unstarted] {
        rig.disconnect("a", false);
        rig.pass(100.0);
        assert_eq!(rig.each(|it| (it.online, it.stand_in))[0], (false, false));
    }
}

#[test]
fn any_player_may_call_a_stand_in_in_mid_round_and_change_nothing_else() {
    let mut rig = Rig::playing(&["a", "b"], json!({"absence": "wait", "turn_seconds": 0}));
    rig.disconnect("a", false);
    rig.pass(100.0);
    let mut configure = |name, body| refusal(rig.ask(name, Request::Configure(change(body))));
    assert_eq!(configure("c", json!({"absence": "stand_in"})), "not_owner");
    let more = json!({"absence": "stand_in", "rounds": 3});
    assert_eq!(configure("b", more), "not_owner");
    assert_eq!(configure("b", json!({"absence": "stand_in"})), "");
    assert_eq!(rig.each(|it| it.stand_in), [true, false]);
}

#[test]
fn autoplay_plays_a_seat_until_it_is_switched_off_but_asks_for_no_round() {
    let mut rig = Rig::open(1, &["a"], json!({"rounds": 0}));
    rig.ask("a", Request::AddBots(read(json!({})))).unwrap();
    rig.ask("a", Request::Autoplay(true)).unwrap();
    rig.all_ready();
    rig.pass(100.0);
    assert_eq!((rig.store.rounds.len(), rig.shown().rounds_played), (1, 1));
    rig.ask("a", Request::Autoplay(false)).unwrap();
    rig.all_ready();
    rig.play_out();
    assert_eq!(rig.actors(0), [Actor::Player]);
}

#[test]
fn silence_before_play_dissolves_a_matched_table_and_the_other_keeps_their_place() {
    let duel = json!({"seats": 2, "barrier": true});
    let mut undealt = Rig::matched(1, &["a", "b"], json!({"house_rules": duel}));
    undealt.connect("a").unwrap();
    undealt.ready("a").unwrap();
    let mut dealt = matched(&["a", "b"], duel);
    dealt.disconnect("b", false);
    for mut rig in [undealt, dealt] {
        rig.pass(10.0);
        assert_eq!(rig.shown().status, TableStatus::Finished);
        assert_eq!(rig.shown().matched.clone().unwrap().missing, [Seat(1)]);
        assert_eq!(rig.requeued, [("a".into(), 7)]);
        assert!((rig.store.ends.iter()).all(|end| end.outcome.ending == Ending::Void));
    }
}

#[test]
fn in_a_rated_duel_absence_forfeits_at_a_time_that_is_shown_and_leaving_at_once() {
    let forfeit = |rig: &Rig| Some(rig.shown().matched.clone()?.forfeit?.at);
    for leaves in [false, true] {
        let mut rig = matched(&["a", "b"], json!({"seats": 2}));
        rig.disconnect("b", false);
        assert_eq!(forfeit(&rig), Some(30_000));
        rig.pass(29.0);
        if leaves {
            rig.connect("b").unwrap();
            assert_eq!(forfeit(&rig), None);
            rig.ask("b", Request::Leave).unwrap();
        } else {
            rig.pass(1.0);
        }
        let end = &rig.store.ends[0];
        assert_eq!(end.outcome.ending, Ending::Surrender);
        assert!(end.outcome.winners == [Seat(0)] && end.rated[0].score > end.rated[1].score);
    }
}

#[test]
fn a_bot_stands_in_at_a_rated_table_of_three() {
    let mut rig = matched(&["a", "b", "c"], json!({"seats": 3}));
    rig.disconnect("c", false);
    rig.pass(30.0);
    assert_eq!(rig.each(|it| it.stand_in), [false, false, true]);
    let matched = rig.shown().matched.clone().unwrap();
    assert_eq!((matched.rated, matched.forfeit), (true, None));
    rig.ask("c", Request::Leave).unwrap();
    assert!(rig.shown().matched.as_ref().unwrap().rated);
}
