//! What a seat may ask to do, and why it may be refused.

use serde::{Deserialize, Serialize};

use super::{Card, Claim};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Discards one card.
    PlayCards {
        cards: Vec<Card>,
    },
    /// Takes the card on offer with these cards from the hand: none, for a general or gold bar alone.
    Chi {
        cards: Vec<Card>,
    },
    Peng {},
    Kai {},
    Hu {},
    /// Declines the card on offer.
    Pass {},
    /// How the next seat declines a discard: if nobody claims it, this seat flips from the stock.
    Draw {},
}

impl Action {
    /// `None` for a discard and for the ways to decline.
    pub fn claim(&self) -> Option<Claim> {
        match self {
            Self::Hu {} => Some(Claim::Hu),
            Self::Kai {} => Some(Claim::Kai),
            Self::Peng {} => Some(Claim::Peng),
            Self::Chi { .. } => Some(Claim::Chi),
            Self::PlayCards { .. } | Self::Pass {} | Self::Draw {} => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("no card is on offer: discard one")]
    DiscardDue,
    #[error("a card is on offer: claim it or decline it")]
    AnswerDue,
    #[error("discard exactly one card")]
    OneCardOnly,
    #[error("that card is not in your hand")]
    CardNotHeld,
    #[error("generals and gold bars are never discarded")]
    NeverDiscarded,
    #[error("a kan is never discarded or split")]
    KanLocked,
    #[error("only the seat after a discard, or the seat that flipped a card, may chi")]
    ChiOutOfTurn,
    #[error("those cards form no group with the card on offer")]
    NotAGroup,
    #[error("a peng needs two of the card in your hand, outside any kan")]
    NoPair,
    #[error("this rule allows no peng of that card")]
    PengForbidden,
    #[error("a kai needs a kan of the card")]
    NoKan,
    #[error("your cards do not all form groups")]
    NotComplete,
    #[error("the claims on this card have closed: chi it or draw")]
    ClaimsClosed,
    #[error("a general or gold bar that you flipped cannot be passed on")]
    MustTake,
    #[error("the next seat declines a discard by drawing")]
    DrawToDecline,
    #[error("only the seat after a discard may draw")]
    DrawOutOfTurn,
}
