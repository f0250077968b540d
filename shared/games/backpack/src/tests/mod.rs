//! Duels in arranged positions.

mod battle;
mod bots;
mod configs;
mod knowledge;
mod layouts;
mod skills;

pub(super) use knowledge::{may_know, sample_loadouts};
use paizhuo_engine::Play;
use paizhuo_engine::testing::{self, changed};
use serde_json::{Value, json};

use super::config::layout::packed;
use super::*;

const ME: Seat = Seat(0);
const FOE: Seat = Seat(1);

const BLADES: [&str; 5] = ["dagger", "torch", "boomerang", "spear", "bomb"];
const TOOLS: [&str; 5] = ["dagger", "shield", "compass", "boots", "spyglass"];

fn standard() -> Value {
    rules()[0].config_json.parse().unwrap()
}

fn classic() -> Value {
    rules()[1].config_json.parse().unwrap()
}

fn config(json: &Value) -> Config {
    testing::config::<Backpack>(json)
}

fn loadout(master: &str, pieces: [&str; 5]) -> Loadout {
    Loadout {
        master: Some(master.into()),
        pieces: pieces.map(Pick::from).into(),
    }
}

/// `"c2"` is the third column of the second row.
fn cell(name: &str) -> Cell {
    Cell::new(name.as_bytes()[0] - b'a', name.as_bytes()[1] - b'1')
}

fn cells(names: &str) -> Cells {
    names.split_whitespace().map(cell).collect()
}

fn at(piece: &str, corner: &str, rotation: u8) -> Placement {
    let Cell { col, row } = cell(corner);
    Placement {
        piece: piece.into(),
        col,
        row,
        rotation,
    }
}

fn attack(name: &str) -> Action {
    Action::attack(cell(name))
}

fn cast(piece: &str, aim: &str, rotation: u8) -> Action {
    Action::Cast(Cast::aimed(&piece.into(), cell(aim), rotation))
}

fn moving(to: Placement) -> Action {
    Action::Cast(Cast::moving(&"boots".into(), to))
}

struct Table {
    round: Play<Backpack>,
}

impl Table {
    fn placing(json: Value, loadouts: [Loadout; 2], seed: u8) -> Self {
        let round = Play::dealt(config(&json), &loadouts, seed);
        Self { round }
    }

    /// Packs both backpacks from the top left, and returns the events of the second placement.
    fn place(&mut self) -> Vec<Event> {
        let [_, second] = [ME, FOE].map(|seat| {
            let pieces = packed(&self.round.config, &self.side(seat).loadout).unwrap();
            self.act(seat, Action::Place { pieces })
        });
        second
    }

    /// My turn, with full energy and no master, against these pieces and no energy:
    ///
    /// ```text
    ///   a b c d e f g h
    /// 1 B B S S S S b .     bomb, spear, boomerang
    /// 2 B B t t t . b b     torch
    /// 3 d d . . . . . .     dagger
    /// ```
    fn battle(mine: [&str; 5]) -> Self {
        let mut table = Self::placing(standard(), [mine, BLADES].map(|it| loadout("scout", it)), 1);
        table.place();
        for side in &mut table.round.state.public.sides {
            (side.loadout.master, side.energy, side.readings) = (None, 0, Vec::new());
        }
        table.give_turn(ME, 6);
        table
    }

    fn give_turn(&mut self, seat: Seat, energy: u8) {
        let began = Event::TurnBegan { seat, shots: 1 };
        self.round.state.public.fold(&self.round.config, &began);
        self.side_mut(seat).energy = energy;
    }

    fn side(&self, seat: Seat) -> &Side {
        self.round.state.public.side(seat)
    }

    fn side_mut(&mut self, seat: Seat) -> &mut Side {
        &mut self.round.state.public.sides[seat.index()]
    }

    fn layout(&self, seat: Seat) -> Vec<Placement> {
        self.round.state.private[seat.index()].layout.clone()
    }

    fn turn(&self) -> Turn {
        self.round.state.public.turn().unwrap()
    }

    fn mark(&self, owner: Seat, name: &str) -> Mark {
        Chart::new(&self.round.config, self.side(owner)).mark(cell(name))
    }

    fn act(&mut self, seat: Seat, action: Action) -> Vec<Event> {
        self.round.watch(seat, &action)
    }

    fn time_out(&mut self, seat: Seat, seed: u64) -> Vec<Event> {
        self.act(seat, self.round.timeout(seat, seed))
    }

    #[track_caller]
    fn refuses(&self, seat: Seat, action: Action, refusal: Refusal) {
        assert_eq!(self.round.refusal(seat, &action), Some(refusal));
    }
}

fn hit(owner: Seat, name: &str) -> Event {
    let cell = cell(name);
    Event::Hit { owner, cell }
}

fn missed(owner: Seat, name: &str) -> Event {
    let cell = cell(name);
    Event::Missed { owner, cell }
}

fn gained(seat: Seat, amount: u8, source: Source) -> Event {
    Event::EnergyGained {
        seat,
        amount,
        source,
    }
}

#[test]
fn every_built_in_rule_conforms() {
    paizhuo_engine::conformance::assert_conforms::<crate::Backpack>(&crate::rules());
}
