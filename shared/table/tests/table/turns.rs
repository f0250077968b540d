//! Acting out of turn, and the time bank.

use paizhuo_engine::{Actor, Seat};
use paizhuo_protocol::{ErrorCode, TimeBank};
use paizhuo_table::Request;
use serde_json::json;

use crate::rig::{Fate, Rig};

#[test]
fn an_aside_needs_no_turn_and_leaves_the_step_and_its_clock_alone() {
    let mut rig = Rig::playing(&["a", "b"], json!({}));
    let before = rig.state("b");
    assert_eq!(
        (before.legal.len(), &*before.asides[0].action_type),
        (0, "show")
    );
    rig.pass(5.0);
    rig.answer_aside("b", before.step.0).unwrap();
    let after = rig.state("b");
    assert_eq!((after.step, after.deadline), (before.step, before.deadline));
    assert!(after.asides.is_empty() && !rig.state("a").legal.is_empty());
    assert_eq!(
        rig.answer_aside("b", after.step.0),
        Err(ErrorCode::NotYourTurn)
    );
}

#[test]
fn an_aside_may_cross_another_s_move_but_not_a_deal_or_a_pause() {
    let mut rig = Rig::playing(&["a", "b"], json!({"rounds": 2}));
    let first = rig.state("b").step.0;
    rig.answer("a").unwrap();
    rig.answer_aside("b", first).unwrap();
    rig.ask("b", Request::Pause(true)).unwrap();
    assert_eq!(rig.answer_aside("a", first), Err(ErrorCode::Paused));
    rig.ask("b", Request::Pause(false)).unwrap();
    rig.play_out();
    rig.all_ready();
    assert_eq!(rig.answer_aside("a", first), Err(ErrorCode::StaleStep));
}

impl Rig {
    fn answer_aside(&mut self, name: &str, step: u32) -> Result<(), ErrorCode> {
        let request = json!({"action_type": "show", "step": step});
        self.act(name, request).map_err(|error| error.code)
    }

    fn bank(&mut self) -> (Vec<u32>, Option<Seat>) {
        let TimeBank { left, drawing } = self.state("b").bank.unwrap();
        (left, drawing)
    }

    /// Everyone answers at once until it is seat 0's turn again.
    fn come_round(&mut self) {
        for name in ["b", "b", "a"] {
            self.answer(name).unwrap();
            if self.round().owing().count() == 0 {
                self.pass(3.0);
            }
        }
    }
}

fn banked() -> Rig {
    Rig::playing(
        &["a", "b"],
        json!({"rounds": 2, "house_rules": {"bank": 12}}),
    )
}

#[test]
fn a_slow_turn_draws_on_the_bank_and_only_what_it_used_is_gone() {
    let mut rig = banked();
    rig.pass(19.0);
    assert_eq!(rig.bank(), (vec![12_000, 12_000], None));
    rig.pass(6.0);
    assert_eq!(rig.bank(), (vec![12_000, 12_000], Some(Seat(0))));
    assert_eq!(rig.state("b").deadline, Some(32_000));
    rig.answer("a").unwrap();
    rig.come_round();
    assert_eq!(rig.bank(), (vec![7_000, 12_000], None));

    let moves = rig.log().len();
    rig.pass(26.9);
    assert_eq!(rig.log().len(), moves);
    rig.pass(0.1);
    assert_eq!(rig.log()[moves].by, Actor::Timeout);
    rig.play_out();
    rig.all_ready();
    assert_eq!(rig.bank(), (vec![12_000, 12_000], None));
}

#[test]
fn a_freeze_or_a_lost_commit_costs_the_bank_nothing_and_a_pause_stops_it() {
    let mut rig = banked();
    rig.pass(25.0);
    rig.freeze(60.0);
    assert_eq!(rig.bank(), (vec![12_000, 12_000], None));

    rig.pass(25.0);
    rig.fate = Fate::Lost;
    rig.answer("a").unwrap_err();
    rig.fate = Fate::Stored;
    rig.pass(1.0);
    assert_eq!(rig.bank(), (vec![12_000, 12_000], None));

    rig.pass(24.0);
    rig.ask("b", Request::Pause(true)).unwrap();
    rig.pass(100.0);
    rig.ask("b", Request::Pause(false)).unwrap();
    assert_eq!(rig.bank(), (vec![8_000, 12_000], None));
}
