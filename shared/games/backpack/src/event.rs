//! What happens in a duel, in the order in which it is shown.
//!
//! `seat` is the player who acts or gains, and `owner` the one whose backpack it happens to.

use paizhuo_engine::Seat;
use serde::{Deserialize, Serialize};

use super::{Cell, Cells, Id, Loadout, Placement};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// A loadout, at the levels that it plays at.
    Equipped {
        seat: Seat,
        loadout: Loadout,
    },
    /// To one seat: a random layout to start from.
    Suggested {
        pieces: Vec<Placement>,
    },
    /// To one seat: the layout that it chose.
    Hidden {
        pieces: Vec<Placement>,
    },
    Placed {
        seat: Seat,
    },
    /// The dice, by seat. After a tie they are rolled again.
    Rolled {
        dice: [u8; 2],
    },
    /// `amount` is what the limit left of the gain.
    EnergyGained {
        seat: Seat,
        amount: u8,
        source: Source,
    },
    /// A level gave charge, which now stands at `charge`.
    Charged {
        seat: Seat,
        charge: u8,
    },
    TurnBegan {
        seat: Seat,
        shots: u8,
    },
    /// A skill was paid for.
    Cast {
        seat: Seat,
        piece: Id,
        cost: u8,
    },
    /// Shots are in the air: one of the turn's own, or those of the skill of `piece`.
    Fired {
        seat: Seat,
        cells: Cells,
        piece: Option<Id>,
    },
    Missed {
        owner: Seat,
        cell: Cell,
    },
    Hit {
        owner: Seat,
        cell: Cell,
    },
    /// A guard took the shot and is gone. The cell can be shot again.
    Blocked {
        owner: Seat,
        cell: Cell,
    },
    Sunk {
        owner: Seat,
        placement: Placement,
    },
    /// A hit earned another shot in this turn.
    ShotEarned {
        seat: Seat,
    },
    /// A master gave shots for the seat's next turn.
    Rallied {
        seat: Seat,
        shots: u8,
    },
    /// How many unhit piece cells an area has.
    Counted {
        owner: Seat,
        area: Cells,
        count: u8,
    },
    /// How many steps along rows and columns the nearest unhit piece cell is away.
    Measured {
        owner: Seat,
        from: Cell,
        distance: u8,
    },
    /// To one seat: the cell that it guarded.
    Guarded {
        cell: Cell,
    },
    /// To one seat: its piece's new place.
    Moved {
        placement: Placement,
    },
    /// Some piece may have moved, so what was counted and measured may no longer hold.
    Rearranged {
        owner: Seat,
    },
    TurnEnded {
        seat: Seat,
    },
    /// `pieces` is the winner's layout.
    Won {
        seat: Seat,
        pieces: Vec<Placement>,
    },
}

/// Where energy came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Turn,
    SecondPlayer,
    Master,
    Charge,
}
