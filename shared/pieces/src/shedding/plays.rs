//! Every play that a hand can make, by ranks alone.

use super::{Kind, Pattern, Play, Ranking, Shape};
use crate::cards::{Counts, Rank, RankSet};

impl Ranking {
    /// The plays of `hand` that beat `to_beat`, or all of them for a lead: by type, length and rank.
    /// [`Self::pick`] says whether the suits allow one.
    pub fn plays<K: Kind>(self, hand: Counts, to_beat: Option<Pattern<K>>) -> Vec<Play<K>> {
        self.plays_with(hand, 0, to_beat)
    }

    /// Whether `hand` has a higher body of the same type, whatever it has for kickers.
    pub fn has_higher_body<K: Kind>(self, hand: Counts, pattern: Pattern<K>) -> bool {
        let shape = pattern.kind.shape();
        let starts = shape.starts::<K>(hand.at_least(shape.width), pattern.length);
        !starts.and(self.above(pattern)).is_empty()
    }

    pub(super) fn plays_with<K: Kind>(
        self,
        hand: Counts,
        wilds: u8,
        to_beat: Option<Pattern<K>>,
    ) -> Vec<Play<K>> {
        let mut search = Search {
            hand,
            found: Vec::with_capacity(if to_beat.is_none() { 64 } else { 0 }),
        };
        let power = to_beat.map(|standing| standing.kind.shape().power);
        for &(kind, ref shape) in K::TABLE {
            match to_beat {
                _ if wilds < shape.wilds.0 => {}
                Some(standing) if standing.kind == kind => {
                    let (length, (shortest, longest)) = (standing.length, shape.lengths);
                    let lengths = (length.max(shortest), length.min(longest));
                    search.add_bodies(kind, lengths, self.above(standing), wilds);
                }
                _ if Some(shape.power) > power => {
                    let any = RankSet::SUITED.or(RankSet::JOKERS);
                    search.add_bodies(kind, shape.lengths, any, wilds);
                }
                _ => {}
            }
        }
        search.found
    }
}

struct Search<K> {
    /// Without its wilds.
    hand: Counts,
    found: Vec<Play<K>>,
}

impl<K: Kind> Search<K> {
    /// The ranks of which the hand can show `width` cards.
    fn reach(&self, width: u8, wilds: u8) -> RankSet {
        let helped = self.hand.at_least(width.saturating_sub(wilds));
        self.hand.at_least(width).or(helped.and(RankSet::SUITED))
    }

    /// The wilds that are left once `count` cards of `rank` are shown.
    fn left_after(&self, wilds: u8, rank: Rank, count: u8) -> Option<u8> {
        let lacking = count.saturating_sub(self.hand.get(rank));
        (wilds.checked_sub(lacking)).filter(|_| lacking == 0 || rank < Rank::SMALL_JOKER)
    }

    fn add_bodies(&mut self, kind: K, lengths: (u8, u8), allowed: RankSet, wilds: u8) {
        let shape = kind.shape();
        let usable = self.reach(shape.width, wilds);
        for length in lengths.0..lengths.1 + 1 {
            let starts = shape.starts::<K>(usable, length).and(allowed);
            if starts.is_empty() {
                return;
            }
            for rank in starts.ranks() {
                let pattern = Pattern { kind, length, rank };
                let mut short = pattern
                    .body()
                    .without(self.hand.at_least(shape.width))
                    .ranks();
                match short.try_fold(wilds, |left, rank| self.left_after(left, rank, shape.width)) {
                    None => {}
                    Some(_) if shape.kickers == 0 => self.found.push(pattern.bare()),
                    Some(wilds) => {
                        let spare = self
                            .reach(shape.kicker_width, wilds)
                            .without(pattern.body());
                        let wanted = shape.kickers * length;
                        self.add_kickers(shape, pattern, Counts::NONE, spare, wanted, wilds);
                    }
                }
            }
        }
    }

    /// Adds the body with each way of joining `wanted` more kickers, of the `spare` ranks, to `chosen`.
    fn add_kickers(
        &mut self,
        shape: &Shape,
        pattern: Pattern<K>,
        chosen: Counts,
        spare: RankSet,
        wanted: u8,
        wilds: u8,
    ) {
        for rank in spare.ranks() {
            for taken in 1..wanted + 1 {
                let count = taken * shape.kicker_width;
                let Some(wilds) = self.left_after(wilds, rank, count) else {
                    break;
                };
                let chosen = chosen + Counts::of(rank, count);
                if taken < wanted {
                    let later = spare.after(rank);
                    self.add_kickers(shape, pattern, chosen, later, wanted - taken, wilds);
                } else if shape.allows::<K>(pattern.body(), chosen) {
                    let cards = pattern.bare().cards + chosen;
                    self.found.push(Play { cards, pattern });
                }
            }
        }
    }
}
