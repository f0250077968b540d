//! The bots. All but `random` weigh whole activations, and take the first action of the best.

mod search;
mod worth;

use search::{Plan, plans};

use paizhuo_engine::{Level, Rng};

use super::choices::legal;
use super::{Action, Arena, Sight};

/// How much `easy` may misjudge a plan by: about four health.
const BLUR: u32 = 4 * worth::HEALTH as u32;

pub(super) fn choose(view: Sight<'_>, level: Level, rng: &mut Rng) -> Option<Action> {
    if level == Level::Random || view.public.turn().is_none() {
        return rng.pick(&legal(view)).copied();
    }
    let arena = Arena::new(view.config, view.public);
    let judge = match level {
        Level::Easy => worth::material,
        _ => worth::position,
    };
    let mut plans = plans(arena, judge);
    // So that the lot falls among equals.
    rng.shuffle(&mut plans);
    let best: Option<Plan> = match level {
        Level::Hard => search::deepen(view.config, view.seat, plans, &[12, 4, 2]).0,
        Level::Easy => (plans.into_iter()).max_by_key(|plan| plan.worth + rng.below(BLUR) as i32),
        _ => search::deepen(view.config, view.seat, plans, &[6]).0,
    };
    best.map(|plan| plan.first)
}
