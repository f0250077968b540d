//! What each effect does.

use paizhuo_engine::Seat;

use super::Battle;
use super::combat::Harm;
use super::deaths::Bequest;
use super::triggers::Listener;
use crate::{Aim, CardId, Effect, Fact, Failure, Source, Stats, Target, Unit, opponent};

type Done = Result<(), Failure>;

impl Battle<'_> {
    pub(super) fn apply(
        &mut self,
        listener: Listener<'_>,
        effect: Effect,
        targets: &[Target],
    ) -> Done {
        if effect.is_aimed() {
            for &target in targets {
                if self.spend_effect() && self.public().troops(target).is_some() {
                    self.affect(listener.source, effect, target)?;
                }
            }
        } else if self.spend_effect() {
            self.provide(listener, effect)?;
        }
        self.refresh();
        Ok(())
    }

    /// An effect on one target.
    fn affect(&mut self, source: Source, effect: Effect, target: Target) -> Done {
        let general = target.unit().and_then(|id| self.unit(id));
        match (effect, general) {
            (Effect::Damage(amount), _) => {
                let harm = self.hurt(target, amount.into());
                self.take_heart(target.unit(), harm, Harm::None);
                self.take_heart(source.unit, Harm::None, harm);
            }
            (Effect::Heal(most), _) => {
                let full = i16::from(self.config.numbers.lord_troops);
                let lost = full.saturating_sub(self.public().troops(target).unwrap_or(full));
                let amount = general.map_or(lost, |unit| unit.wounds).min(most.into());
                if amount > 0 {
                    self.emit(Fact::Healed { target, amount });
                }
            }
            (Effect::Strike, _) => {
                let striker = source.unit.filter(|id| self.unit(*id).is_some());
                let attacker = striker.ok_or(Failure::StrikerGone)?;
                if target != Target::Unit(attacker) {
                    self.under(Fact::Struck { attacker, target }, |battle| {
                        battle.fight(attacker, target, false);
                    });
                }
            }
            (
                Effect::Modify {
                    attack,
                    troops,
                    morale,
                },
                Some(Unit { id: unit, .. }),
            ) => {
                let by = Stats::new(attack, troops);
                if by != Stats::default() {
                    self.emit(Fact::Modified { unit, by });
                }
                self.change_morale(unit, morale);
            }
            (Effect::Status(status), Some(unit)) => self.set_status(unit.id, status, true),
            (Effect::Rout, Some(unit)) => self.rout(&unit),
            // What is left is for generals, and this target turned out to be a lord.
            _ => {}
        }
        Ok(())
    }

    /// An effect on a whole side, or on the attack in progress.
    fn provide(&mut self, listener: Listener<'_>, effect: Effect) -> Done {
        // What the owner gives up is a price, to be paid in full. An opponent loses what it has.
        let is_own = listener.ability.target != Aim::EnemyLord;
        let owner = listener.source.seat;
        let seat = if is_own { owner } else { opponent(owner) };
        let bearer = self.bearer(listener).filter(|_| is_own);
        let vacated = bearer.map(|unit| unit.slot);
        let side = self.public().side(seat);
        match effect {
            Effect::Provisions(by) => {
                let had = side.provisions;
                if is_own && had.checked_add_signed(by.min(0)).is_none() {
                    return Err(Failure::TooFewProvisions);
                }
                let has = (had.saturating_add_signed(by)).min(self.config.numbers.provisions_limit);
                let by = has.wrapping_sub(had).cast_signed();
                if by != 0 {
                    self.emit(Fact::ProvisionsChanged { seat, by });
                }
            }
            Effect::Draw(cards) => (0..cards).for_each(|_| self.draw(seat)),
            Effect::Discard(cards) => {
                if is_own && side.hand_size < cards {
                    return Err(Failure::TooFewCards);
                }
                for _ in 0..cards {
                    let hand = self.world.hand(seat).to_vec();
                    if let Some(card) = self.pick(&hand) {
                        self.emit(Fact::Discarded { seat, card });
                    }
                }
            }
            Effect::Summon(card) => self.bring(seat, card, vacated, None)?,
            Effect::AddCard(card) => self.gain(seat, card),
            Effect::Tombstone { card, turns } => {
                let dying = bearer
                    .and_then(|it| self.unit(it.id))
                    .filter(Unit::is_dying);
                match dying.map(|unit| unit.id) {
                    Some(unit) => self.bequeath(Bequest { unit, card, turns }),
                    None => self.bring(seat, card, vacated, Some(turns))?,
                }
            }
            Effect::AdjustDamage { part, by, to } => self.adjust_damage(part, by, to),
            Effect::Cancel => self.cancel(),
            _ => {}
        }
        Ok(())
    }

    /// Puts a general, or with a counter a tombstone, in the slot wished for or else in any free one.
    pub(super) fn bring(
        &mut self,
        seat: Seat,
        card: CardId,
        wish: Option<u8>,
        turns_left: Option<u8>,
    ) -> Done {
        let (config, public) = (self.config, self.public());
        let slot = (public.free_slots(config, seat))
            .min_by_key(|slot| Some(*slot) != wish)
            .ok_or(Failure::FieldFull)?;
        if let Some(card) = config.card(card) {
            let unit = Unit {
                turns_left,
                ..Unit::new(config, card, public.next_unit, seat, slot)
            };
            self.emit(Fact::Entered { unit });
        }
        Ok(())
    }
}
