//! What a seat may ask to do, and why it or a deck may be refused.

use serde::{Deserialize, Serialize};

use super::{CardId, DeckFault, Target, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Action {
    PlayCard {
        card: CardId,
        /// For a general, counted from 0. By default, the free slot nearest the middle.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        slot: Option<u8>,
        /// For a card that lets the player choose one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<Target>,
    },
    Attack {
        attacker: UnitId,
        target: Target,
    },
    EndTurn {},
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("that card is not in your hand")]
    CardNotHeld,
    #[error("you have too few provisions")]
    TooFewProvisions,
    #[error("your field is full")]
    FieldFull,
    #[error("that slot is not free")]
    SlotNotFree,
    #[error("only a general takes a slot")]
    TakesNoSlot,
    #[error("this card needs a target")]
    NeedsTarget,
    #[error("that cannot be the target")]
    WrongTarget,
    #[error("the attacker must be one of your generals")]
    NotYourGeneral,
    #[error("a general cannot attack on the turn in which it enters")]
    JustEntered,
    #[error("that general has already attacked in this turn")]
    AlreadyAttacked,
    #[error("a stunned general cannot attack")]
    Stunned,
    #[error("that general has no attack")]
    NoAttack,
    #[error("a guard must be attacked first")]
    GuardFirst,
    #[error("a tombstone cannot be attacked")]
    TombstoneAttacked,
    #[error("this turn has had all the moves that it may: end it")]
    TooManyMoves,
    #[error("the deck holds a card that this rule lacks")]
    DeckUnknownCard,
    #[error("the deck holds a skill, a tombstone or a token")]
    DeckNotCollectible,
    #[error("the deck holds too many copies of a card")]
    DeckTooManyCopies,
    #[error("the deck has the wrong number of cards")]
    DeckWrongSize,
}

impl From<DeckFault> for Refusal {
    fn from(fault: DeckFault) -> Self {
        match fault {
            DeckFault::UnknownCard(_) => Self::DeckUnknownCard,
            DeckFault::NotCollectible(_) => Self::DeckNotCollectible,
            DeckFault::TooManyCopies(_) => Self::DeckTooManyCopies,
            DeckFault::WrongSize { .. } => Self::DeckWrongSize,
        }
    }
}
