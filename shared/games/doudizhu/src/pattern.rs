//! The types of play, how a set of cards is read as one, and which beats which.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::counts::{Counts, RankSet};
use super::{Cards, Rank};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Single,
    Pair,
    Trio,
    TrioWithSingle,
    TrioWithPair,
    Straight,
    PairStraight,
    Plane,
    PlaneWithSingles,
    PlaneWithPairs,
    FourWithSingles,
    FourWithPairs,
    Bomb,
    Rocket,
}

/// A play is a body of consecutive ranks, and for some types kickers that only ride along.
pub(super) struct Shape {
    /// Cards of each rank of the body.
    pub(super) width: u8,
    /// Ranks in the body.
    pub(super) lengths: RangeInclusive<u8>,
    /// Kickers for each rank of the body.
    pub(super) kickers: u8,
    /// Cards in a kicker.
    pub(super) kicker_width: u8,
}

impl Kind {
    /// All but the rocket, which has no shape.
    pub(super) const SHAPED: [Self; 13] = [
        Self::Single,
        Self::Pair,
        Self::Trio,
        Self::TrioWithSingle,
        Self::TrioWithPair,
        Self::Straight,
        Self::PairStraight,
        Self::Plane,
        Self::PlaneWithSingles,
        Self::PlaneWithPairs,
        Self::FourWithSingles,
        Self::FourWithPairs,
        Self::Bomb,
    ];

    /// The longest bodies are those that fit the landlord's 20 cards.
    pub(super) fn shape(self) -> Shape {
        let (width, lengths, kickers, kicker_width) = match self {
            Self::Single | Self::Rocket => (1, 1..=1, 0, 0),
            Self::Pair => (2, 1..=1, 0, 0),
            Self::Trio => (3, 1..=1, 0, 0),
            Self::TrioWithSingle => (3, 1..=1, 1, 1),
            Self::TrioWithPair => (3, 1..=1, 1, 2),
            Self::Straight => (1, 5..=12, 0, 0),
            Self::PairStraight => (2, 3..=10, 0, 0),
            Self::Plane => (3, 2..=6, 0, 0),
            Self::PlaneWithSingles => (3, 2..=5, 1, 1),
            Self::PlaneWithPairs => (3, 2..=4, 1, 2),
            Self::FourWithSingles => (4, 1..=1, 2, 1),
            Self::FourWithPairs => (4, 1..=1, 2, 2),
            Self::Bomb => (4, 1..=1, 0, 0),
        };
        Shape {
            width,
            lengths,
            kickers,
            kicker_width,
        }
    }

    /// Whether it beats every other type and doubles the stake.
    pub fn explodes(self) -> bool {
        matches!(self, Self::Bomb | Self::Rocket)
    }
}

impl Shape {
    /// The ranks of `hand` that could be in such a body.
    pub(super) fn body_ranks(&self, hand: Counts) -> RankSet {
        let wide_enough = hand.at_least(self.width);
        if *self.lengths.start() > 1 {
            wide_enough.and(RankSet::SEQUENCE)
        } else {
            wide_enough
        }
    }

    /// Whether these cards, none of a rank of the body, may be its kickers.
    pub(super) fn allows(&self, body: RankSet, kickers: Counts) -> bool {
        if self.kicker_width == 2 {
            return kickers.exactly(2) == kickers.at_least(1);
        }
        // Three alike next to the body would also read as a longer plane.
        let trios = kickers.at_least(3).and(RankSet::SEQUENCE);
        !kickers.has_rocket()
            && kickers.at_least(4).is_empty()
            && trios.and(body.one_lower()).is_empty()
            && trios.and(body.one_higher()).is_empty()
    }
}

/// All that matters about a play when another follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Pattern {
    pub kind: Kind,
    /// How many ranks the body has.
    pub length: u8,
    /// The body's lowest rank.
    pub rank: Rank,
}

impl Pattern {
    pub(super) const ROCKET: Self = Self {
        kind: Kind::Rocket,
        length: 2,
        rank: Rank::SMALL_JOKER,
    };

    /// The one reading of these cards, or `None` if they are not a play.
    pub fn of(cards: Cards) -> Option<Self> {
        Self::of_counts(cards.counts())
    }

    pub(super) fn of_counts(cards: Counts) -> Option<Self> {
        if cards == Counts::ROCKET {
            return Some(Self::ROCKET);
        }
        let total = cards.total();
        Kind::SHAPED.into_iter().find_map(|kind| {
            let shape = kind.shape();
            let cards_a_rank = shape.width + shape.kickers * shape.kicker_width;
            let length = total / cards_a_rank;
            if !total.is_multiple_of(cards_a_rank) || !shape.lengths.contains(&length) {
                return None;
            }
            let usable = shape.body_ranks(cards).and(cards.exactly(shape.width));
            let rank = usable.ranks().find(|rank| {
                let body = RankSet::run(*rank, length);
                body.and(usable).len() == length
                    && shape.allows(body, cards - body.times(shape.width))
            })?;
            Some(Self { kind, length, rank })
        })
    }

    pub fn beats(self, other: Self) -> bool {
        match (self.kind, other.kind) {
            (own, theirs) if own == theirs => self.length == other.length && self.rank > other.rank,
            (Kind::Rocket, _) => true,
            (Kind::Bomb, theirs) => theirs != Kind::Rocket,
            _ => false,
        }
    }

    /// The cards in the order that shows the play: the body from the top down, then the kickers.
    pub fn arrange(self, cards: Cards) -> Vec<super::Card> {
        let body = RankSet::run(self.rank, self.length.min(15));
        let part = |in_body| {
            cards
                .iter()
                .filter(move |card| body.contains(card.rank()) == in_body)
        };
        let mut arranged = Vec::from_iter(part(false).chain(part(true)));
        arranged.reverse();
        arranged
    }
}
