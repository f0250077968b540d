//! How a game describes its types of play.

use std::ops::RangeInclusive;

use crate::cards::{Counts, Rank, RankSet};

/// A game's types of play.
pub trait Kind: Copy + Eq + 'static {
    /// Plays are listed in this order.
    const TABLE: &'static [(Self, Shape)];
    /// The lowest rank of a run, and how many ranks from there up may stand in one. With 14, the
    /// lowest may also be the highest.
    const RUNS: (Rank, u8);
    /// The most cards that a seat ever holds.
    const LARGEST_HAND: u8;

    /// Its place in [`Self::TABLE`].
    fn row(self) -> usize;

    fn shape(self) -> &'static Shape {
        &Self::TABLE[self.row()].1
    }
}

/// A play is a body of consecutive ranks, and for some types kickers that only ride along.
#[derive(Clone, Copy)]
pub struct Shape {
    pub(super) body: Body,
    /// Cards of each rank of the body.
    pub(super) width: u8,
    /// The fewest ranks in the body, and the most.
    pub(super) lengths: (u8, u8),
    /// Kickers for each rank of the body.
    pub(super) kickers: u8,
    /// Cards in a kicker.
    pub(super) kicker_width: u8,
    pub(super) suits: Suits,
    /// The fewest wilds in a play, and the most.
    pub(super) wilds: (u8, u8),
    /// 0 unless it is a bomb.
    pub(super) power: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Body {
    Alike,
    Run,
    Jokers,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Suits {
    Any,
    /// More than one. A wild can always pass for another.
    Mixed,
    One,
}

impl Shape {
    /// `width` cards of one rank.
    pub const fn alike(width: u8) -> Self {
        Self {
            body: Body::Alike,
            width,
            lengths: (1, 1),
            kickers: 0,
            kicker_width: 0,
            suits: Suits::Any,
            wilds: (0, u8::MAX),
            power: 0,
        }
    }

    /// `width` cards each of some ranks in a row.
    pub const fn run(width: u8, lengths: RangeInclusive<u8>) -> Self {
        let mut shape = Self::alike(width);
        (shape.body, shape.lengths) = (Body::Run, (*lengths.start(), *lengths.end()));
        shape
    }

    /// `width` of each joker.
    pub const fn jokers(width: u8) -> Self {
        let mut shape = Self::alike(width);
        (shape.body, shape.lengths) = (Body::Jokers, (2, 2));
        shape
    }

    /// With `count` loose cards for each rank of the body. They may repeat a rank, but not so as to
    /// be wider than the body or to lengthen it, and they are never both jokers.
    pub const fn with_singles(mut self, count: u8) -> Self {
        (self.kickers, self.kicker_width) = (count, 1);
        self
    }

    /// With `count` different pairs for each rank of the body.
    pub const fn with_pairs(mut self, count: u8) -> Self {
        (self.kickers, self.kicker_width) = (count, 2);
        self
    }

    pub const fn suits(mut self, suits: Suits) -> Self {
        self.suits = suits;
        self
    }

    /// With only so many wilds in it.
    pub const fn wilds(mut self, wilds: RangeInclusive<u8>) -> Self {
        self.wilds = (*wilds.start(), *wilds.end());
        self
    }

    /// It beats every type of less `power`. That of a type which is no bomb is 0.
    pub const fn bomb(mut self, power: u8) -> Self {
        self.power = power;
        self
    }

    /// Whether ranks alone can make it.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.wilds.0 == 0 && self.suits != Suits::One
    }

    /// The lowest ranks of the bodies of `length` that the `usable` ranks make.
    #[inline]
    pub(super) fn starts<K: Kind>(&self, usable: RankSet, length: u8) -> RankSet {
        match self.body {
            Body::Alike => usable,
            Body::Jokers if usable.covers(RankSet::JOKERS) => RankSet::only(Rank::SMALL_JOKER),
            Body::Jokers => RankSet::NONE,
            Body::Run => {
                let (lowest, ranks) = K::RUNS;
                let with_room = RankSet::run(lowest, (ranks + 1).saturating_sub(length));
                let (mut starts, mut ends) = (usable.and(with_room), usable);
                for _ in 1..length {
                    ends = ends.one_lower();
                    starts = starts.and(ends);
                }
                starts
            }
        }
    }

    /// Whether these cards, none of a rank of the body, may be its kickers.
    pub(super) fn allows<K: Kind>(&self, body: RankSet, kickers: Counts) -> bool {
        if self.kicker_width == 2 {
            return kickers.exactly(2) == kickers.at_least(1);
        }
        let as_wide = (kickers.at_least(self.width)).and(RankSet::run(K::RUNS.0, K::RUNS.1));
        !kickers.has_both_jokers()
            && kickers.at_least(self.width + 1).is_empty()
            && as_wide.and(body.one_lower()).is_empty()
            && as_wide.one_lower().and(body).is_empty()
    }
}
