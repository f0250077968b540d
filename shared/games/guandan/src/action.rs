//! What a seat may ask to do, why it may be refused, and the facts that follow.

use paizhuo_engine::Seat;
use serde::{Deserialize, Serialize};

use super::{Card, Cards, Gift, Ladder, Play, Rank, Reading, Settlement};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Action {
    PlayCards {
        cards: Cards,
        /// It may be left out if only one reading of the cards is legal now.
        #[serde(rename = "as", default, skip_serializing_if = "Option::is_none")]
        reading: Option<Reading>,
    },
    /// A card of the hand's highest rank, wilds aside.
    Tribute {
        card: Card,
    },
    /// The card in return for a tribute.
    GiveBack {
        card: Card,
    },
    Pass {},
}

impl Action {
    pub fn play((reading, cards): (Reading, Cards)) -> Self {
        let reading = Some(reading);
        Self::PlayCards { cards, reading }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("the round is in another phase: tribute, then giving back, then play")]
    WrongPhase,
    #[error("the seat that leads cannot pass")]
    MustLead,
    #[error("the hand does not hold those cards")]
    CardsNotHeld,
    #[error("those cards are not a play")]
    NotAPlay,
    #[error("those cards cannot be read as that")]
    WrongReading,
    #[error("those cards have several readings: name one in `as`")]
    SeveralReadings,
    #[error("follow with the same type, or with a bomb")]
    WrongType,
    #[error("that play is not higher than the last one")]
    TooLow,
    #[error("a tribute is a card of the hand's highest rank, wilds aside")]
    NotHighest,
    #[error("give back a 2 to 10 that is no level card, or with none a card of the lowest rank")]
    NotLow,
}

/// Each is told to everyone unless it says otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// To one seat: its 27 cards. `dealt` follows.
    HandDealt {
        cards: Cards,
    },
    /// `ladder` is null where no match is played, and `last_places` is empty in a first round.
    Dealt {
        level: Rank,
        ladder: Option<Ladder>,
        last_places: Vec<Seat>,
    },
    /// In a first round: the card whose holder leads.
    CardShown {
        seat: Seat,
        card: Card,
    },
    /// These seats owe tribute.
    TributeDue {
        payers: Vec<Seat>,
    },
    /// Nobody pays, since the payers have both big jokers. `holders` names a seat for each.
    Resisted {
        holders: Vec<Seat>,
    },
    /// To one seat: the card that it has chosen to pay or to give back.
    Sealed {
        card: Card,
    },
    /// `seat` has chosen its card, and waits for the other seat to.
    Answered {
        seat: Seat,
    },
    /// The first seat's tribute comes first.
    Paid {
        gifts: Vec<Gift>,
    },
    GivenBack {
        gifts: Vec<Gift>,
    },
    /// Play begins with this seat.
    Opened {
        seat: Seat,
    },
    Played(Play),
    Passed {
        seat: Seat,
    },
    /// Nobody beat the last play of its partner, who is out, so `seat` leads.
    LeadInherited {
        seat: Seat,
    },
    Settled {
        settlement: Box<Settlement>,
    },
}
