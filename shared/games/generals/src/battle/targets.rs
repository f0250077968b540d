//! Whom an ability falls on.

use std::cmp::Reverse;

use paizhuo_engine::Seat;

use super::Battle;
use super::triggers::Listener;
use crate::{Aim, Target, Unit, opponent};

impl Aim {
    /// Whether a general is among those that this aim takes or picks from, for a card of `seat`
    /// that is, or was, the unit `own`.
    pub(super) fn covers(self, seat: Seat, own: Option<&Unit>, unit: &Unit) -> bool {
        let is_itself = own.is_some_and(|own| own.id == unit.id);
        let is_ally = unit.seat == seat && !is_itself;
        unit.is_general()
            && match self {
                Self::Itself => is_itself,
                Self::Allies | Self::RandomAlly => is_ally,
                Self::Enemies | Self::RandomEnemy | Self::StrongestEnemy => unit.seat != seat,
                Self::Everyone => !is_itself,
                Self::Neighbours => {
                    is_ally && own.is_some_and(|own| own.slot.abs_diff(unit.slot) == 1)
                }
                _ => false,
            }
    }
}

impl Battle<'_> {
    /// Lords, and generals that are on the field, in order of entry.
    pub(super) fn targets(&mut self, listener: Listener<'_>) -> Vec<Target> {
        let (aim, seat) = (listener.ability.target, listener.source.seat);
        let (own, occasion) = (self.bearer(listener), listener.occasion);
        let covered = (self.public().units.iter()).filter(|it| aim.covers(seat, own.as_ref(), it));
        let living = covered.clone().filter(|unit| !unit.is_dying());
        let target = |unit: &Unit| Target::Unit(unit.id);
        let one = match aim {
            Aim::Itself | Aim::Allies | Aim::Enemies | Aim::Everyone | Aim::Neighbours => {
                return covered.map(target).collect();
            }
            Aim::Subject | Aim::Attacker => occasion.subject,
            Aim::Defender => occasion.defender.map(|(_, defender)| defender),
            Aim::OwnLord => Some(Target::Lord(seat)),
            Aim::EnemyLord => Some(Target::Lord(opponent(seat))),
            Aim::RandomAlly | Aim::RandomEnemy => {
                let candidates: Vec<_> = living.map(target).collect();
                self.pick(&candidates)
            }
            Aim::StrongestEnemy => living
                .min_by_key(|unit| Reverse(unit.attack(self.config)))
                .map(target),
            Aim::ChosenAlly | Aim::ChosenEnemy | Aim::ChosenEnemyOrLord => occasion.chosen,
        };
        Vec::from_iter(one.filter(|target| self.public().troops(*target).is_some()))
    }

    pub(super) fn seat_of(&self, target: Target) -> Option<Seat> {
        match target {
            Target::Lord(seat) => Some(seat),
            Target::Unit(id) => self.unit(id).map(|unit| unit.seat),
        }
    }
}
