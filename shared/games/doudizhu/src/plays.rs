//! Every play that a hand can make.

use super::counts::{Counts, RankSet};
use super::pattern::Shape;
use super::{Kind, Pattern};

/// A play by its ranks alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Play {
    pub(super) cards: Counts,
    pub(super) pattern: Pattern,
}

impl Play {
    pub(super) const ROCKET: Self = Self {
        cards: Counts::ROCKET,
        pattern: Pattern::ROCKET,
    };
}

/// The plays of `hand` that beat `to_beat`, or all of them for a lead: by type, length and rank.
pub(super) fn plays(hand: Counts, to_beat: Option<Pattern>) -> Vec<Play> {
    let mut found = Vec::new();
    match to_beat {
        None => {
            found.reserve(64);
            for kind in Kind::SHAPED {
                add_kind(hand, kind, None, &mut found);
            }
        }
        Some(Pattern {
            kind: Kind::Rocket, ..
        }) => return found,
        Some(standing) => {
            add_kind(hand, standing.kind, to_beat, &mut found);
            if standing.kind != Kind::Bomb {
                add_kind(hand, Kind::Bomb, None, &mut found);
            }
        }
    }
    if hand.has_rocket() {
        found.push(Play::ROCKET);
    }
    found
}

/// Whether `hand` has a higher body of the same type, whatever it has for kickers.
pub(super) fn has_higher_body(hand: Counts, pattern: Pattern) -> bool {
    let mut usable = pattern.kind.shape().body_ranks(hand);
    let mut starts = usable.above(pattern.rank);
    for _ in 1..pattern.length {
        usable = usable.one_lower();
        starts = starts.and(usable);
    }
    !starts.is_empty()
}

fn add_kind(hand: Counts, kind: Kind, to_beat: Option<Pattern>, found: &mut Vec<Play>) {
    let shape = kind.shape();
    let usable = shape.body_ranks(hand);
    // The lowest ranks of the bodies of each length in turn.
    let mut starts = to_beat.map_or(usable, |standing| usable.above(standing.rank));
    let mut ends = usable;
    for length in 1..=*shape.lengths.end() {
        if starts.is_empty() {
            return;
        }
        if shape.lengths.contains(&length) && to_beat.is_none_or(|it| it.length == length) {
            for rank in starts.ranks() {
                let body = RankSet::run(rank, length);
                let mut search = KickerSearch {
                    hand,
                    shape: &shape,
                    body,
                    pattern: Pattern { kind, length, rank },
                    found,
                };
                let spare = hand.at_least(shape.kicker_width).without(body);
                search.choose(Counts::NONE, spare, shape.kickers * length);
            }
        }
        ends = ends.one_lower();
        starts = starts.and(ends);
    }
}

struct KickerSearch<'a> {
    hand: Counts,
    shape: &'a Shape,
    body: RankSet,
    pattern: Pattern,
    found: &'a mut Vec<Play>,
}

impl KickerSearch<'_> {
    /// Adds the body with each way of joining `wanted` more kickers, of the `spare` ranks, to `chosen`.
    fn choose(&mut self, chosen: Counts, spare: RankSet, wanted: u8) {
        if wanted == 0 {
            if chosen == Counts::NONE || self.shape.allows(self.body, chosen) {
                self.found.push(Play {
                    cards: self.body.times(self.shape.width) + chosen,
                    pattern: self.pattern,
                });
            }
            return;
        }
        let width = self.shape.kicker_width;
        for rank in spare.ranks() {
            for taken in 1..=wanted.min(self.hand.get(rank) / width) {
                let more = Counts::of(rank, taken * width);
                self.choose(chosen + more, spare.above(rank), wanted - taken);
            }
        }
    }
}
