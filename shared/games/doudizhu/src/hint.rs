//! The answers that the hint button goes through.

use paizhuo_pieces::cards::Counts;
use paizhuo_pieces::shedding::PLAY;

use super::pattern::{Play, RANKING, Splits};
use super::{Cards, Pattern};

/// The plays worth showing, the most natural first, or none if the hand can only pass.
///
/// To follow, that is one for each body that beats `to_beat`, with its best kickers: those that
/// break up the hand least come first, and bombs last. To lead, it is the plays that empty the hand.
pub fn hints(hand: Cards, to_beat: Option<Pattern>) -> Vec<Cards> {
    let counts = hand.counts();
    let mut choices = match to_beat {
        Some(_) => answers(counts, to_beat, &Splits::new(RANKING)),
        None => {
            let plays = RANKING.split(counts).plays;
            plays.into_iter().map(|play| (play, 0)).collect()
        }
    };
    if let Some(pattern) =
        Pattern::of(hand).filter(|it| to_beat.is_none_or(|to| RANKING.beats(*it, to)))
    {
        choices.retain(|(play, _)| play.pattern != pattern);
        let cards = counts;
        choices.push((Play { cards, pattern }, 0));
    }
    choices.sort_unstable_by_key(|(play, cost)| {
        let (goes_out, pattern) = (play.cards == counts, play.pattern);
        let left = counts - play.cards;
        let spoils_bomb = bombs(left) < bombs(counts);
        let plays_left = (cost + PLAY / 2) / PLAY;
        (
            !goes_out,
            pattern.kind.explodes(),
            spoils_bomb,
            plays_left,
            pattern.rank,
            play.cards,
        )
    });
    choices
        .iter()
        .map(|(play, _)| hand.pick(play.cards))
        .collect()
}

fn bombs(hand: Counts) -> u8 {
    hand.exactly(4).len() + u8::from(hand.has_both_jokers())
}

/// Each body that beats `to_beat` with its best kickers, and the cost of the hand that it leaves.
pub(super) fn answers(hand: Counts, to_beat: Option<Pattern>, splits: &Splits) -> Vec<(Play, i32)> {
    let plays = RANKING.plays(hand, to_beat);
    let bodies = plays.chunk_by(|one, other| one.pattern == other.pattern);
    let best = |alike: &[Play]| {
        let costs = alike
            .iter()
            .map(|play| (*play, splits.of(hand - play.cards).cost));
        costs.min_by_key(|(_, cost)| *cost)
    };
    bodies.filter_map(best).collect()
}
