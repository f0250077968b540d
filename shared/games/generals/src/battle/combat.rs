//! Attacks, damage and morale.

use super::Battle;
use super::triggers::Occasion;
use crate::{Fact, Part, Status, Target, Trigger, Unit, UnitId};

/// An attack in progress, which abilities may change.
#[derive(Clone, Copy, Default)]
pub(super) struct Clash {
    attacker: UnitId,
    blow: i16,
    /// `None` if nobody strikes back.
    counter: Option<i16>,
    cancelled: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Harm {
    /// Also for a lord, and for a general that was dying already.
    None,
    Survived,
    Killed,
}

impl Battle<'_> {
    /// An attack, or without `countered`, a strike.
    pub(super) fn fight(&mut self, attacker: UnitId, target: Target, countered: bool) {
        let Some(unit) = self.unit(attacker) else {
            return;
        };
        let occasion = [Occasion {
            defender: self.seat_of(target).map(|seat| (seat, target)),
            ..self.occasion_of(&unit)
        }];
        self.pending.clashes.push(Clash {
            attacker,
            ..Clash::default()
        });
        self.fire(Trigger::BeforeAttack, &occasion);
        // A general that was dying before it began, as one that strikes back may be, goes on.
        let can_go_on = |now: Unit| unit.is_dying() || !now.is_dying();
        if !self.unit(attacker).is_some_and(can_go_on) || self.public().troops(target).is_none() {
            self.cancel();
        }
        if !self.is_cancelled() {
            let attack = |id| self.unit(id).map(|unit| unit.attack(self.config));
            let blow = attack(attacker).unwrap_or(0);
            let counter = target.unit().filter(|_| countered).and_then(attack);
            if let Some(clash) = self.pending.clashes.last_mut() {
                (clash.blow, clash.counter) = (blow, counter);
            }
            self.fire(Trigger::CalculateDamage, &occasion);
        }
        if let Some(clash) = self.pending.clashes.pop().filter(|clash| !clash.cancelled) {
            self.exchange(clash, target);
            self.fire(Trigger::AfterAttack, &occasion);
        }
    }

    /// Both blows land before either general's morale moves.
    fn exchange(&mut self, clash: Clash, target: Target) {
        let dealt = self.hurt(target, clash.blow);
        let taken = self.hurt(Target::Unit(clash.attacker), clash.counter.unwrap_or(0));
        self.take_heart(Some(clash.attacker), taken, dealt);
        self.take_heart(target.unit(), dealt, taken);
        self.refresh();
    }

    pub(super) fn is_cancelled(&self) -> bool {
        (self.pending.clashes.last()).is_some_and(|clash| clash.cancelled)
    }

    pub(super) fn cancel(&mut self) {
        if let Some(clash) = self.pending.clashes.last_mut().filter(|it| !it.cancelled) {
            clash.cancelled = true;
            let attacker = clash.attacker;
            self.emit(Fact::Cancelled { attacker });
        }
    }

    /// Whether the attack in progress has this part.
    pub(super) fn deals(&self, part: Part) -> bool {
        let clash = self.pending.clashes.last();
        clash.is_some_and(|clash| part == Part::Blow || clash.counter.is_some())
    }

    pub(super) fn adjust_damage(&mut self, part: Part, by: Option<i8>, to: Option<u8>) {
        let amount = (self.pending.clashes.last_mut()).and_then(|clash| match part {
            Part::Blow => Some(&mut clash.blow),
            Part::Counter => clash.counter.as_mut(),
        });
        if let Some(amount) = amount {
            let set = to.map_or(*amount, i16::from);
            *amount = set.saturating_add(by.unwrap_or(0).into()).max(0);
            let amount = *amount;
            self.emit(Fact::DamageAdjusted { part, amount });
        }
    }

    pub(super) fn hurt(&mut self, target: Target, amount: i16) -> Harm {
        let Some(troops) = self.public().troops(target).filter(|_| amount > 0) else {
            return Harm::None;
        };
        let unit = target.unit().and_then(|id| self.unit(id));
        if let Some(unit) = unit.filter(|unit| unit.statuses.has(Status::Shield)) {
            self.set_status(unit.id, Status::Shield, false);
            return Harm::None;
        }
        self.emit(Fact::Damaged { target, amount });
        self.note_dooms();
        if unit.is_none() || troops <= 0 {
            Harm::None
        } else if troops > amount {
            Harm::Survived
        } else {
            Harm::Killed
        }
    }

    /// Surviving damage costs 1 morale and a kill gives 1. Both at once change nothing.
    pub(super) fn take_heart(&mut self, unit: Option<UnitId>, taken: Harm, dealt: Harm) {
        let by = i8::from(dealt == Harm::Killed) - i8::from(taken == Harm::Survived);
        if let Some(unit) = unit
            .and_then(|id| self.unit(id))
            .filter(|it| !it.is_dying())
        {
            self.change_morale(unit.id, by);
        }
    }

    pub(super) fn change_morale(&mut self, id: UnitId, by: i8) {
        let Some(unit) = self.unit(id).filter(Unit::is_general) else {
            return;
        };
        let morale = (unit.morale.saturating_add_signed(by)).min(self.config.numbers.morale_limit);
        let by = morale.wrapping_sub(unit.morale).cast_signed();
        if by != 0 {
            self.under(Fact::MoraleChanged { unit: id, by }, |battle| {
                if morale == 0 {
                    battle.fire(Trigger::MoraleZero, &[battle.occasion_of(&unit)]);
                }
            });
        }
    }

    pub(super) fn set_status(&mut self, unit: UnitId, status: Status, on: bool) {
        if self
            .unit(unit)
            .is_some_and(|it| it.statuses.has(status) != on)
        {
            self.emit(Fact::StatusChanged { unit, status, on });
        }
    }
}
