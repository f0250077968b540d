//! What a seat may ask to do, and why it may be refused.

use serde::{Deserialize, Serialize};

use crate::{Suit, Tile};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Seals three tiles of one suit, to be passed on.
    Exchange {
        cards: Vec<Tile>,
    },
    /// Seals the suit to go without.
    Void {
        suit: Suit,
    },
    /// Discards one tile.
    PlayCards {
        cards: Vec<Tile>,
    },
    /// A kong of the tile on offer, or on one's own turn of a tile in the hand.
    Kong {
        card: Tile,
    },
    Peng {},
    Hu {},
    /// Declines the tile on offer.
    Pass {},
}

impl Action {
    pub fn discard(tile: Tile) -> Self {
        Self::PlayCards { cards: vec![tile] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("choose three tiles to exchange first")]
    ExchangeDue,
    #[error("name your void suit first")]
    VoidDue,
    #[error("it is your turn: discard, kong or win")]
    DiscardDue,
    #[error("a tile is on offer: claim it or pass")]
    AnswerDue,
    #[error("exchange exactly three tiles of one suit")]
    ThreeOfOneSuit,
    #[error("discard exactly one tile")]
    OneTileOnly,
    #[error("that tile is not in your hand")]
    TileNotHeld,
    #[error("discard the tiles of your void suit first")]
    VoidFirst,
    #[error("tiles of your void suit make no peng or kong")]
    VoidSuit,
    #[error("after a peng you may only discard")]
    OnlyDiscard,
    #[error("you have won, so you may only win again, pass, or discard what you draw")]
    HandLocked,
    #[error("a peng needs two of the tile in your hand")]
    NoPair,
    #[error("you declined a peng of this tile, and have not discarded since")]
    PassedPeng,
    #[error("a kong needs all four of the tile")]
    NoKong,
    #[error("a kong needs a tile in the wall to draw")]
    WallEmpty,
    #[error("a tile that is added to a peng can only be won on")]
    OnlyHu,
    #[error("your hand is not complete")]
    NotComplete,
    #[error("you let a win go: until you draw, you need more fan to win on another seat's tile")]
    PassedWin,
}
