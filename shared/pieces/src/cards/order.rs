//! Which rank is higher than which: every game has its own way.

use super::{Counts, Rank, RankSet};

/// The height of each rank, from 0 to 14. The jokers are always on top.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Order(Counts);

impl Order {
    /// `3456789TJQKA2BR`.
    pub const TWO_HIGH: Self = Self(Counts(0x0edc_ba98_7654_3210));
    /// `23456789TJQKABR`.
    pub const ACE_HIGH: Self = Self(Counts(0x0ed0_cba9_8765_4321));

    /// With `rank` moved above all the others that have suits.
    pub fn raised(self, rank: Rank) -> Self {
        let passed = self.above(rank).and(RankSet::SUITED);
        Self(self.0 - passed.times(1) + Counts::of(rank, passed.len()))
    }

    #[inline]
    pub fn height(self, rank: Rank) -> u8 {
        self.0.get(rank)
    }

    #[inline]
    pub fn above(self, rank: Rank) -> RankSet {
        self.0.at_least(self.height(rank) + 1)
    }

    /// These ranks, lowest first.
    #[inline]
    pub fn rising(self, mut ranks: RankSet) -> impl Iterator<Item = Rank> + Clone {
        std::iter::from_fn(move || {
            let mut lowest = ranks.lowest()?;
            while let Some(lower) = ranks.without(self.0.at_least(self.height(lowest))).lowest() {
                lowest = lower;
            }
            ranks = ranks.without(RankSet::only(lowest));
            Some(lowest)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_raised_rank_goes_below_the_jokers_and_the_rest_close_up() {
        let raised = |code: &str| Order::ACE_HIGH.raised(code.parse().unwrap());
        for (order, codes) in [
            (Order::TWO_HIGH, "3456789TJQKA2BR"),
            (Order::ACE_HIGH, "23456789TJQKABR"),
            (raised("7"), "2345689TJQKA7BR"),
            (raised("2"), "3456789TJQKA2BR"),
            (raised("A"), "23456789TJQKABR"),
            (raised("B"), "23456789TJQKABR"),
        ] {
            let rising = order.rising(RankSet::SUITED.or(RankSet::JOKERS));
            assert_eq!(String::from_iter(rising.map(Rank::code)), codes);
            for rank in Rank::all() {
                assert_eq!(codes.find(rank.code()), Some(order.height(rank).into()));
            }
        }
    }
}
