//! Turn clocks, pauses and the loading barrier.

use paizhuo_engine::{Actor, Seat};
use paizhuo_table::{Input, Request};
use serde_json::json;

use crate::rig::{Rig, refusal};

#[test]
fn everyone_sees_one_deadline_downtime_costs_none_of_it_and_a_lone_person_has_none() {
    let mut rig = Rig::playing(&["a", "b"], json!({}));
    let deadlines = ["a", "b", "watcher"].map(|name| rig.state(name).deadline);
    assert_eq!(deadlines, [Some(20_000); 3]);
    rig.pass(19.0);
    rig.restart(81.0);
    assert_eq!(rig.state("a").deadline, Some(120_000));
    rig.ask("b", Request::Leave).unwrap();
    assert_eq!(rig.state("a").deadline, None);
}

#[test]
fn a_pause_stops_clocks_bots_and_play_and_outlasts_a_restart() {
    let mut rig = Rig::open(1, &["a", "b"], json!({}));
    assert_eq!(refusal(rig.ask("a", Request::Pause(true))), "not_playing");
    rig.all_ready();
    assert_eq!(refusal(rig.ask("c", Request::Pause(true))), "not_seated");
    rig.ask("b", Request::Pause(true)).unwrap();
    rig.ask("a", Request::Autoplay(true)).unwrap();
    rig.restart(1.0);
    rig.pass(100.0);
    assert_eq!(refusal(rig.answer("a")), "paused");
    assert_eq!(rig.shown().paused_by, Some(Seat(1)));
    assert_eq!((rig.log().len(), rig.state("a").deadline), (1, None));
    rig.ask("a", Request::Pause(false)).unwrap();
    rig.pass(1.0);
    assert_eq!(rig.log()[1].by, Actor::Bot);
}

#[test]
fn a_bot_covers_for_a_seat_that_has_not_loaded_until_its_player_is_there() {
    let mut rig = Rig::playing(&["a", "b"], json!({"house_rules": {"barrier": true}}));
    rig.pass(15.0);
    assert_eq!(rig.each(|it| it.stand_in && it.online), [true, true]);
    rig.restart(0.0);
    assert_eq!(rig.each(|it| it.stand_in), [true, true]);
    for name in ["a", "b"] {
        rig.connect(name).unwrap();
    }
    let late = json!({"action_type": "loaded", "step": 1});
    assert_eq!(refusal(rig.act("a", late)), "stale_step");
    assert_eq!(rig.each(|it| it.stand_in), [false, true]);
    rig.answer("a").unwrap();
    rig.pass(1.0);
    rig.send(Input::Progress("b".into(), 100)).unwrap();
    rig.play_out();
    assert_eq!(rig.actors(1), [Actor::Timeout, Actor::Bot, Actor::Player]);
}
