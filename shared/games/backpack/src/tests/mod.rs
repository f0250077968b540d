//! Duels in arranged positions.

mod battle;
mod bots;
mod configs;
mod knowledge;
mod layouts;
mod skills;

pub(super) use knowledge::{may_know, sample_loadouts};
use paizhuo_engine::{ActError, Actor, Opening, Round, Rules, Setup, View};
use serde_json::{Value, json};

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
    Backpack::config(&Json::of(json)).unwrap()
}

fn loadout(master: &str, pieces: [&str; 5]) -> Loadout {
    Loadout {
        master: Some(master.into()),
        pieces: pieces.map(Pick::from).into(),
    }
}

/// `"c2"` is the third column of the second row.
fn cell(name: &str) -> Cell {
    Cell::new(
        name.as_bytes()[0] - b'a',
        name[1..].parse::<u8>().unwrap() - 1,
    )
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

struct Table {
    json: Value,
    rules: std::sync::Arc<dyn Rules>,
    opening: Opening,
    round: Round,
}

impl Table {
    fn placing(json: Value, loadouts: [Loadout; 2], seed: u64) -> Self {
        let rules = engine::load::<Backpack>(&Json::of(&json)).unwrap();
        let setup = Setup {
            loadouts: loadouts.each_ref().map(Json::of).into(),
            ..Setup::first(2)
        };
        let rule = super::rules()[0].unnumbered();
        let opening = Opening::drawn(rule, &*rules, setup, &mut Rng::from_number(seed));
        let (round, _) = Round::start(&*rules, &opening).unwrap();
        Self {
            json,
            rules,
            opening,
            round,
        }
    }

    /// Packs both backpacks from the top left, and returns the events of the second placement.
    fn place(&mut self) -> Vec<Event> {
        let [_, second] = [ME, FOE].map(|seat| {
            let pieces =
                config::layout::packed(&config(&self.json), &self.side(seat).loadout).unwrap();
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
        table.arrange(|public| {
            for side in &mut public.sides {
                (side.loadout.master, side.energy, side.readings) = (None, 0, Vec::new());
            }
        });
        table.give_turn(ME, 6);
        table
    }

    fn give_turn(&mut self, seat: Seat, energy: u8) {
        let config = config(&self.json);
        self.arrange(|public| {
            public.fold(&config, &Event::TurnBegan { seat, shots: 1 });
            public.sides[seat.index()].energy = energy;
        });
    }

    fn arrange(&mut self, change: impl FnOnce(&mut Public)) {
        let (mut snapshot, mut public) = (
            self.round.snapshot().parse::<Value>().unwrap(),
            self.public(),
        );
        change(&mut public);
        snapshot["state"]["public"] = json!(public);
        self.round = Round::restore(&*self.rules, &self.opening, &Json::of(&snapshot)).unwrap();
    }

    fn public(&self) -> Public {
        self.round.view(None).parse().unwrap()
    }

    fn side(&self, seat: Seat) -> Side {
        self.public().side(seat).clone()
    }

    fn view(&self, seat: Seat) -> View<Backpack> {
        View::from_json(
            config(&self.json).into(),
            Some(seat),
            &self.round.view(Some(seat)),
        )
        .unwrap()
    }

    fn turn(&self) -> Turn {
        self.public().turn().unwrap()
    }

    fn mark(&self, owner: Seat, name: &str) -> Mark {
        Chart::new(&config(&self.json), &self.side(owner)).mark(cell(name))
    }

    /// The events that a spectator is sent.
    fn act(&mut self, seat: Seat, action: Action) -> Vec<Event> {
        let action = engine::Action::encode(&action);
        let entry = self.round.act(seat, &action, Actor::Player, None).unwrap();
        entry
            .events_for(None)
            .map(|it| it.parse().unwrap())
            .collect()
    }

    fn time_out(&mut self, seat: Seat, seed: u64) -> Vec<Event> {
        let action = self
            .round
            .viewer(Some(seat))
            .timeout(&mut Rng::from_number(seed));
        self.act(seat, action.unwrap().decode().unwrap())
    }

    #[track_caller]
    fn refuses(&mut self, seat: Seat, action: Action, refusal: Refusal) {
        let action = engine::Action::encode(&action);
        match self.round.act(seat, &action, Actor::Player, None) {
            Err(ActError::Illegal(given)) => assert_eq!(json!(given.reason), json!(refusal)),
            other => panic!("{other:?}"),
        }
    }
}

fn hit(owner: Seat, name: &str) -> Event {
    Event::Hit {
        owner,
        cell: cell(name),
    }
}

fn missed(owner: Seat, name: &str) -> Event {
    Event::Missed {
        owner,
        cell: cell(name),
    }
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
