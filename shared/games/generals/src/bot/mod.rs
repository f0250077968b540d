//! The bots. They know no card: they try moves on what they can see, and weigh the results.

mod search;
mod worth;

use search::{Breadth, Search};

use paizhuo_engine::{Level, Rng};

use super::{Action, Aim, Sight, choices};

/// Follows the move that looks best with one more.
const NORMAL: Breadth = Breadth {
    lines: 1,
    moves: 2,
    replies: 0,
};
/// Follows several lines to the end of the turn, and tries the enemy's attacks on the best.
const HARD: Breadth = Breadth {
    lines: 4,
    moves: 12,
    replies: 5,
};

pub(super) fn choose(view: Sight<'_>, level: Level, rng: &mut Rng) -> Option<Action> {
    let actions = distinct(view);
    match level {
        _ if actions.len() == 1 => actions.first().copied(),
        Level::Random => rng.pick(&actions).copied(),
        Level::Easy => Some(Search::new(view, rng).any_fair_move()),
        Level::Normal => Some(Search::new(view, rng).best_move(NORMAL)),
        Level::Hard => Some(Search::new(view, rng).best_move(HARD)),
    }
}

/// The legal actions, with a choice of slots only for a general that cares who is next to it.
fn distinct(view: Sight<'_>) -> Vec<Action> {
    choices::list(view, |card| {
        (card.abilities.iter()).any(|ability| ability.target == Aim::Neighbours)
    })
}
