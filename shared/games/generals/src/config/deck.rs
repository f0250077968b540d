//! The deck that a seat brings, and what makes one legal.

use serde::{Deserialize, Serialize};

use crate::{CardId, Config};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Loadout {
    /// One id for each copy. Without it, the deal picks one of the starter decks in secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cards: Option<Vec<CardId>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeckFault {
    #[error("there is no card {0}")]
    UnknownCard(CardId),
    #[error("no deck may hold {0}")]
    NotCollectible(CardId),
    #[error("there are too many copies of {0}")]
    TooManyCopies(CardId),
    #[error("a deck has {wanted} cards, not {found}")]
    WrongSize { wanted: u8, found: usize },
}

/// All that is wrong with a deck, once for each card. It is empty for a legal deck.
pub fn check_deck(config: &Config, cards: &[CardId]) -> Vec<DeckFault> {
    let mut sorted = cards.to_vec();
    sorted.sort_unstable();
    let fault = |copies: &[CardId]| {
        let id = *copies.first()?;
        match config.card(id) {
            None => Some(DeckFault::UnknownCard(id)),
            Some(card) if !card.is_collectible() => Some(DeckFault::NotCollectible(id)),
            Some(_) => (copies.len() > config.numbers.copies.into())
                .then_some(DeckFault::TooManyCopies(id)),
        }
    };
    let mut faults: Vec<_> = sorted.chunk_by(CardId::eq).filter_map(fault).collect();
    let (wanted, found) = (config.numbers.deck_size, cards.len());
    if found != usize::from(wanted) {
        faults.push(DeckFault::WrongSize { wanted, found });
    }
    faults
}
