//! Help with choosing a play: the answers that the hint button goes through, and what one tap meant.

use paizhuo_pieces::shedding::PLAY;

use super::pattern::{RANKING, Splits};
use super::plan::{Answer, Planner, bombs};
use super::{Action, Card, Cards, Play, Rank, View, wild};

/// The plays worth showing, the most natural first, or none if the hand can only pass. Each is one
/// of its cards' [`wild::readings`].
///
/// To follow, that is one for each body that beats the last play, with its best kickers: those that
/// spend the fewest wilds and break up the hand least come first, and bombs last. To lead, it is the
/// plays that empty the hand. A play that wins is always the first.
pub fn hints(view: View<'_>) -> Vec<Action> {
    let (public, hand) = (view.public, view.private.hand);
    let (counts, to_beat, wild) = (hand.counts(), public.standing(), public.wild);
    let splits = &Splits::new(RANKING);
    let planner = Planner { wild, splits };
    let costed = |answer: Answer| (answer.play, splits.of(answer.rest).cost);
    let mut choices: Vec<_> = match to_beat {
        Some(_) => (planner.answers(counts, to_beat).into_iter())
            .map(costed)
            .collect(),
        None => (splits.of(planner.resolve(counts)).plays.iter())
            .map(|play| (*play, 0))
            .collect(),
    };
    let winner = planner.going_out(counts, public.spare(view.seat), to_beat);
    choices.extend(winner.map(|play| (play, 0)));
    let made = |(play, cost): (Play, i32)| Some((wild::make(wild, hand, play)?, cost));
    let mut choices = Vec::from_iter(choices.into_iter().filter_map(made));
    choices.sort_unstable_by_key(|&((play, cards), cost)| {
        let spoils_bomb = bombs(counts - cards.counts()) < bombs(counts);
        let plays_left = (cost + PLAY / 2) / PLAY;
        (
            Some(play) != winner,
            play.pattern.kind.explodes(),
            to_beat.and(wild).map(|rank| cards.count(rank)),
            spoils_bomb,
            plays_left,
            play.pattern.rank,
            play.cards,
        )
    });
    let mut hints = Vec::new();
    for ((play, cards), _) in choices {
        let mut readings = wild::readings(public, cards).into_iter();
        let reading = readings.find(|reading| reading.pattern == play.pattern);
        let action = reading.map(|reading| public.playing(reading, cards));
        hints.extend(action.filter(|action| !hints.contains(action)));
    }
    hints
}

/// The cards of the only answer that `card` can be part of, with `card` among them. A leader has
/// none, since any card may also be led alone.
pub fn only_play_with(view: View<'_>, card: Card) -> Option<Cards> {
    let (public, rank) = (view.public, card.rank());
    let choices = wild::ranking(public.wild).choices(view.private.hand, Some(public.standing()?));
    // A wild could also take the place of a card that is held.
    let has_room = |cards: &Cards| {
        let is_suited = |card: Card| card.rank() < Rank::SMALL_JOKER;
        public.wild == Some(rank) && cards.len() > 1 && cards.iter().any(is_suited)
    };
    let all = choices.into_iter().map(|(_, cards)| cards);
    let mut fitting = all.filter(|cards| cards.count(rank) > 0 || has_room(cards));
    let only = fitting.next().filter(|cards| cards.count(rank) > 0)?;
    if fitting.any(|other| other != only) {
        return None;
    }
    let swapped = only.without(only.of_rank(rank).lowest(1));
    Some(match only.contains(card) {
        true => only,
        false => swapped.with(Cards::from_iter([card])),
    })
}
