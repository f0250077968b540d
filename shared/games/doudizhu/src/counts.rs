//! How many cards of each rank there are, packed four bits a rank. Suits never matter to the
//! rules, so every question about plays is a few operations on one integer.

use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;

use super::Rank;
use super::card::tidy_codes;

/// The lowest bit of every rank.
const ONES: u64 = 0x0111_1111_1111_1111;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Counts(u64);

/// A set of ranks, laid out as counts of 0 and 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct RankSet(u64);

impl Counts {
    pub(super) const NONE: Self = Self(0);
    pub(super) const ROCKET: Self = Self(0x0110_0000_0000_0000);

    /// From one bit a card.
    pub(super) fn of_bits(bits: u64) -> Self {
        Self((bits & ONES) + (bits >> 1 & ONES) + (bits >> 2 & ONES) + (bits >> 3 & ONES))
    }

    pub(super) fn of(rank: Rank, count: u8) -> Self {
        RankSet::run(rank, 1).times(count)
    }

    pub(super) fn get(self, rank: Rank) -> u8 {
        (self.0 >> (4 * rank.index()) & 0xf) as u8
    }

    pub(super) fn total(self) -> u8 {
        const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        let by_byte = (self.0 & LOW_HALVES) + (self.0 >> 4 & LOW_HALVES);
        (by_byte.wrapping_mul(0x0101_0101_0101_0101) >> 56) as u8
    }

    /// The ranks with `count` cards or more, for a `count` up to 8.
    pub(super) fn at_least(self, count: u8) -> RankSet {
        // Adding 8 − count carries into a rank's top bit exactly when it has enough.
        RankSet((self.0 + ONES * u64::from(8 - count)) >> 3 & ONES)
    }

    pub(super) fn exactly(self, count: u8) -> RankSet {
        self.at_least(count).without(self.at_least(count + 1))
    }

    pub(super) fn has_rocket(self) -> bool {
        self.0 & Self::ROCKET.0 == Self::ROCKET.0
    }
}

impl Add for Counts {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self(self.0 + more.0)
    }
}

/// Only for a part that the whole contains.
impl Sub for Counts {
    type Output = Self;

    fn sub(self, part: Self) -> Self {
        Self(self.0 - part.0)
    }
}

impl RankSet {
    /// Three to ace: the ranks that may stand in a sequence.
    pub(super) const SEQUENCE: Self = Self(0x1111_1111_1111);

    /// `length` ranks from `lowest` up, for a `length` up to 15.
    pub(super) fn run(lowest: Rank, length: u8) -> Self {
        Self(((1 << (4 * length)) - 1) << (4 * lowest.index()) & ONES)
    }

    pub(super) fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn contains(self, rank: Rank) -> bool {
        !self.and(Self::run(rank, 1)).is_empty()
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(super) fn above(self, rank: Rank) -> Self {
        Self(self.0 & u64::MAX << (4 * rank.index() + 4))
    }

    /// The ranks whose next higher one is in this set.
    pub(super) fn one_lower(self) -> Self {
        Self(self.0 >> 4)
    }

    pub(super) fn one_higher(self) -> Self {
        Self(self.0 << 4 & ONES)
    }

    pub(super) fn lowest(self) -> Option<Rank> {
        (self.0 != 0).then(|| Rank::at((self.0.trailing_zeros() / 4) as u8))
    }

    /// Lowest first.
    pub(super) fn ranks(self) -> impl Iterator<Item = Rank> + Clone {
        let mut left = self;
        std::iter::from_fn(move || {
            let lowest = left.lowest()?;
            left.0 &= left.0 - 1;
            Some(lowest)
        })
    }

    /// `count` cards of each of these ranks.
    pub(super) fn times(self, count: u8) -> Counts {
        Counts(self.0 * u64::from(count))
    }
}

/// A rank's code for each card, lowest first: `33344R`.
impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Rank::all().try_for_each(|rank| (0..self.get(rank)).try_for_each(|_| rank.fmt(f)))
    }
}

impl fmt::Debug for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Counts {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let add = |counts: Self, code: char| {
            let rank: Rank = code.to_string().parse()?;
            if counts.get(rank) == rank.copies() {
                return Err(format!("the deck has only {} of {rank}", rank.copies()));
            }
            Ok(counts + Self::of(rank, 1))
        };
        tidy_codes(typed).chars().try_fold(Self::NONE, add)
    }
}
