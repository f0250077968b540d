//! A hand as runs and groups. It is rougher than a split, and quick enough for every move of a playout.

use paizhuo_pieces::cards::{Counts, RankSet};

use crate::plan::{ALIKE, burden_of};
use crate::{Kind, Pattern, Rank};

/// What each play adds to a hand's burden.
const TURN: i32 = 3;
const SLOT_BITS: u32 = 11;

#[derive(Clone, Copy, Default)]
pub(crate) struct Outline {
    pub(crate) hand: Counts,
    /// Straights and pair straights.
    pub(super) runs: [Option<Pattern>; 4],
    /// The other cards, and those of them that no trio carries.
    pub(super) groups: Counts,
    pub(super) loose: Counts,
    /// How many plays empty it.
    pub(crate) turns: u8,
    burden: i16,
}

/// Remembers outlines, since playouts meet the same hands again and again.
pub struct Outlines(Vec<Outline>);

impl Default for Outlines {
    fn default() -> Self {
        Self(vec![Outline::default(); 1 << SLOT_BITS])
    }
}

impl Outlines {
    pub(crate) fn of(&mut self, hand: Counts) -> Outline {
        let known = &mut self.0[hand.slot(SLOT_BITS)];
        if known.hand != hand {
            *known = Outline::of(hand);
        }
        *known
    }

    /// With each wild turned into the rank that lightens the hand most.
    pub(crate) fn resolved(&mut self, hand: Counts, wild: Option<Rank>) -> Outline {
        let wilds = wild.map_or(Counts::NONE, |rank| Counts::of(rank, hand.get(rank)));
        let mut best = self.of(hand - wilds);
        for _ in 0..wilds.total() {
            let ranks = RankSet::SUITED.without(best.hand.at_least(4)).ranks();
            let trials = ranks.map(|rank| self.of(best.hand + Counts::of(rank, 1)));
            best = trials.min_by_key(|trial| trial.burden).unwrap_or(best);
        }
        best
    }
}

/// The ranks from which `usable` has `length` in a row, within 3 to A.
pub(super) fn run_starts(usable: RankSet, length: u8) -> RankSet {
    let mut ends = usable.and(RankSet::run(Rank::THREE, 12));
    let mut starts = ends;
    for _ in 1..length {
        ends = ends.one_lower().without(RankSet::only(Rank::TWO));
        starts = starts.and(ends);
    }
    starts
}

impl Outline {
    pub(crate) fn of(hand: Counts) -> Self {
        let bare = Self {
            hand,
            groups: hand,
            ..Self::default()
        };
        let mut best = bare.grouped();
        bare.take_runs(RankSet::SUITED, &mut best);
        best
    }

    /// Tries every set of further runs whose lowest ranks are in `allowed`.
    fn take_runs(&self, allowed: RankSet, best: &mut Self) {
        if usize::from(self.turns) == self.runs.len() {
            return;
        }
        for (kind, width, shortest) in [(Kind::Straight, 1, 5), (Kind::PairStraight, 2, 3)] {
            let usable = self
                .groups
                .at_least(width)
                .and(RankSet::run(Rank::THREE, 12));
            for rank in run_starts(usable, shortest).and(allowed).ranks() {
                let mut length = shortest;
                while usable.covers(RankSet::run(rank, length)) {
                    let mut next = *self;
                    next.runs[usize::from(self.turns)] = Some(Pattern { kind, length, rank });
                    next.groups = self.groups - RankSet::run(rank, length).times(width);
                    next.turns += 1;
                    next.burden += (TURN + burden_of(kind, rank)) as i16;
                    let whole = next.grouped();
                    if whole.burden < best.burden {
                        *best = whole;
                    }
                    next.take_runs(allowed.after(rank).or(RankSet::only(rank)), best);
                    length += 1;
                }
            }
        }
    }

    /// Counts the groups in. Each trio carries the lowest single or pair that is left.
    fn grouped(mut self) -> Self {
        let (groups, trios) = (self.groups, self.groups.exactly(3));
        let joined = run_starts(trios, 2).len();
        let (mut ranks, mut carriers) = (groups.at_least(1), trios.len());
        let (mut turns, mut burden) = (0, 0);
        if groups.has_both_jokers() {
            ranks = ranks.without(RankSet::JOKERS);
            (turns, burden) = (1, burden_of(Kind::Rocket, Rank::SMALL_JOKER));
        }
        self.loose = groups;
        for rank in ranks.ranks() {
            let count = groups.get(rank).min(4);
            if carriers > 0 && count <= 2 && rank < Rank::TWO {
                (carriers, self.loose) = (carriers - 1, self.loose - Counts::of(rank, count));
            } else {
                turns += 1;
                burden += ALIKE[usize::from(count - 1)][usize::from(rank.index())];
            }
        }
        self.turns += turns - joined;
        self.burden += (burden + TURN * i32::from(turns - joined)) as i16;
        self
    }
}
