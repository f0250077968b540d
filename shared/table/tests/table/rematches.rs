//! Nobody is put in a game that they have not asked for, or are no longer there for.

use paizhuo_protocol::TableStatus;
use paizhuo_table::Request;
use serde_json::json;

use crate::rig::{Rig, refusal};

const BOTH: [&str; 2] = ["a", "b"];

/// After its one round.
fn finished(rated: bool) -> Rig {
    let found = if rated { Rig::matched } else { Rig::open };
    let mut rig = found(1, &BOTH, json!({"house_rules": {"seats": 2}})).begun(&BOTH);
    rig.play_out();
    rig
}

fn ask_for_rematch(rig: &mut Rig, name: &str) {
    rig.ask(name, Request::Rematch).unwrap();
    rig.ready(name).unwrap();
}

#[test]
fn a_request_is_withdrawn_by_going_away_and_a_rated_one_by_waiting_too_long() {
    type Meanwhile = fn(&mut Rig);
    let going: Meanwhile = |rig| rig.disconnect("b", false);
    let cases: [(bool, Meanwhile, usize); 6] = [
        (true, |rig| rig.pass(59.0), 2),
        (true, |rig| rig.pass(60.0), 1),
        (true, going, 1),
        (true, |rig| rig.restart(1.0), 1),
        (false, |rig| rig.pass(200.0), 2),
        (false, going, 1),
    ];
    for (place, (rated, meanwhile, rounds)) in cases.into_iter().enumerate() {
        let mut rig = finished(rated);
        ask_for_rematch(&mut rig, "b");
        meanwhile(&mut rig);
        rig.connect("a").unwrap();
        ask_for_rematch(&mut rig, "a");
        assert_eq!(rig.store.rounds.len(), rounds, "case {place}");
    }
}

#[test]
fn a_rematch_is_never_against_a_bot_that_took_a_leaver_s_place() {
    let mut friends = finished(false);
    friends.ask("b", Request::Leave).unwrap();
    ask_for_rematch(&mut friends, "a");
    assert_eq!(
        (friends.shown().players.len(), friends.store.rounds.len()),
        (1, 1)
    );

    for asked_first in [false, true] {
        let mut rig = finished(true);
        if asked_first {
            ask_for_rematch(&mut rig, "a");
        }
        rig.ask("b", Request::Leave).unwrap();
        assert_eq!(refusal(rig.ask("a", Request::Rematch)), "opponent_left");
        assert_eq!(
            (rig.shown().status, rig.store.rounds.len()),
            (TableStatus::Finished, 1)
        );
    }
}

#[test]
fn a_rated_table_allows_no_autoplay_and_says_when_leaving_begins_to_cost() {
    let settings = json!({"house_rules": {"seats": 2, "barrier": true}});
    let mut rig = Rig::matched(1, &BOTH, settings.clone()).begun(&BOTH);
    assert_eq!(
        refusal(rig.ask("a", Request::Autoplay(true))),
        "matched_table"
    );
    for name in BOTH {
        assert!(rig.shown().matched.as_ref().unwrap().preparing);
        rig.answer(name).unwrap();
    }
    assert!(!rig.shown().matched.as_ref().unwrap().preparing);
    let mut with_bot = Rig::matched(1, &["a"], settings).begun(&["a"]);
    with_bot.ask("a", Request::Autoplay(true)).unwrap();
}
