//! What a play is, and how cards with no wilds among them are read as one.

use serde::{Deserialize, Serialize};

use super::Kind;
use super::shape::Body;
use crate::cards::{Card, Cards, Counts, Rank, RankSet};

/// All that matters about a play when another follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Pattern<K> {
    pub kind: K,
    /// How many ranks the body has.
    pub length: u8,
    /// The body's lowest rank.
    pub rank: Rank,
}

/// A play by its ranks alone. A wild counts as the rank that it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play<K> {
    pub cards: Counts,
    pub pattern: Pattern<K>,
}

impl<K: Kind> Pattern<K> {
    /// The reading of these cards in a game where ranks alone decide it. Any other game asks
    /// [`super::Ranking::readings`].
    pub fn of<const DECKS: usize>(cards: Cards<DECKS>) -> Option<Self> {
        Self::of_counts(cards.counts())
    }

    /// The first reading in the game's table, or `None` if these ranks are not a play.
    pub fn of_counts(cards: Counts) -> Option<Self> {
        let total = cards.total();
        K::TABLE.iter().find_map(|&(kind, ref shape)| {
            let cards_a_rank = shape.width + shape.kickers * shape.kicker_width;
            let (shortest, longest) = shape.lengths;
            let sizes = shortest * cards_a_rank..=longest * cards_a_rank;
            if !(sizes.contains(&total) && total.is_multiple_of(cards_a_rank) && shape.is_plain()) {
                return None;
            }
            let length = total / cards_a_rank;
            let starts = shape.starts::<K>(cards.exactly(shape.width), length);
            let mut patterns = starts.ranks().map(|rank| Self { kind, length, rank });
            patterns.find(|it| shape.allows::<K>(it.body(), cards - it.bare().cards))
        })
    }

    pub fn is_bomb(self) -> bool {
        self.kind.shape().power > 0
    }

    pub fn body(self) -> RankSet {
        match self.kind.shape().body {
            Body::Alike => RankSet::only(self.rank),
            Body::Run => RankSet::run(self.rank, self.length),
            Body::Jokers => RankSet::JOKERS,
        }
    }

    /// The body with no kickers.
    pub(super) fn bare(self) -> Play<K> {
        Play {
            cards: self.body().times(self.kind.shape().width),
            pattern: self,
        }
    }

    /// The cards in the order that shows the play: the body from the top down, then the rest.
    pub fn arrange<const DECKS: usize>(self, cards: Cards<DECKS>) -> Vec<Card> {
        // A run that goes on from the two to the three has its top among the lesser ranks.
        let part = |card: &Card| match self.body().contains(card.rank()) {
            true => 1 + u8::from(card.rank() < self.rank),
            false => 0,
        };
        let mut arranged = Vec::new();
        for place in 0..3 {
            arranged.extend(cards.iter().filter(|card| part(card) == place));
        }
        arranged.reverse();
        arranged
    }
}
