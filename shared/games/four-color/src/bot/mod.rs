//! The bots, and what is done for a seat whose time has run out. Each sees only its own view.

mod features;
pub(crate) mod hard;
mod hidden;
pub(crate) mod outlook;
mod sketch;
pub mod training;

use std::cmp::Reverse;

use outlook::Outlook;

use paizhuo_engine::{Level, Rng};

use super::choices::legal;
use super::hand::Hand;
use super::{Action, Face, Rank, Sight};

pub(super) fn choose(view: Sight<'_>, level: Level, rng: &mut Rng) -> Option<Action> {
    let actions = legal(view);
    match level {
        Level::Random => rng.pick(&actions).cloned(),
        Level::Easy => play_greedily(view, actions, rng),
        Level::Hard => hard::choose(view, actions),
        Level::Normal => {
            let outlook = Outlook::new(view);
            cheapest(view, actions, rng, |action, left| {
                outlook.cost(action, left)
            })
        }
    }
}

/// Takes a win, and otherwise claims nothing unless it must.
pub(super) fn timeout(view: Sight<'_>, rng: &mut Rng) -> Option<Action> {
    let is_default =
        |action: &Action| matches!(action, Action::Hu {} | Action::Pass {} | Action::Draw {});
    legal(view)
        .into_iter()
        .find(is_default)
        .or_else(|| choose(view, Level::Easy, rng))
}

/// A win if there is one, or else any of the actions that cost least. `cost` gets the hand that an action leaves.
fn cheapest<Cost: Ord + Copy>(
    view: Sight<'_>,
    mut actions: Vec<Action>,
    rng: &mut Rng,
    cost: impl Fn(&Action, Hand) -> Cost,
) -> Option<Action> {
    if actions.len() == 1 || actions.first() == Some(&Action::Hu {}) {
        return Some(actions.swap_remove(0));
    }
    let hand = Hand::of(&view.private.hand);
    let costs: Vec<(Cost, &Action)> = actions
        .iter()
        .filter_map(|action| Some((cost(action, left_by(view, hand, action)?), action)))
        .collect();
    let least = costs.iter().map(|(cost, _)| *cost).min()?;
    let best: Vec<_> = costs
        .into_iter()
        .filter(|(cost, _)| *cost == least)
        .collect();
    rng.pick(&best).map(|(_, action)| (*action).clone())
}

pub(crate) fn left_by(view: Sight<'_>, hand: Hand, action: &Action) -> Option<Hand> {
    let offered = view.public.phase.offer().map(|offer| offer.card.face());
    match action {
        Action::PlayCards { cards } | Action::Chi { cards } => {
            hand.without(&cards.iter().map(|card| card.face()).collect::<Vec<Face>>())
        }
        Action::Peng {} => hand.after_peng(view.config, offered?),
        Action::Kai {} => hand.after_kai(offered?),
        Action::Hu {} | Action::Pass {} | Action::Draw {} => Some(hand),
    }
}

/// The easy bot leaves as few cards outside groups as it can, and does not look at the table. Where
/// that is a tie it claims, since the discard that follows sheds one. It takes soldiers for the least
/// of cards, though they make groups most easily.
fn play_greedily(view: Sight<'_>, actions: Vec<Action>, rng: &mut Rng) -> Option<Action> {
    let is_soldier = |face: &Face| face.card().rank() == Some(Rank::Soldier);
    cheapest(view, actions, rng, |action, left| {
        let shortfall = view.config.patterns.shortfall(&left.loose);
        (
            shortfall.strays,
            action.claim().is_none(),
            left.loose.each().filter(is_soldier).count(),
            Reverse(shortfall.taking_two),
        )
    })
}
