//! The bots, and what is done on a time-out.

mod auction;
mod hard;
mod normal;
mod payoff;
pub(crate) mod stakes;
pub(crate) mod sure;

use paizhuo_engine::review::Weighed;
use paizhuo_engine::{Level, Rng};

pub use self::hard::instinct;
pub(crate) use self::normal::Table;
use super::pattern::{RANKING, Splits};
use super::{Action, Kind, Phase, Play, View, turn, wild};

pub(super) fn choose(view: View<'_>, level: Level, rng: &mut Rng) -> Option<Action> {
    match (view.public.phase(), level) {
        (_, Level::Random) => random(view, rng),
        (Phase::Bidding | Phase::Doubling, Level::Hard) => {
            auction::choose(view, rng).or_else(|| choose(view, Level::Normal, rng))
        }
        (Phase::Bidding, _) => Some(stakes::bid(view, level)),
        (Phase::Doubling, _) => Some(stakes::double(view, level)),
        (Phase::Play, _) => play(view, level, rng),
    }
}

/// For the review, which has `work` for this decision.
pub(super) fn weigh(
    view: View<'_>,
    played: Action,
    work: u32,
    rng: &mut Rng,
) -> Option<Weighed<Action>> {
    let plainer = [Level::Normal, Level::Easy].map(|level| choose(view, level, rng));
    let natural = Vec::from_iter(plainer.into_iter().flatten());
    match view.public.phase() {
        Phase::Play => hard::weigh(view, played, natural, work, rng),
        _ => auction::weigh(view, played, &natural, work, rng),
    }
}

/// Takes a win if there is one. Otherwise it passes, or where it cannot, does the least that it can.
pub(super) fn timeout(view: View<'_>) -> Option<Action> {
    match view.public.phase() {
        Phase::Bidding => Some(stakes::bid_up_to(view, 0)),
        Phase::Doubling => Some(Action::Double { factor: 1 }),
        Phase::Play => {
            let win = Table::of(view, &Splits::new(RANKING)).going_out();
            let lead = || view.public.to_beat.is_none().then(|| easy_play(view))?;
            play_or_pass(view, win.or_else(lead))
        }
    }
}

fn play(view: View<'_>, level: Level, rng: &mut Rng) -> Option<Action> {
    let splits = Splits::new(RANKING);
    let table = Table::of(view, &splits);
    if level > Level::Easy && allows(view, Action::OpenHand {}) && table.is_sure() {
        return Some(Action::OpenHand {});
    }
    let unless_sure = |play, reach| {
        let usual = play_or_pass(view, play)?;
        Some(sure::win(view, usual, reach).unwrap_or(usual))
    };
    let normal = || unless_sure(table.choose(), sure::GLANCE);
    match level {
        Level::Random | Level::Easy => {
            unless_sure(table.going_out().or_else(|| easy_play(view)), sure::BLINK)
        }
        Level::Normal => normal(),
        Level::Hard => hard::play(view, &table, rng).or_else(normal),
    }
}

fn allows(view: View<'_>, action: Action) -> bool {
    turn::check(view, action).is_ok()
}

fn play_or_pass(view: View<'_>, play: Option<Play>) -> Option<Action> {
    match play.and_then(|play| wild::make(view.public.wild, view.private.hand, play)) {
        Some((play, cards)) => Some(view.public.playing(play, cards)),
        None => allows(view, Action::Pass {}).then_some(Action::Pass {}),
    }
}

/// Each legal action is equally likely.
fn random(view: View<'_>, rng: &mut Rng) -> Option<Action> {
    let public = view.public;
    if public.phase() != Phase::Play || public.wild.is_some() || allows(view, Action::OpenHand {}) {
        return rng.pick(&turn::legal(view)).copied();
    }
    // Picking cards for the chosen play alone is several times as quick.
    let plays = RANKING.plays(view.private.hand.counts(), public.standing());
    let choices = plays.len() as u32 + u32::from(public.to_beat.is_some());
    play_or_pass(view, plays.get(rng.below(choices) as usize).copied())
}

/// Plays as a beginner does: the biggest play from the bottom of the hand, and the lowest answer.
/// It leaves its partner's plays alone, and keeps bombs and wilds for an opponent who is nearly out.
fn easy_play(view: View<'_>) -> Option<Play> {
    let (public, hand) = (view.public, view.private.hand);
    let ranking = wild::ranking(public.wild);
    let naturals = hand.without(ranking.wilds(hand));
    let plays = |cards| {
        let choices = ranking.choices(cards, public.standing()).into_iter();
        choices.map(|(play, _): (Play, _)| play)
    };
    let Some(standing) = public.to_beat else {
        let plain = plays(if naturals.is_empty() { hand } else { naturals })
            .filter(|it| !matches!(it.pattern.kind, Kind::FourWithSingles | Kind::FourWithPairs));
        return plain.min_by_key(|play| (play.pattern.rank, u8::MAX - play.cards.total()));
    };
    if public.same_side(view.seat, standing.seat) {
        return None;
    }
    let pressed = public.seat(standing.seat).held <= 4 + public.spare(standing.seat).min(4);
    let mut answers = plays(if pressed { hand } else { naturals });
    answers.find(|play| pressed || !play.pattern.kind.explodes())
}
