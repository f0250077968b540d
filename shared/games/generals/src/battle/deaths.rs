//! Deaths, which are gathered on both sides once the effects have settled.

use super::Battle;
use super::triggers::Occasion;
use crate::{CardId, Fact, Trigger, Unit, UnitId};

/// A tombstone that waits for a dying general's slot.
#[derive(Clone, Copy)]
pub(super) struct Bequest {
    pub(super) unit: UnitId,
    pub(super) card: CardId,
    pub(super) turns: u8,
}

impl Battle<'_> {
    /// Gathers deaths until there are none. Each pass removes a general or spends an effect on
    /// saving one, and only an effect adds one, so the limit on effects ends it.
    pub(super) fn settle(&mut self) {
        self.refresh();
        while !self.pending.dooms.is_empty() {
            let gathered = self.public().units.iter().filter(|unit| unit.is_dying());
            let batch: Vec<_> = gathered.map(|unit| self.doom(unit)).collect();
            self.fire(Trigger::BeforeDeath, &batch);
            let mut deaths = Vec::new();
            for occasion in batch {
                let unit = occasion.subject.and_then(|it| self.unit(it.unit()?));
                if let Some(unit) = unit.filter(Unit::is_dying) {
                    self.bury(&unit);
                    deaths.push(occasion.departed(unit));
                }
            }
            self.refresh();
            self.fire(Trigger::Deathrattle, &deaths);
        }
    }

    fn doom(&self, unit: &Unit) -> Occasion {
        let doom = self.pending.dooms.iter().find(|(id, _)| *id == unit.id);
        Occasion {
            chain: doom.map(|(_, chain)| chain.clone()).unwrap_or_default(),
            ..self.occasion_of(unit)
        }
    }

    fn bury(&mut self, dead: &Unit) {
        self.under(Fact::Died { unit: *dead }, |battle| {
            let bequest = battle.pending.bequests.iter().find(|it| it.unit == dead.id);
            if let Some(&Bequest { card, turns, .. }) = bequest {
                // It cannot fail: the slot has just been left.
                let _ = battle.bring(dead.seat, card, Some(dead.slot), Some(turns));
            }
        });
    }

    pub(super) fn bequeath(&mut self, bequest: Bequest) {
        self.pending.bequests.push(bequest);
        self.emit(Fact::Bequeathed {
            unit: bequest.unit,
            tombstone: bequest.card,
        });
    }

    /// Puts the newly dying down to the present chain, and forgets those that are saved or gone.
    pub(super) fn note_dooms(&mut self) {
        let (public, pending) = (&self.world.public, &mut self.pending);
        let is_dying = |id| public.unit(id).is_some_and(Unit::is_dying);
        pending.dooms.retain(|(id, _)| is_dying(*id));
        pending.bequests.retain(|bequest| is_dying(bequest.unit));
        for unit in public.units.iter().filter(|unit| unit.is_dying()) {
            if pending.dooms.iter().all(|(id, _)| *id != unit.id) {
                pending.dooms.push((unit.id, self.chain.clone()));
            }
        }
    }
}
