//! The bots, and what is done for a seat whose time has run out. Each sees only its own view.

mod outlook;

use outlook::Outlook;

use super::choices::legal;
use super::hand::Hand;
use super::{Action, Face, Sight};
use crate::engine::{Level, Rng};

pub(super) fn choose(view: Sight<'_>, level: Level, rng: &mut Rng) -> Option<Action> {
    let actions = legal(view);
    match level {
        Level::Random => rng.pick(&actions).cloned(),
        Level::Easy => cheapest(view, actions, rng, |action, left| {
            greedy_cost(view, action, left)
        }),
        Level::Normal | Level::Hard => {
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
fn cheapest(
    view: Sight<'_>,
    mut actions: Vec<Action>,
    rng: &mut Rng,
    cost: impl Fn(&Action, Hand) -> i32,
) -> Option<Action> {
    if actions.len() == 1 || actions.first() == Some(&Action::Hu {}) {
        return Some(actions.swap_remove(0));
    }
    let hand = Hand::of(&view.private.hand);
    let costs: Vec<(i32, &Action)> = actions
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

fn left_by(view: Sight<'_>, hand: Hand, action: &Action) -> Option<Hand> {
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

/// The easy bot counts the cards that are in no group, and looks no further. It claims whenever
/// that leaves no more of them, since the discard that follows sheds one.
fn greedy_cost(view: Sight<'_>, action: &Action, left: Hand) -> i32 {
    2 * i32::from(view.config.patterns.ungrouped(&left.loose)) - i32::from(action.claim().is_some())
}
