//! Standing auras. They are summed afresh from nothing, so none can linger or be counted twice.

use super::Battle;
use crate::{Ability, Effect, Fact, Stats, Trigger, Unit};

impl Battle<'_> {
    /// Brings every general's aura up to date with the field.
    pub(super) fn refresh(&mut self) {
        let mut auras: Vec<(Unit, &Ability)> = Vec::new();
        for giver in &self.public().units {
            for ability in self.config.abilities(giver.card) {
                let doubles = |(other, known): &(Unit, &Ability)| {
                    other.seat == giver.seat && std::ptr::eq(*known, ability)
                };
                if ability.trigger == Trigger::Standing
                    && !(ability.unique && auras.iter().any(doubles))
                    && self.holds(&ability.condition, giver.seat, Some(giver))
                {
                    auras.push((*giver, ability));
                }
            }
        }
        let change = |unit: &Unit| {
            let aura = (auras.iter())
                .filter(|(giver, ability)| ability.target.covers(giver.seat, Some(giver), unit))
                .flat_map(|(_, ability)| &ability.effects)
                .fold(Stats::default(), |sum, effect| match *effect {
                    Effect::Modify { attack, troops, .. } => sum.plus(Stats::new(attack, troops)),
                    _ => sum,
                });
            (aura != unit.aura).then_some((unit.id, aura))
        };
        for (unit, aura) in Vec::from_iter(self.public().units.iter().filter_map(change)) {
            self.emit(Fact::AuraChanged { unit, aura });
        }
        self.note_dooms();
    }
}
