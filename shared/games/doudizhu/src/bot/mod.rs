//! The bots, and what is done on a time-out.

mod hard;
mod normal;

use paizhuo_engine::{Level, Rng, SeatView};
use paizhuo_pieces::cards::Counts;

use super::pattern::RANKING;
use super::turn::{self, TOP_BID};
use super::{Action, DouDizhu, Kind, Rank};

type View<'a> = SeatView<'a, DouDizhu>;

pub(super) fn choose(view: View<'_>, level: Level, rng: &mut Rng) -> Option<Action> {
    if view.public.landlord.is_none() {
        return match level {
            Level::Random => rng.pick(&turn::legal(view)).copied(),
            Level::Easy => Some(bid_up_to(view, easy_bid(view.private.hand.counts()))),
            _ => Some(bid_up_to(view, normal::bid(view.private.hand.counts()))),
        };
    }
    let play = match level {
        Level::Random => random_play(view, rng),
        Level::Easy => going_out(view).or_else(|| easy_play(view)),
        Level::Normal => going_out(view).or_else(|| normal::play(view)),
        Level::Hard => going_out(view).or_else(|| hard::play(view, rng)),
    };
    play_or_pass(view, play)
}

/// Takes a win if there is one. Otherwise it passes, or where it cannot, does the least that it can.
pub(super) fn timeout(view: View<'_>) -> Option<Action> {
    if view.public.landlord.is_none() {
        return Some(bid_up_to(view, 0));
    }
    let lead = || view.public.to_beat.is_none().then(|| easy_play(view))?;
    play_or_pass(view, going_out(view).or_else(lead))
}

fn bid_up_to(view: View<'_>, worth: u8) -> Action {
    let least = u8::from(turn::check_pass(view).is_err());
    let points = worth.clamp(least, TOP_BID);
    if points > view.public.bid {
        Action::Bid { points }
    } else {
        Action::Pass {}
    }
}

fn play_or_pass(view: View<'_>, play: Option<Counts>) -> Option<Action> {
    match play.map(|ranks| view.private.hand.pick(ranks)) {
        Some(cards) => Some(Action::PlayCards { cards }),
        None => turn::check_pass(view).is_ok().then_some(Action::Pass {}),
    }
}

fn going_out(view: View<'_>) -> Option<Counts> {
    let cards = view.private.hand;
    let allowed = turn::check(view, Action::PlayCards { cards }).is_ok();
    allowed.then(|| cards.counts())
}

/// Each legal action is equally likely.
fn random_play(view: View<'_>, rng: &mut Rng) -> Option<Counts> {
    let plays = RANKING.plays(view.private.hand.counts(), view.public.standing());
    let choices = plays.len() as u32 + u32::from(view.public.to_beat.is_some());
    plays
        .get(rng.below(choices) as usize)
        .map(|play| play.cards)
}

/// A point for each two, joker or bomb beyond the second.
fn easy_bid(hand: Counts) -> u8 {
    let high: u8 = (Rank::all().filter(|rank| *rank >= Rank::TWO))
        .map(|rank| hand.get(rank))
        .sum();
    (high + hand.exactly(4).len()).saturating_sub(2)
}

/// Plays as a beginner does: the biggest play from the bottom of the hand, and the lowest answer.
/// It leaves its partner's plays alone, and bombs only an opponent who is nearly out.
fn easy_play(view: View<'_>) -> Option<Counts> {
    let hand = view.private.hand.counts();
    let plays = RANKING.plays(hand, view.public.standing()).into_iter();
    let Some(standing) = view.public.to_beat else {
        let plain = plays
            .filter(|it| !matches!(it.pattern.kind, Kind::FourWithSingles | Kind::FourWithPairs));
        let lowest = plain.min_by_key(|play| (play.pattern.rank, u8::MAX - play.cards.total()));
        return lowest.map(|play| play.cards);
    };
    if view.public.same_side(view.seat, standing.seat) {
        return None;
    }
    let pressed = view.public.seat(standing.seat).held <= 4;
    let mut answers = plays.filter(|play| pressed || !play.pattern.kind.explodes());
    answers.next().map(|play| play.cards)
}
