//! How many cards of each rank there are, packed four bits a rank. Suits seldom matter, so most
//! questions about plays are a few operations on one integer.

use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;

use super::Rank;
use super::card::{SUITED_RANKS, tidy_codes};

/// The lowest bit of every rank.
const ONES: u64 = 0x0111_1111_1111_1111;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Counts(pub(super) u64);

/// A set of ranks, laid out as counts of 0 and 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RankSet(u64);

impl Counts {
    pub const NONE: Self = Self(0);

    /// From one bit a card.
    #[inline]
    pub(super) fn of_bits(bits: u64) -> Self {
        Self((bits & ONES) + (bits >> 1 & ONES) + (bits >> 2 & ONES) + (bits >> 3 & ONES))
    }

    #[inline]
    pub fn of(rank: Rank, count: u8) -> Self {
        RankSet::only(rank).times(count)
    }

    #[inline]
    pub fn get(self, rank: Rank) -> u8 {
        (self.0 >> (4 * rank.index()) & 0xf) as u8
    }

    #[inline]
    pub fn total(self) -> u8 {
        const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        let by_byte = (self.0 & LOW_HALVES) + (self.0 >> 4 & LOW_HALVES);
        (by_byte.wrapping_mul(0x0101_0101_0101_0101) >> 56) as u8
    }

    /// A hash of so many bits, from 1 to 32.
    #[inline]
    pub fn slot(self, bits: u32) -> usize {
        (self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - bits)) as usize
    }

    /// The ranks with `count` cards or more, for a `count` up to 16.
    #[inline]
    pub fn at_least(self, count: u8) -> RankSet {
        // Making up to 8 what `count` lacks carries into a rank's top bit exactly when it has enough.
        let carried = |count: u8| (self.0 & (ONES * 7)) + ONES * u64::from(8 - count);
        let top_bits = match count {
            ..=8 => self.0 | carried(count),
            _ => self.0 & carried(count - 8),
        };
        RankSet(top_bits >> 3 & ONES)
    }

    #[inline]
    pub fn exactly(self, count: u8) -> RankSet {
        self.at_least(count).without(self.at_least(count + 1))
    }

    #[inline]
    pub fn has_both_jokers(self) -> bool {
        self.at_least(1).covers(RankSet::JOKERS)
    }
}

impl Add for Counts {
    type Output = Self;

    #[inline]
    fn add(self, more: Self) -> Self {
        Self(self.0 + more.0)
    }
}

/// Only for a part that the whole contains.
impl Sub for Counts {
    type Output = Self;

    #[inline]
    fn sub(self, part: Self) -> Self {
        Self(self.0 - part.0)
    }
}

impl RankSet {
    pub const NONE: Self = Self(0);
    pub const SUITED: Self = Self(ONES >> 8);
    pub const JOKERS: Self = Self(ONES - Self::SUITED.0);

    #[inline]
    pub fn only(rank: Rank) -> Self {
        Self(1 << (4 * rank.index()))
    }

    /// `length` suited ranks from `lowest` up. Here and in the methods below, the three follows the two.
    #[inline]
    pub fn run(lowest: Rank, length: u8) -> Self {
        let from_three = (1 << (4 * length.min(SUITED_RANKS))) - 1;
        let up = lowest.index().min(SUITED_RANKS);
        Self((from_three << (4 * up) | from_three >> (4 * (SUITED_RANKS - up))) & Self::SUITED.0)
    }

    #[inline]
    pub fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn contains(self, rank: Rank) -> bool {
        self.covers(Self::only(rank))
    }

    #[inline]
    pub fn covers(self, part: Self) -> bool {
        part.without(self).is_empty()
    }

    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Those that come later in [`Self::ranks`].
    #[inline]
    pub fn after(self, rank: Rank) -> Self {
        Self(self.0 & u64::MAX << (4 * rank.index() + 4))
    }

    /// The suited ranks whose next higher one is in this set.
    #[inline]
    pub fn one_lower(self) -> Self {
        Self((self.0 & Self::SUITED.0) >> 4 | (self.0 & 1) << (4 * (SUITED_RANKS - 1)))
    }

    #[inline]
    pub fn lowest(self) -> Option<Rank> {
        (self.0 != 0).then(|| Rank::at((self.0.trailing_zeros() / 4) as u8))
    }

    /// Lowest first.
    #[inline]
    pub fn ranks(self) -> impl Iterator<Item = Rank> + Clone {
        let mut left = self;
        std::iter::from_fn(move || {
            let lowest = left.lowest()?;
            left.0 &= left.0 - 1;
            Some(lowest)
        })
    }

    /// `count` cards of each of these ranks.
    #[inline]
    pub fn times(self, count: u8) -> Counts {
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

/// The ranks of cards from one deck.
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
