//! What a seat may ask to do, why it may be refused, and the facts that follow.

use paizhuo_engine::Seat;
use serde::{Deserialize, Serialize};

use super::{Cards, Pattern, Rank, Ranks, Settlement};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Offers to be the landlord for 1, 2 or 3 points, above the standing bid.
    Bid { points: u8 },
    /// 叫地主: offers to be the landlord, where nobody has yet.
    Call {},
    /// 抢地主: takes the landlord's place from the last seat to call or rob.
    Rob {},
    /// Seals a factor of 1, 2 or 4.
    Double { factor: u8 },
    /// 明牌: the landlord shows the hand before the first lead, and is still to lead.
    OpenHand {},
    /// Any suits that the hand holds will do.
    PlayCards {
        cards: Cards,
        /// The ranks of the whole play, where some of its cards are wild.
        #[serde(rename = "as", default, skip_serializing_if = "Option::is_none")]
        stands_for: Option<Ranks>,
    },
    /// Declines to bid, call or rob, or to beat the last play.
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
    #[error("this table's rules do not have that action")]
    NotAtThisTable,
    #[error("somebody has called, so rob or pass")]
    AlreadyCalled,
    #[error("nobody has called, so call or pass")]
    NobodyCalled,
    #[error("every seat must first seal a factor")]
    StillDoubling,
    #[error("the doubling is over")]
    DoublingOver,
    #[error("a factor is 1, 2 or 4")]
    BadFactor,
    #[error("only the landlord may open the hand, once, before the first lead")]
    CannotOpen,
    #[error("the seat that leads cannot pass")]
    MustLead,
    #[error("the hand does not hold those cards")]
    CardsNotHeld,
    #[error("those cards are not a play")]
    NotAPlay,
    #[error("`as` must be a play that those cards can stand for")]
    BadReading,
    #[error("those cards can stand for several plays, so name one in `as`")]
    SeveralReadings,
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
    /// The bidding opens, or opens again after everyone has passed.
    Dealt {
        first: Seat,
    },
    Bid {
        seat: Seat,
        points: u8,
    },
    Called {
        seat: Seat,
    },
    Robbed {
        seat: Seat,
    },
    /// In the bidding or in play. Once all the others have passed on a play, its seat leads.
    Passed {
        seat: Seat,
    },
    /// `seat` shows the kitty, takes it and leads.
    LandlordChosen {
        seat: Seat,
        bid: u8,
        kitty: Cards,
    },
    /// All four cards of `rank` are wild for the round.
    WildDrawn {
        rank: Rank,
    },
    /// `seat` has chosen its factor.
    Sealed {
        seat: Seat,
    },
    /// To one seat: the factor that it has sealed.
    FactorKept {
        factor: u8,
    },
    /// Every seat's factor is shown, and the landlord leads.
    Doubled {
        factors: Vec<u8>,
    },
    HandOpened {
        seat: Seat,
        cards: Cards,
    },
    Played {
        seat: Seat,
        cards: Cards,
        pattern: Pattern,
        /// The ranks of the whole play, where some of its cards are wild.
        #[serde(rename = "as", default, skip_serializing_if = "Option::is_none")]
        stands_for: Option<Ranks>,
    },
    Settled {
        settlement: Box<Settlement>,
    },
}
