//! The facts of a round, in the order of its story. Each is told to everyone unless it says otherwise.

use paizhuo_engine::Seat;
use serde::{Deserialize, Serialize};

use crate::{Action, Line, Meld, Offer, Showdown, Suit, Tile, Win};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// To nobody: the wall, whose last tile is drawn first.
    WallLaid {
        cards: Vec<Tile>,
    },
    /// To one seat: its tiles, sorted. One of the dealer's counts as `drawn`.
    HandDealt {
        cards: Vec<Tile>,
        drawn: Option<Tile>,
    },
    /// Each seat has 13 tiles, and the dealer 14.
    Dealt {
        dealer: Seat,
        stock: u8,
    },
    /// To one seat: its own sealed answer.
    Answered {
        action: Action,
    },
    /// To one seat: its side of the exchange.
    Swapped {
        gave: Vec<Tile>,
        got: Vec<Tile>,
    },
    /// Each seat's three tiles went to the seat so many places on.
    Exchanged {
        places: u8,
    },
    /// By seat.
    VoidsShown {
        suits: Vec<Suit>,
    },
    /// To one seat: the tile that it draws. `drew` follows.
    TileDrawn {
        card: Tile,
    },
    Drew {
        seat: Seat,
        for_kong: bool,
    },
    /// A tile leaves a hand, as a discard or for a peng to become a kong, and a window opens.
    Offered {
        offer: Offer,
    },
    /// A peng or a kong. `source` is the seat whose discard it takes.
    Melded {
        seat: Seat,
        meld: Meld,
        source: Option<Seat>,
    },
    Won {
        win: Win,
    },
    Paid {
        line: Line,
    },
    /// Play is over, and all hands are shown. The payments of an empty wall follow.
    Shown {
        showdown: Showdown,
    },
    Ended {},
}
