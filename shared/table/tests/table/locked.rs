//! A table that a site opened: what it refuses, and what absence and leaving cost there.

use paizhuo_engine::{Actor, Ending, Lapse, Seat};
use paizhuo_protocol::TableStatus;
use paizhuo_table::Request;
use serde_json::{Value, json};

use crate::rig::{Rig, change, read, refusal};

const BOTH: [&str; 2] = ["a", "b"];
const THREE: [&str; 3] = ["a", "b", "c"];

/// For three rounds with no clock, to begin within an hour.
fn table(people: &[&str]) -> Rig {
    let settings = json!({"rounds": 3, "turn_seconds": 0, "house_rules": {"seats": people.len()}});
    Rig::locked(people, settings, json!({"forfeit_at": 3_600_000}))
}

/// The last result: how it ended, who was absent, and whether the table goes on.
fn result(rig: &Rig) -> Value {
    let end = rig.store.ends.last().unwrap();
    let absent = Seat::all(end.outcome.scores.len() as u8).map(|it| Lapse::of(&end.absent, it));
    assert_eq!(end.goes_on, rig.shown().status == TableStatus::Playing);
    json!([end.outcome.ending, Vec::from_iter(absent), end.goes_on])
}

#[test]
fn each_liberty_is_refused_unless_the_site_allows_that_one() {
    let requests = || {
        [
            ("remove", "a", Request::Remove(Seat(1))),
            (
                "settings",
                "a",
                Request::Configure(change(json!({"turn_seconds": 1}))),
            ),
            (
                "settings",
                "a",
                Request::Swap(read(json!({"seat": 0, "with": 1}))),
            ),
            ("autoplay", "b", Request::Autoplay(true)),
            ("pause", "b", Request::Pause(true)),
            ("rematch", "b", Request::Rematch),
            (
                "invite",
                "c",
                Request::Join {
                    pass: Default::default(),
                    seat: None,
                    program: false,
                },
            ),
            ("", "a", Request::ChangeRule("other".into(), None)),
            ("", "c", Request::Claim("b".into())),
        ]
    };
    for allowed in [
        "remove", "settings", "autoplay", "pause", "rematch", "invite", "hints",
    ] {
        for (needs, who, request) in requests() {
            let mut rig = Rig::locked(&BOTH, json!({}), json!({"allow": [allowed]}));
            if needs == "pause" {
                rig.all_ready();
            }
            let expected = if needs == allowed { "" } else { "locked_table" };
            assert_eq!(
                refusal(rig.ask(who, request)),
                expected,
                "{needs} with {allowed}"
            );
        }
    }
}

#[test]
fn whoever_has_not_come_by_the_time_forfeits_though_the_table_was_idle() {
    for (people, ready, expected) in [
        (
            &BOTH[..],
            &["a"][..],
            json!(["surrender", [null, "forfeited"], false]),
        ),
        (
            &BOTH,
            &[],
            json!(["void", ["forfeited", "forfeited"], false]),
        ),
        (
            &THREE,
            &[],
            json!(["void", ["forfeited", "forfeited", "forfeited"], false]),
        ),
    ] {
        let mut rig = table(people);
        ready.iter().for_each(|name| rig.ready(name).unwrap());
        rig.pass(3599.0);
        assert!(rig.store.rounds.is_empty() && rig.store.document.awake);
        rig.pass(1.0);
        assert_eq!(result(&rig), expected);
        assert_eq!(rig.store.ends[0].rated.len(), 2 * ready.len());
    }
}

#[test]
fn among_three_a_bot_plays_for_one_who_has_not_come_and_they_are_rated_last() {
    let mut rig = table(&THREE);
    for name in ["a", "c"] {
        rig.ready(name).unwrap();
    }
    rig.pass(3600.0);
    rig.play_out();
    assert_eq!(
        result(&rig),
        json!(["played", [null, "forfeited", null], true])
    );
    assert_eq!(rig.store.ends[0].rated[1].score, i64::MIN);
    assert_eq!(rig.each(|it| it.autoplay), [false; 3]);
}

#[test]
fn nobody_is_dealt_in_while_away_nor_loses_by_the_server_s_downtime() {
    let mut rig = table(&BOTH);
    rig.connect("a").unwrap();
    rig.ready("a").unwrap();
    rig.disconnect("a", false);
    rig.ready("b").unwrap();
    assert!(rig.store.rounds.is_empty());
    rig.restart(7200.0);
    rig.pass(20.0);
    assert!(rig.store.rounds.is_empty());
    rig.connect("a").unwrap();
    rig.pass(0.0);
    assert_eq!((rig.store.rounds.len(), rig.store.ends.len()), (1, 0));
}

#[test]
fn one_who_drops_out_has_no_stand_in_and_forfeits_at_the_time_that_was_shown() {
    let mut rig = table(&BOTH).begun(&BOTH);
    rig.disconnect("b", false);
    let shown = rig.shown().locked.as_ref().unwrap().forfeit.unwrap();
    assert_eq!((shown.seat, shown.at), (Seat(1), rig.now.time + 60_000));
    rig.pass(59.0);
    rig.connect("b").unwrap();
    rig.pass(59.0);
    assert!(rig.store.ends.is_empty() && !rig.actors(1).contains(&Actor::Bot));
    rig.disconnect("b", false);
    rig.pass(60.0);
    assert_eq!(
        result(&rig),
        json!(["surrender", [null, "forfeited"], false])
    );
}

#[test]
fn a_loser_cannot_keep_the_next_round_from_being_dealt() {
    let mut rig = table(&BOTH).begun(&BOTH);
    rig.play_out();
    rig.pass(100.0);
    rig.ready("b").unwrap();
    rig.pass(59.0);
    assert_eq!(rig.store.ends.len(), 1);
    rig.pass(1.0);
    assert_eq!(
        result(&rig),
        json!(["surrender", ["forfeited", null], false])
    );
}

#[test]
fn leaving_at_any_time_is_in_a_result() {
    type Stage = fn(&[&str]) -> Rig;
    let dealt: Stage = |people| table(people).begun(people);
    let between: Stage = |people| {
        let mut rig = table(people).begun(people);
        rig.play_out();
        rig
    };
    for stage in [table, dealt, between] {
        let mut rig = stage(&BOTH);
        rig.ask("a", Request::Leave).unwrap();
        assert_eq!(result(&rig), json!(["surrender", ["left", null], false]));
        assert_eq!(rig.store.ends.last().unwrap().outcome.winners, [Seat(1)]);
    }
    for stage in [table, between] {
        let mut rig = stage(&THREE);
        rig.ask("a", Request::Leave).unwrap();
        assert_eq!(result(&rig), json!(["void", ["left", null, null], false]));
    }
    let mut rig = dealt(&THREE);
    rig.ask("a", Request::Leave).unwrap();
    rig.play_out();
    let end = &rig.store.ends[0];
    assert_eq!(
        (end.outcome.ending, end.rated[0].score),
        (Ending::Played, i64::MIN)
    );
}

#[test]
fn after_an_outage_of_both_the_first_one_back_waits_the_whole_time() {
    let mut rig = table(&BOTH).begun(&BOTH);
    BOTH.iter().for_each(|name| rig.disconnect(name, false));
    rig.pass(200.0);
    rig.connect("a").unwrap();
    rig.pass(59.0);
    assert!(rig.store.ends.is_empty());
    rig.pass(1.0);
    assert_eq!(
        result(&rig),
        json!(["surrender", [null, "forfeited"], false])
    );
}

#[test]
fn the_last_person_has_a_clock_and_by_leaving_too_undoes_nothing() {
    let settings = json!({"rounds": 3, "house_rules": {"seats": 3}});
    let mut rig = Rig::locked(&THREE, settings, json!({})).begun(&THREE);
    for name in ["c", "b"] {
        rig.ask(name, Request::Leave).unwrap();
    }
    assert!(rig.state("a").deadline.is_some());
    rig.ask("a", Request::Leave).unwrap();
    rig.pass(120.0);
    assert_eq!(
        result(&rig),
        json!(["played", ["left", "left", "left"], false])
    );
    assert!(
        rig.store.ends[0]
            .rated
            .is_sorted_by(|one, next| one.score > next.score)
    );
}

#[test]
fn a_rated_table_that_nobody_else_came_to_deals_no_game_against_a_bot() {
    let terms = json!({"allow": ["invite"], "forfeit_at": 60_000});
    let mut rig = Rig::locked(&["a"], json!({}), terms);
    rig.ready("a").unwrap();
    rig.pass(60.0);
    assert_eq!(result(&rig), json!(["void", [null, null], false]));
}
