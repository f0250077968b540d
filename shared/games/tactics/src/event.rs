//! What happens in a battle. Every event is told to everyone.

use paizhuo_engine::Seat;
use serde::{Deserialize, Serialize};

use super::{Cell, Id, Slot, Squad, UnitId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// The map and the heroes to prepare. `squads` is by seat.
    Mustered {
        map: Id,
        squads: Vec<Squad>,
        opener: Seat,
    },
    Loaded {
        seat: Seat,
    },
    /// Every hero may act again, and skills have rested.
    CycleBegan {
        cycle: u8,
    },
    TurnBegan {
        seat: Seat,
    },
    Moved {
        unit: UnitId,
        from: Cell,
        to: Cell,
    },
    /// An ability is paid for and aimed. What it does follows.
    Used {
        unit: UnitId,
        slot: Slot,
        from: Cell,
        target: Cell,
    },
    /// A dash or a leap.
    Landed {
        unit: UnitId,
        to: Cell,
    },
    Swapped {
        unit: UnitId,
        other: UnitId,
    },
    /// It gains a charge if `by` is an enemy.
    Hurt {
        unit: UnitId,
        by: UnitId,
        amount: u8,
        cause: Cause,
    },
    Healed {
        unit: UnitId,
        amount: u8,
    },
    Rooted {
        unit: UnitId,
    },
    Pushed {
        unit: UnitId,
        to: Cell,
    },
    /// The other side scores.
    KnockedOut {
        unit: UnitId,
    },
    MayMoveAgain {
        unit: UnitId,
    },
    /// It gains a charge, and is no longer rooted.
    Finished {
        unit: UnitId,
        waited: bool,
    },
    ShrineHeld {
        seat: Seat,
    },
    /// With no winner it is a draw.
    Ended {
        winner: Option<Seat>,
        verdict: Verdict,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Blow,
    /// A push into a wall, the edge or a unit.
    Collision,
    Pit,
}

/// What decided a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    WipeOut,
    Points,
    /// The points were level.
    Health,
}
