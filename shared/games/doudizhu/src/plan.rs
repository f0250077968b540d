//! How a hand is best played out, and what each answer would leave of it. Bots and hints start here.

use paizhuo_pieces::cards::{Counts, RankSet};

use super::pattern::{RANKING, Splits};
use super::{Cards, Kind, Pattern, Play, Rank, wild};

#[derive(Clone, Copy)]
pub(super) struct Planner<'a> {
    pub(super) wild: Option<Rank>,
    pub(super) splits: &'a Splits,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Answer {
    pub(super) play: Play,
    /// The hand that is left, [resolved](Planner::resolve).
    pub(super) rest: Counts,
}

/// The burden of a single, a pair, a trio and a bomb of each rank.
pub(super) const ALIKE: [[i32; 15]; 4] = [
    [10, 10, 9, 9, 8, 8, 7, 6, 5, 4, 3, 1, -5, -8, -11],
    [10, 10, 9, 8, 7, 6, 5, 4, 3, 1, -1, -4, -11, 0, 0],
    [7, 7, 6, 5, 4, 3, 2, 1, 0, -1, -2, -5, -13, 0, 0],
    [-14; 15],
];

/// How hard these plays are to be rid of, in tenths of a lead: a low play needs one, and a high
/// one wins one back.
pub(super) fn burden(plays: &[Play]) -> i32 {
    let of = |play: &Play| burden_of(play.pattern.kind, play.pattern.rank);
    plays.iter().map(of).sum()
}

pub(super) fn burden_of(kind: Kind, rank: Rank) -> i32 {
    let rank = usize::from(rank.index());
    match kind {
        Kind::Single => ALIKE[0][rank],
        Kind::Pair => ALIKE[1][rank],
        Kind::Trio | Kind::TrioWithSingle | Kind::TrioWithPair => ALIKE[2][rank],
        Kind::Bomb => ALIKE[3][rank],
        Kind::Rocket => -20,
        _ => 4 - rank as i32 / 2,
    }
}

/// With the rocket.
pub(super) fn bombs(hand: Counts) -> u8 {
    hand.at_least(4).len() + u8::from(hand.has_both_jokers())
}

impl Planner<'_> {
    fn wilds(self, hand: Counts) -> Counts {
        (self.wild).map_or(Counts::NONE, |rank| Counts::of(rank, hand.get(rank)))
    }

    /// `hand` with its wilds, one after another, turned into the ranks that lighten it most.
    /// Each play of its split can be [made](wild::make).
    pub(super) fn resolve(self, hand: Counts) -> Counts {
        let wilds = self.wilds(hand);
        if wilds == Counts::NONE {
            return hand;
        }
        let weight = |ranks: &Counts| {
            let split = self.splits.of(*ranks);
            (burden(&split.plays), split.cost)
        };
        // Wilds that are played alone are their own rank.
        let is_playable = |ranks: &Counts| {
            let is_anchored = |play: &Play| {
                let own = play.cards.at_least(1);
                let naturals = (hand - wilds).at_least(1);
                !own.and(naturals).is_empty() || own == wilds.at_least(1)
            };
            self.splits.of(*ranks).plays.iter().all(is_anchored)
        };
        let with_one_more = |so_far: Counts, _| {
            let ranks = RankSet::SUITED.without(so_far.at_least(4)).ranks();
            let trials = ranks.map(|rank| so_far + Counts::of(rank, 1));
            trials.filter(is_playable).min_by_key(weight)
        };
        let turned = (0..wilds.total()).try_fold(hand - wilds, with_one_more);
        (turned.filter(|turned| weight(turned) < weight(&hand))).unwrap_or(hand)
    }

    /// Each body that beats `to_beat`, with its best kickers.
    pub(super) fn answers(self, hand: Counts, to_beat: Option<Pattern>) -> Vec<Answer> {
        if self.wilds(hand) == Counts::NONE {
            let plays = RANKING.plays(hand, to_beat);
            let bodies = plays.chunk_by(|one, other| one.pattern == other.pattern);
            let best = |alike: &[Play]| {
                let answers = alike.iter().map(|&play| Answer {
                    play,
                    rest: hand - play.cards,
                });
                answers.min_by_key(|answer| self.splits.of(answer.rest).cost)
            };
            return bodies.filter_map(best).collect();
        }
        let choices = wild::ranking(self.wild).choices(Cards::DECK.pick(hand), to_beat);
        let best = |alike: &[(Play, Cards)]| {
            let spent = |cards: &Cards| self.wilds(cards.counts());
            let fewest = alike.iter().map(|(_, cards)| spent(cards)).min()?;
            let thrifty = alike.iter().filter(|(_, cards)| spent(cards) == fewest);
            let rests = thrifty.map(|(play, cards)| (*play, hand - cards.counts()));
            let (play, rest) =
                rests.min_by_key(|(_, rest)| self.splits.of(*rest - self.wilds(*rest)).cost)?;
            let rest = self.resolve(rest);
            Some(Answer { play, rest })
        };
        let bodies = choices.chunk_by(|one, other| one.0.pattern == other.0.pattern);
        bodies.filter_map(best).collect()
    }

    /// A play that leaves no more than `spare` cards, and so wins. A bomb wins most.
    pub(super) fn going_out(
        self,
        hand: Counts,
        spare: u8,
        to_beat: Option<Pattern>,
    ) -> Option<Play> {
        let has_wilds = self.wilds(hand) != Counts::NONE;
        if spare == 0 && !has_wilds {
            let beats = |it: &Pattern| to_beat.is_none_or(|to| RANKING.beats(*it, to));
            let (cards, pattern) = (hand, Pattern::of_counts(hand).filter(beats)?);
            return Some(Play { cards, pattern });
        }
        let plays = if has_wilds {
            let choices = wild::ranking(self.wild).choices(Cards::DECK.pick(hand), to_beat);
            choices.into_iter().map(|(play, _)| play).collect()
        } else {
            RANKING.plays(hand, to_beat)
        };
        let wins = |play: &Play| play.cards.total().saturating_add(spare) >= hand.total();
        plays.into_iter().rfind(wins)
    }
}
