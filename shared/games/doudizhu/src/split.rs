//! A hand as the fewest plays that empty it. Bots and hints both start from this.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::counts::{Counts, RankSet};
use super::plays::Play;
use super::{Kind, Pattern, Rank};

/// What a play costs. It outweighs every difference between ranks, so fewer plays always win.
pub(super) const PLAY: i32 = 1000;

/// The best way found to play a hand out.
pub(super) struct Split {
    pub(super) plays: Vec<Play>,
    /// Lower is better: [`PLAY`] for each play, less a little for each rank of its body. Bombs
    /// cost nothing, as they can be played at any time.
    pub(super) cost: i32,
}

/// Remembers splits, since a search meets the same hands again and again.
#[derive(Default)]
pub(super) struct Splits(RefCell<BTreeMap<Counts, Rc<Split>>>);

impl Splits {
    pub(super) fn of(&self, hand: Counts) -> Rc<Split> {
        let mut known = self.0.borrow_mut();
        known
            .entry(hand)
            .or_insert_with(|| Rc::new(split(hand)))
            .clone()
    }
}

pub(super) fn split(hand: Counts) -> Split {
    let mut search = Search {
        sequences: Vec::new(),
        trial: Vec::new(),
        best: Split {
            plays: Vec::new(),
            cost: i32::MAX,
        },
    };
    search.take_sequences(hand, RankSet::SEQUENCE);
    search.best
}

/// Only the choice of sequences needs a search: what is left falls into groups by rank.
struct Search {
    sequences: Vec<Play>,
    trial: Vec<Play>,
    best: Split,
}

impl Search {
    /// Tries every set of further sequences whose lowest ranks are in `starts`.
    fn take_sequences(&mut self, left: Counts, starts: RankSet) {
        self.group_the_rest(left);
        // No real hand has room for more, and the limit bounds the search on one that is not real.
        if self.sequences.len() == 4 || left.total() > 20 {
            return;
        }
        for rank in starts.and(left.at_least(1)).ranks() {
            for kind in [Kind::Straight, Kind::PairStraight, Kind::Plane] {
                let shape = kind.shape();
                let usable = shape.body_ranks(left);
                let held = |length: &u8| RankSet::run(rank, *length).and(usable).len() == *length;
                for length in shape.lengths.take_while(held) {
                    let play = body(kind, rank, length);
                    self.sequences.push(play);
                    let later = starts.without(RankSet::run(Rank::THREE, rank.index()));
                    self.take_sequences(left - play.cards, later);
                    self.sequences.pop();
                }
            }
        }
    }

    fn group_the_rest(&mut self, mut left: Counts) {
        let trial = &mut self.trial;
        trial.clone_from(&self.sequences);
        if left.has_rocket() {
            trial.push(Play::ROCKET);
            left = left - Counts::ROCKET;
        }
        let groups = |left: Counts, kind: Kind| {
            let ranks = left.exactly(kind.shape().width).ranks();
            ranks.map(move |rank| body(kind, rank, 1))
        };
        trial.extend(groups(left, Kind::Trio).chain(groups(left, Kind::Bomb)));
        for play in trial.iter_mut() {
            left = left - add_kickers(play, left);
        }
        trial.extend(groups(left, Kind::Single).chain(groups(left, Kind::Pair)));
        let cost = trial.iter().map(|play| cost(play.pattern)).sum();
        if cost < self.best.cost {
            self.best.cost = cost;
            self.best.plays.clone_from(trial);
        }
    }
}

fn cost(pattern: Pattern) -> i32 {
    let base = if pattern.kind.explodes() { 0 } else { PLAY };
    base - i32::from(pattern.rank.index())
}

fn body(kind: Kind, rank: Rank, length: u8) -> Play {
    Play {
        cards: RankSet::run(rank, length).times(kind.shape().width),
        pattern: Pattern { kind, length, rank },
    }
}

/// Gives a trio or a plane the lowest loose singles or pairs of `left`, and returns those.
fn add_kickers(play: &mut Play, left: Counts) -> Counts {
    let Pattern { kind, length, .. } = play.pattern;
    if !matches!(kind, Kind::Trio | Kind::Plane) {
        return Counts::NONE;
    }
    let loose = |width| left.exactly(width).without(play.cards.at_least(1)).ranks();
    // A plane's single kickers may also be whole pairs.
    let mixes = (0..=length / 2).map(|pairs| (length - 2 * pairs, pairs));
    let choices = mixes.chain([(0, length)]).filter_map(|(singles, pairs)| {
        let lowest = |count: u8, width| loose(width).take(count.into()).map(move |it| (it, width));
        let chosen = lowest(singles, 1).chain(lowest(pairs, 2));
        let saved: i32 = (chosen.clone())
            .map(|(rank, _)| PLAY - i32::from(rank.index()))
            .sum();
        let kickers = chosen.fold(Counts::NONE, |all, (rank, width)| {
            all + Counts::of(rank, width)
        });
        let pattern = Pattern::of_counts(play.cards + kickers)?;
        (kickers.total() == singles + 2 * pairs).then_some((saved, kickers, pattern))
    });
    let Some((_, kickers, pattern)) = choices.max_by_key(|(saved, ..)| *saved) else {
        return Counts::NONE;
    };
    (play.cards, play.pattern) = (play.cards + kickers, pattern);
    kickers
}
