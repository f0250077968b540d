//! What a move would do, worked out from the player's own view.

use paizhuo_engine::Seat;

use super::battle::{Battle, World};
use super::{Action, Fact, SEATS, Sight, Target, choices};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preview {
    /// For each lord and general now on the field whose troops would change, or that would leave.
    pub changes: Vec<Change>,
    /// An ability would cancel the attack.
    pub cancelled: bool,
    /// If not, some effects are left to chance, and `changes` leaves those out.
    pub certain: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub target: Target,
    /// Negative for a loss, which may be more than the troops that there are.
    pub troops: i16,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Stays,
    Dies,
    Routs,
}

/// The outcome of a play or an attack with every ability that it sets off, or `None` if the seat
/// may not make it now. It is the only part of the trigger engine that a page needs to link.
pub fn preview(view: Sight<'_>, action: &Action) -> Option<Preview> {
    let is_a_move = choices::owes(view) && *action != Action::EndTurn {};
    choices::check(view, action).ok().filter(|()| is_a_move)?;
    let mut certain = true;
    let mut dice = |_| {
        certain = false;
        None
    };
    let (_, events) = Battle::new(view.config, World::imagined(view), &mut dice).act(action);

    let lords = Seat::all(SEATS).map(Target::Lord);
    let units = view.public.units.iter().map(|unit| Target::Unit(unit.id));
    let mut changes = Vec::from_iter(lords.chain(units).map(|target| Change {
        target,
        troops: 0,
        fate: Fate::Stays,
    }));
    let mut public = view.public.clone();
    for event in &events {
        public.fold(&event.fact);
        for change in &mut changes {
            let target = change.target;
            if let Some((now, before)) = public.troops(target).zip(view.public.troops(target)) {
                change.troops = now.saturating_sub(before);
            }
            change.fate = match (&event.fact, target) {
                (Fact::Died { unit }, Target::Unit(id)) if unit.id == id => Fate::Dies,
                (Fact::Routed { unit }, Target::Unit(id)) if unit.id == id => Fate::Routs,
                (Fact::Ended { winner }, Target::Lord(seat)) if *winner != Some(seat) => Fate::Dies,
                _ => change.fate,
            };
        }
    }
    changes.retain(|change| change.troops != 0 || change.fate != Fate::Stays);
    let cancelled = events.iter().any(|event| match (&event.fact, action) {
        (Fact::Cancelled { attacker }, Action::Attack { attacker: own, .. }) => attacker == own,
        _ => false,
    });
    Some(Preview {
        changes,
        cancelled,
        certain,
    })
}
