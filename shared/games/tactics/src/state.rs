//! The state of a battle, all of it public, and how each event changes it.

use paizhuo_engine::Seat;
use serde::{Deserialize, Serialize};

use super::{Cell, Config, Event, Id, SEATS, Slot, Squad, Verdict, opponent};

/// A place in [`Public::units`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct UnitId(pub u8);

/// A hero in battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Unit {
    pub id: UnitId,
    pub seat: Seat,
    pub hero: Id,
    pub cell: Cell,
    pub health: u8,
    pub charges: u8,
    /// How many cycles must begin before its skill is ready.
    pub rest: u8,
    /// In this cycle.
    pub acted: bool,
    pub rooted: bool,
    /// It has left the board. One with no health stays until the action that took it is over.
    pub out: bool,
    /// The health that it has taken from enemies.
    pub dealt: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Side {
    pub loaded: bool,
    pub points: u8,
    /// The cycles at whose end it held the shrine.
    pub shrines: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    #[default]
    Loading,
    /// Only between the events of one action.
    BetweenTurns,
    Battle(Turn),
    Over {
        winner: Option<Seat>,
        verdict: Verdict,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Turn {
    pub seat: Seat,
    pub stage: Stage,
}

/// How far an activation has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Any hero that has not acted may begin.
    Open,
    /// This one may now use an ability, or wait.
    Moved(UnitId),
    /// This one has used an ability, and may now move, or wait.
    Again(UnitId),
}

impl Stage {
    pub fn unit(self) -> Option<UnitId> {
        match self {
            Self::Open => None,
            Self::Moved(unit) | Self::Again(unit) => Some(unit),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Public {
    pub map: Id,
    pub units: Vec<Unit>,
    /// By seat.
    pub sides: [Side; SEATS as usize],
    /// Who opens the first cycle, and every second one after it.
    pub opener: Seat,
    /// From 1, or 0 before the battle.
    pub cycle: u8,
    /// How many have begun.
    pub turns: u32,
    pub phase: Phase,
}

impl Public {
    pub fn side(&self, seat: Seat) -> &Side {
        &self.sides[usize::from(seat.0 % SEATS)]
    }

    fn side_mut(&mut self, seat: Seat) -> &mut Side {
        &mut self.sides[usize::from(seat.0 % SEATS)]
    }

    pub fn turn(&self) -> Option<Turn> {
        match self.phase {
            Phase::Battle(turn) => Some(turn),
            _ => None,
        }
    }

    pub fn unit(&self, id: UnitId) -> Option<&Unit> {
        self.units.get(usize::from(id.0))
    }

    /// With those that are knocked out.
    pub fn squad(&self, seat: Seat) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(move |unit| unit.seat == seat)
    }

    pub fn standing(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(|unit| !unit.out)
    }

    pub fn at(&self, cell: Cell) -> Option<&Unit> {
        self.standing().find(|unit| unit.cell == cell)
    }

    pub fn health(&self, seat: Seat) -> u32 {
        self.squad(seat).map(|unit| u32::from(unit.health)).sum()
    }

    /// Who opens the present cycle.
    pub fn cycle_opener(&self) -> Seat {
        self.opener.after(self.cycle.saturating_sub(1), SEATS)
    }

    fn change(&mut self, id: UnitId, change: impl FnOnce(&mut Unit)) {
        if let Some(unit) = self.units.get_mut(usize::from(id.0)) {
            change(unit);
        }
    }

    fn reach(&mut self, stage: Stage) {
        if let Phase::Battle(turn) = &mut self.phase {
            turn.stage = stage;
        }
    }

    fn score(&mut self, seat: Seat, points: u8) {
        let side = self.side_mut(seat);
        side.points = side.points.saturating_add(points);
    }

    fn muster(&mut self, config: &Config, squads: &[Squad]) {
        self.units.clear();
        for (seat, squad) in Seat::all(SEATS).zip(squads) {
            let starts = config.terrain(self.map).starts(seat);
            for (&hero, cell) in squad.heroes.iter().zip(starts) {
                self.units.push(Unit {
                    id: UnitId(self.units.len() as u8),
                    seat,
                    hero,
                    cell,
                    health: config.hero(hero).map_or(1, |hero| hero.health),
                    charges: 0,
                    rest: 0,
                    acted: false,
                    rooted: false,
                    out: false,
                    dealt: 0,
                });
            }
        }
    }

    pub(super) fn fold(&mut self, config: &Config, event: &Event) {
        let numbers = &config.numbers;
        let charge = |unit: &mut Unit| {
            unit.charges = unit.charges.saturating_add(1).min(numbers.ultimate_cost);
        };
        match *event {
            Event::Mustered {
                map,
                ref squads,
                opener,
            } => {
                (self.map, self.opener) = (map, opener);
                self.muster(config, squads);
            }
            Event::Loaded { seat } => self.side_mut(seat).loaded = true,
            Event::CycleBegan { cycle } => {
                (self.cycle, self.phase) = (cycle, Phase::BetweenTurns);
                for unit in &mut self.units {
                    (unit.acted, unit.rest) = (false, unit.rest.saturating_sub(1));
                }
            }
            Event::TurnBegan { seat } => {
                let stage = Stage::Open;
                self.turns = self.turns.saturating_add(1);
                self.phase = Phase::Battle(Turn { seat, stage });
            }
            Event::Moved { unit, to, .. } => {
                self.change(unit, |unit| unit.cell = to);
                self.reach(Stage::Moved(unit));
            }
            Event::Used { unit, slot, .. } => {
                self.change(unit, |unit| match slot {
                    Slot::Attack => {}
                    Slot::Skill => unit.rest = numbers.skill_rest + 1,
                    Slot::Ultimate => unit.charges = 0,
                });
                self.reach(Stage::Moved(unit));
            }
            Event::Landed { unit, to } | Event::Pushed { unit, to } => {
                self.change(unit, |unit| unit.cell = to);
            }
            Event::Swapped { unit, other } => {
                if let (Some(&one), Some(&two)) = (self.unit(unit), self.unit(other)) {
                    self.change(unit, |unit| unit.cell = two.cell);
                    self.change(other, |other| other.cell = one.cell);
                }
            }
            Event::Hurt {
                unit, by, amount, ..
            } => {
                let (Some(&hurt), Some(&striker)) = (self.unit(unit), self.unit(by)) else {
                    return;
                };
                let lost = amount.min(hurt.health);
                self.change(unit, |unit| unit.health -= lost);
                if hurt.seat != striker.seat {
                    self.change(unit, charge);
                    self.change(by, |by| by.dealt = by.dealt.saturating_add(lost.into()));
                }
            }
            Event::Healed { unit, amount } => {
                self.change(unit, |unit| {
                    unit.health = unit.health.saturating_add(amount)
                });
            }
            Event::Rooted { unit } => self.change(unit, |unit| unit.rooted = true),
            Event::KnockedOut { unit } => {
                self.change(unit, |unit| unit.out = true);
                if let Some(&fallen) = self.unit(unit) {
                    self.score(opponent(fallen.seat), numbers.knock_out_points);
                }
            }
            Event::MayMoveAgain { unit } => self.reach(Stage::Again(unit)),
            Event::Finished { unit, .. } => {
                self.change(unit, |unit| (unit.acted, unit.rooted) = (true, false));
                self.change(unit, charge);
                self.phase = Phase::BetweenTurns;
            }
            Event::ShrineHeld { seat } => {
                self.score(seat, numbers.shrine_points);
                let side = self.side_mut(seat);
                side.shrines = side.shrines.saturating_add(1);
            }
            Event::Ended { winner, verdict } => self.phase = Phase::Over { winner, verdict },
        }
    }
}
