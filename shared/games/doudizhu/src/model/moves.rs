//! The plays that are worth a thought: every body, with only the kickers that the hand can best spare.

use paizhuo_pieces::cards::{Counts, RankSet};

use super::outline::{Outlines, run_starts};
use crate::pattern::RANKING;
use crate::{Kind, Pattern, Play, Rank};

/// A type; the width of its body; its least and greatest length; and its kickers a rank, and their width.
type Form = (Kind, u8, (u8, u8), (u8, u8));

const FORMS: [Form; 12] = [
    (Kind::Single, 1, (1, 1), (0, 0)),
    (Kind::Pair, 2, (1, 1), (0, 0)),
    (Kind::Trio, 3, (1, 1), (0, 0)),
    (Kind::TrioWithSingle, 3, (1, 1), (1, 1)),
    (Kind::TrioWithPair, 3, (1, 1), (1, 2)),
    (Kind::Straight, 1, (5, 12), (0, 0)),
    (Kind::PairStraight, 2, (3, 10), (0, 0)),
    (Kind::Plane, 3, (2, 6), (0, 0)),
    (Kind::PlaneWithSingles, 3, (2, 5), (1, 1)),
    (Kind::PlaneWithPairs, 3, (2, 4), (1, 2)),
    (Kind::FourWithSingles, 4, (1, 1), (2, 1)),
    (Kind::FourWithPairs, 4, (1, 1), (2, 2)),
];

/// Bombs come last.
pub(super) fn each_play(
    hand: Counts,
    to_beat: Option<Pattern>,
    outlines: &mut Outlines,
    mut visit: impl FnMut(Play, &mut Outlines),
) {
    let forms = match to_beat.map(|standing| standing.kind as usize) {
        Some(row) => FORMS.get(row..=row).unwrap_or_default(),
        None => &FORMS,
    };
    for &(kind, width, lengths, kickers) in forms {
        let usable = hand.at_least(width);
        let (shortest, longest) = to_beat.map_or(lengths, |it| (it.length, it.length));
        for length in shortest..longest + 1 {
            let starts = match length {
                1 => usable,
                _ => run_starts(usable, length),
            };
            if starts.is_empty() {
                break;
            }
            for rank in to_beat.map_or(starts, |it| starts.after(it.rank)).ranks() {
                let pattern = Pattern { kind, length, rank };
                let cards = pattern.body().times(width);
                let bare = Play { cards, pattern };
                match kickers {
                    (0, _) => visit(bare, outlines),
                    (each, width) => {
                        let plays = with_kickers(hand, bare, (each * length, width), outlines);
                        (plays.into_iter().flatten()).for_each(|play| visit(play, outlines));
                    }
                }
            }
        }
    }
    let fours = (hand.at_least(4).ranks()).map(|rank| (Kind::Bomb, 1, rank, 4));
    let rocket = (hand.has_both_jokers()).then_some((Kind::Rocket, 2, Rank::SMALL_JOKER, 1));
    for (kind, length, rank, width) in fours.chain(rocket) {
        let pattern = Pattern { kind, length, rank };
        if to_beat.is_none_or(|standing| RANKING.beats(pattern, standing)) {
            let cards = pattern.body().times(width);
            visit(Play { cards, pattern }, outlines);
        }
    }
}

/// The loosest and lowest kickers. For one kicker, also the next best.
fn with_kickers(
    hand: Counts,
    Play { cards, pattern }: Play,
    (wanted, width): (u8, u8),
    outlines: &mut Outlines,
) -> [Option<Play>; 2] {
    let rest = hand - cards;
    let usable = rest.at_least(width).without(pattern.body());
    let groups = outlines.of(rest).groups;
    let low = RankSet::run(Rank::THREE, 12);
    let loose = groups.exactly(width).and(usable).and(low);
    let spare = groups.at_least(width).without(groups.at_least(4));
    let spare = spare.and(usable).and(low).without(loose);
    let others = usable.without(loose).without(spare);
    let mut ranks = loose.ranks().chain(spare.ranks()).chain(others.ranks());
    let play = |cards| Play { cards, pattern };
    if wanted == 1 {
        let mut with = || Some(play(cards + Counts::of(ranks.next()?, width)));
        return [with(), with()];
    }
    let (mut cards, mut left) = (cards, wanted);
    for rank in ranks {
        let taken = left.min(if width == 1 { rest.get(rank) } else { 1 });
        (cards, left) = (cards + Counts::of(rank, taken * width), left - taken);
    }
    let is_play = left == 0 && Pattern::of_counts(cards) == Some(pattern);
    [is_play.then(|| play(cards)), None]
}
