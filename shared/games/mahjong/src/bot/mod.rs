//! The bots, and what is done for a seat whose time has run out. Each sees only its own view.

pub(crate) mod danger;
mod opening;
mod outlook;
pub(crate) mod search;
mod sketch;

use paizhuo_engine::{Level, Rng};

use self::outlook::Outlook;
use crate::choices::{holding, kong, legal};
use crate::tiles::{Counts, Holding, Meld, MeldKind, Tile};
use crate::{Action, Phase, Sight};

pub(crate) fn choose(view: Sight<'_>, level: Level, rng: &mut Rng) -> Option<Action> {
    let actions = legal(view);
    if level == Level::Random {
        return rng.pick(&actions).cloned();
    }
    if actions.len() == 1 || actions.first() == Some(&Action::Hu {}) {
        return actions.into_iter().next();
    }
    match (view.public.phase, level) {
        (Phase::Exchange | Phase::Void, _) => {
            let hand = holding(view);
            best(actions, rng, |action| -opening::loss(hand, action))
        }
        (_, Level::Easy) => best(actions, rng, |action| greedy_worth(view, action)),
        _ => {
            let outlook = Outlook::new(view, level);
            let late = (level == Level::Hard).then(|| search::late_choice(view, &outlook, rng));
            (late.flatten()).or_else(|| best(actions, rng, |action| outlook.worth_of(action)))
        }
    }
}

/// Takes a win, and otherwise claims nothing.
pub(crate) fn timeout(view: Sight<'_>, rng: &mut Rng) -> Option<Action> {
    let mut actions = legal(view);
    let is_default = |action: &&Action| matches!(action, Action::Hu {} | Action::Pass {});
    if let Some(action) = actions.iter().find(is_default) {
        return Some(action.clone());
    }
    if view.public.phase.turn().is_none() {
        return choose(view, Level::Easy, rng);
    }
    actions.retain(|action| matches!(action, Action::PlayCards { .. }));
    best(actions, rng, |action| greedy_worth(view, action))
}

/// Any of those that are worth most.
fn best(actions: Vec<Action>, rng: &mut Rng, worth: impl Fn(&Action) -> f32) -> Option<Action> {
    let worths = Vec::from_iter(actions.iter().map(worth));
    let most = worths.iter().copied().fold(f32::MIN, f32::max);
    let equal = actions.into_iter().zip(worths).filter(|it| it.1 == most);
    let equal = Vec::from_iter(equal.map(|(action, _)| action));
    rng.pick(&equal).cloned()
}

/// The easy bot counts only the tiles that it lacks, and takes any kong that does not set it back.
fn greedy_worth(view: Sight<'_>, action: &Action) -> f32 {
    let taste = match action {
        Action::Kong { .. } => 0.5,
        Action::Peng {} => -0.5,
        _ => 0.0,
    };
    let missing = after(view, action, |hand| hand.missing());
    missing.map_or(f32::MIN, |missing| taste - f32::from(missing))
}

/// Looks at the tiles that an action leaves. After a peng, one of them is still to be discarded.
pub(crate) fn after<T>(
    view: Sight<'_>,
    action: &Action,
    look: impl FnOnce(Holding<'_>) -> T,
) -> Option<T> {
    let hand = holding(view);
    let meld = match *action {
        Action::PlayCards { ref cards } => return hand.without(*cards.first()?).map(look),
        Action::Kong { card } => kong(view, hand, card).ok()?,
        Action::Peng {} => Meld {
            kind: MeldKind::Peng,
            card: view.public.phase.offer()?.card,
        },
        _ => return Some(look(hand)),
    };
    let others = hand.melds.iter().filter(|it| it.card != meld.card);
    let melds = Vec::from_iter(others.copied().chain([meld]));
    let concealed = (hand.concealed).without(meld.card, meld.tiles_from_hand().max(1))?;
    Some(look(Holding {
        concealed,
        melds: &melds,
        ..hand
    }))
}

/// How closely a tile is tied to the others: 0 for a 1 or a 9 that stands alone.
pub(crate) fn ties(hand: Counts, tile: Tile) -> f32 {
    let has = |ranks| f32::from(tile.beside(ranks).is_some_and(|it| hand[it] > 0));
    let alike = f32::from(hand[tile].saturating_sub(1));
    let middling = f32::from((tile.rank() - 1).min(9 - tile.rank()).min(2));
    3.0 * alike + 2.0 * (has(-1) + has(1)) + has(-2) + has(2) + 0.3 * middling
}
