//! A hand as the fewest plays that empty it. Bots and hints both start from this.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::shape::Body;
use super::{Kind, Pattern, Play, Ranking, Shape};
use crate::cards::{Counts, RankSet};

/// What a play costs. It outweighs every difference between ranks, so fewer plays always win.
pub const PLAY: i32 = 1000;

/// The best way found to play a hand out.
pub struct Split<K> {
    pub plays: Vec<Play<K>>,
    /// Lower is better: [`PLAY`] for each play, less a little for each rank of its body. Bombs
    /// cost nothing, as they can be played at any time.
    pub cost: i32,
}

/// Remembers splits, since a search meets the same hands again and again.
pub struct Splits<K> {
    ranking: Ranking,
    known: RefCell<BTreeMap<Counts, Rc<Split<K>>>>,
}

impl<K: Kind> Splits<K> {
    pub fn new(ranking: Ranking) -> Self {
        let known = RefCell::default();
        Self { ranking, known }
    }

    pub fn of(&self, hand: Counts) -> Rc<Split<K>> {
        let mut known = self.known.borrow_mut();
        let split = || Rc::new(self.ranking.split(hand));
        known.entry(hand).or_insert_with(split).clone()
    }
}

impl Ranking {
    /// It goes by ranks alone: the caller first gives the wilds theirs, and sets any flush aside.
    pub fn split<K: Kind>(self, hand: Counts) -> Split<K> {
        let mut search = Search {
            ranking: self,
            runs: Vec::new(),
            trial: Vec::new(),
            best: Split {
                plays: Vec::new(),
                cost: i32::MAX,
            },
        };
        search.take_runs(hand, RankSet::SUITED);
        search.best
    }
}

/// Only the choice of runs needs a search: what is left falls into groups by rank.
struct Search<K> {
    ranking: Ranking,
    runs: Vec<Play<K>>,
    trial: Vec<Play<K>>,
    best: Split<K>,
}

/// The types that are such a body and nothing else.
fn bare_kinds<K: Kind>(body: Body) -> impl Iterator<Item = &'static (K, Shape)> {
    let is_bare = move |shape: &Shape| shape.body == body && shape.kickers == 0 && shape.is_plain();
    K::TABLE.iter().filter(move |(_, shape)| is_bare(shape))
}

/// Adds the shortest plays of one type that use up their ranks in `left`.
fn add_groups<K: Kind>(plays: &mut Vec<Play<K>>, left: Counts, &(kind, shape): &(K, Shape)) {
    let length = shape.lengths.0;
    for rank in shape.starts::<K>(left.exactly(shape.width), length).ranks() {
        plays.push(Pattern { kind, length, rank }.bare());
    }
}

impl<K: Kind> Search<K> {
    /// Tries every set of further runs whose lowest ranks are in `allowed`.
    fn take_runs(&mut self, left: Counts, allowed: RankSet) {
        self.group_the_rest(left);
        // This bounds the search on a hand that is not real.
        if left.total() > K::LARGEST_HAND {
            return;
        }
        let starts = |shape: &Shape, length| shape.starts::<K>(left.at_least(shape.width), length);
        let shortest = bare_kinds::<K>(Body::Run).map(|(_, shape)| starts(shape, shape.lengths.0));
        for rank in shortest
            .fold(RankSet::NONE, RankSet::or)
            .and(allowed)
            .ranks()
        {
            let later = allowed.after(rank).or(RankSet::only(rank));
            for &(kind, ref shape) in bare_kinds::<K>(Body::Run) {
                let lengths = shape.lengths.0..shape.lengths.1 + 1;
                for length in lengths.take_while(|length| starts(shape, *length).contains(rank)) {
                    let play = Pattern { kind, length, rank }.bare();
                    self.runs.push(play);
                    self.take_runs(left - play.cards, later);
                    self.runs.pop();
                }
            }
        }
    }

    fn group_the_rest(&mut self, mut left: Counts) {
        let (trial, ranking) = (&mut self.trial, self.ranking);
        trial.clone_from(&self.runs);
        bare_kinds(Body::Jokers).for_each(|row| add_groups(trial, left, row));
        left = (trial[self.runs.len()..].iter()).fold(left, |left, play| left - play.cards);
        let groups = |wide| bare_kinds(Body::Alike).filter(move |row| is_wide(&row.1) == wide);
        groups(true).for_each(|row| add_groups(trial, left, row));
        for play in trial.iter_mut() {
            left = left - add_kickers(ranking, play, left);
        }
        groups(false).for_each(|row| add_groups(trial, left, row));
        let cost = |play: &Play<K>| {
            let base = if play.pattern.is_bomb() { 0 } else { PLAY };
            base - i32::from(ranking.height(play.pattern))
        };
        let cost = trial.iter().map(cost).sum();
        if cost < self.best.cost {
            self.best.cost = cost;
            self.best.plays.clone_from(trial);
        }
    }
}

/// Whether it is too wide to be a kicker.
#[inline]
fn is_wide(shape: &Shape) -> bool {
    shape.width > 2
}

/// Gives a wide body the loose singles or pairs of `left` that save most, and returns those.
fn add_kickers<K: Kind>(ranking: Ranking, play: &mut Play<K>, left: Counts) -> Counts {
    let Pattern { kind, length, .. } = play.pattern;
    if !is_wide(kind.shape()) || play.pattern.is_bomb() {
        return Counts::NONE;
    }
    let loose = |width| {
        let ranks = left.exactly(width).without(play.cards.at_least(1));
        ranking.order.rising(ranks)
    };
    // A run's single kickers may also be whole pairs.
    let mixes = (0..=length / 2).map(|pairs| (length - 2 * pairs, pairs));
    let choices = mixes.chain([(0, length)]).filter_map(|(singles, pairs)| {
        let lowest = |count: u8, width| loose(width).take(count.into()).map(move |it| (it, width));
        let chosen = lowest(singles, 1).chain(lowest(pairs, 2));
        let saved: i32 = (chosen.clone())
            .map(|(rank, _)| PLAY - i32::from(ranking.order.height(rank)))
            .sum();
        let kickers = chosen.fold(Counts::NONE, |all, (rank, width)| {
            all + Counts::of(rank, width)
        });
        if kickers.total() != singles + 2 * pairs {
            return None;
        }
        Some((saved, kickers, Pattern::of_counts(play.cards + kickers)?))
    });
    let Some((_, kickers, pattern)) = choices.max_by_key(|(saved, ..)| *saved) else {
        return Counts::NONE;
    };
    (play.cards, play.pattern) = (play.cards + kickers, pattern);
    kickers
}
