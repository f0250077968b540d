//! What a seat may ask to do, why it may be refused, and the facts that follow.

use paizhuo_engine::Seat;
use serde::{Deserialize, Serialize};

use super::{Cards, Pattern, Settlement};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Offers to be the landlord for 1, 2 or 3 points, above the standing bid.
    Bid { points: u8 },
    /// Any suits that the hand holds will do.
    PlayCards { cards: Cards },
    /// Declines to bid, or to beat the last play.
    Pass {},
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("cards are played once there is a landlord")]
    StillBidding,
    #[error("the bidding is over")]
    BiddingOver,
    #[error("a bid is 1, 2 or 3, and above the standing bid")]
    BadBid,
    #[error("everyone has passed too often, so the first seat must bid")]
    MustBid,
    #[error("the seat that leads cannot pass")]
    MustLead,
    #[error("the hand does not hold those cards")]
    CardsNotHeld,
    #[error("those cards are not a play")]
    NotAPlay,
    #[error("follow with the same type and length, or with a bomb")]
    WrongType,
    #[error("that play is not higher than the last one")]
    TooLow,
}

/// Each is told to everyone unless it says otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// To one seat: its 17 cards. `dealt` follows.
    HandDealt {
        cards: Cards,
    },
    /// To nobody: the three cards that lie face down.
    KittyLaid {
        cards: Cards,
    },
    /// The bidding opens, or opens again after three passes.
    Dealt {
        first: Seat,
    },
    Bid {
        seat: Seat,
        points: u8,
    },
    /// In the bidding or in play. The second pass in a row after a play gives its seat the lead.
    Passed {
        seat: Seat,
    },
    /// `seat` shows the kitty, takes it and leads.
    LandlordChosen {
        seat: Seat,
        bid: u8,
        kitty: Cards,
    },
    Played {
        seat: Seat,
        cards: Cards,
        pattern: Pattern,
    },
    Settled {
        settlement: Box<Settlement>,
    },
}
