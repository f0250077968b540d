//! What a seat may do now.

use super::{Action, Arena, Order, Phase, Refusal, Sight, Slot, Unit};

pub(super) fn owes(view: Sight<'_>) -> bool {
    match view.public.phase {
        Phase::Loading => !view.public.units.is_empty() && !view.public.side(view.seat).loaded,
        Phase::Battle(turn) => turn.seat == view.seat,
        Phase::BetweenTurns | Phase::Over { .. } => false,
    }
}

pub(super) fn legal(view: Sight<'_>) -> Vec<Action> {
    if view.public.phase == Phase::Loading {
        return vec![Action::Loaded {}];
    }
    let arena = Arena::new(view.config, view.public);
    let orders = |unit| {
        uses(arena, unit)
            .chain(moves(arena, unit))
            .chain([Order::Wait])
    };
    ready(arena)
        .flat_map(|unit| orders(unit).map(|order| Action::new(unit.hero, order)))
        .collect()
}

pub(super) fn check(view: Sight<'_>, action: &Action) -> Result<(), Refusal> {
    match (view.public.phase, action.order()) {
        (Phase::Loading, None) => Ok(()),
        (Phase::Loading, Some(_)) => Err(Refusal::LoadingDue),
        (_, None) => Err(Refusal::BattleBegun),
        (_, Some((hero, order))) => {
            let unit = view.public.squad(view.seat).find(|unit| unit.hero == hero);
            Arena::new(view.config, view.public).check(unit.ok_or(Refusal::NotYourHero)?, order)
        }
    }
}

/// The units that may be given an order.
pub(super) fn ready(arena: Arena<'_>) -> impl Iterator<Item = &Unit> {
    (arena.public.standing()).filter(move |unit| arena.may_act(unit).is_ok())
}

pub(super) fn moves(arena: Arena<'_>, unit: &Unit) -> impl Iterator<Item = Order> + use<> {
    let reach = arena.may_move(unit).map(|()| arena.reach(unit));
    reach.unwrap_or_default().iter().map(Order::Move)
}

pub(super) fn uses<'a>(arena: Arena<'a>, unit: &'a Unit) -> impl Iterator<Item = Order> + 'a {
    Slot::ALL.into_iter().flat_map(move |slot| {
        let targets = arena
            .may_use(unit, slot)
            .map(|ability| arena.targets(unit, ability));
        (targets.unwrap_or_default().iter()).map(move |target| Order::Use(slot, target))
    })
}
