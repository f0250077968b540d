//! Claim windows: their length tells nothing, and nobody need be rushed.

use paizhuo_engine::Seat;
use paizhuo_protocol::FromServer;
use paizhuo_table::{Request, SocketId};
use serde_json::{Value, json};

use crate::rig::{FOUR, Rig, read, refusal};

/// Seat a has just played, which opens a window. Seat b is always asked, and c if it has a `claim`.
fn window(claim: bool, settings: Value) -> Rig {
    let staged = (0..).find_map(|seed| {
        let mut rig = Rig::open(seed, &FOUR, settings.clone()).begun(&FOUR);
        rig.connect("watcher").unwrap();
        rig.answer("a").unwrap();
        let asked = Seat::all(2 + u8::from(claim)).skip(1);
        rig.round().owing().eq(asked).then_some(rig)
    });
    staged.unwrap()
}

const WATCHER: SocketId = SocketId(4);

impl Rig {
    fn wait(&mut self, name: &str, body: Value) -> String {
        refusal(self.ask(name, Request::Wait(read(body))))
    }

    /// The milliseconds until the open step closes, to a tenth of a second and at most a minute.
    fn lasts(&mut self) -> u64 {
        let (step, start) = (self.round().step(), self.now.time);
        while self.round().step() == step && self.now.time < start + 60_000 {
            self.pass(0.1);
        }
        self.now.time - start
    }
}

#[test]
fn a_window_looks_the_same_with_a_silent_claimant_as_without() {
    for (settings, length) in [
        (json!({}), 3000),
        (json!({"turn_seconds": 0}), 3000),
        (json!({"pace": "strict"}), 8000),
    ] {
        for claim in [false, true] {
            let mut rig = window(claim, settings.clone());
            rig.heard(WATCHER);
            rig.answer("b").unwrap();
            assert_eq!(rig.lasts(), length, "{settings} {claim}");
            assert_eq!(rig.heard(WATCHER).len(), 1, "the close, and nothing more");
        }
    }
}

#[test]
fn the_beat_does_not_hurry_the_next_seat_and_a_claimant_learns_of_a_miss() {
    let mut rig = window(true, json!({"turn_seconds": 0}));
    assert_eq!(rig.lasts(), 60_000);
    rig.answer("b").unwrap();
    assert!(rig.state("a").window.is_none());
    let missed = |it: &FromServer| matches!(it, FromServer::Update(update) if update.missed);
    let told = [1, 2].map(|socket| rig.heard(SocketId(socket)).iter().any(missed));
    assert_eq!(told, [false, true]);
}

#[test]
fn any_seat_holds_a_window_in_public_until_it_goes_on() {
    let mut rig = window(true, json!({"turn_seconds": 0}));
    assert_eq!(rig.wait("watcher", json!({})), "not_seated");
    assert_eq!(rig.wait("a", json!({"step": 0})), "window_closed");
    rig.heard(WATCHER);
    assert_eq!(
        [rig.wait("a", json!({})), rig.wait("c", json!({}))],
        [""; 2]
    );
    rig.answer("b").unwrap();
    assert_eq!(rig.lasts(), 60_000);

    // A sealed answer ends its sender's hold, and looks just like going on with nothing to answer.
    rig.act("c", json!({"action_type": "claim"})).unwrap();
    let told = Vec::from_iter(rig.heard(WATCHER).iter().map(|it| json!(it)));
    let holders = Vec::from_iter(told.iter().map(|it| &it["window"]["held_by"]));
    assert_eq!(json!(holders), json!([[0], [0, 2], [0]]));
    assert_eq!(told[2], told[0]);
    rig.wait("a", json!({"on": false}));
    assert_eq!(rig.wait("a", json!({})), "window_closed");
}

#[test]
fn a_hold_ends_with_the_claim_clock() {
    let mut rig = window(false, json!({"turn_seconds": 5}));
    rig.wait("a", json!({}));
    rig.answer("b").unwrap();
    assert_eq!(rig.lasts(), 5000);
}

#[test]
fn always_wait_holds_only_the_windows_in_which_its_player_has_a_claim() {
    for (claim, length) in [(false, 3000), (true, 8000)] {
        let mut rig = window(claim, json!({}));
        rig.heard(WATCHER);
        for name in FOUR {
            rig.ask(name, Request::AlwaysWait(true)).unwrap();
        }
        assert!(rig.state("c").always_wait && rig.heard(WATCHER).is_empty());
        rig.answer("b").unwrap();
        assert_eq!(rig.lasts(), length);
    }
}

#[test]
fn after_a_restart_a_window_leaves_time_to_connect_again() {
    let mut rig = window(true, json!({}));
    rig.answer("b").unwrap();
    rig.restart(100.0);
    assert_eq!(rig.lasts(), 8000);
}
