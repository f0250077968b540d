//! Firing a trigger: who listens, in what order, and what keeps one ability from harming the rest.

use std::cmp::Reverse;

use paizhuo_engine::Seat;

use super::Battle;
use crate::{
    Ability, About, CardId, Condition, Count, Effect, Fact, Limit, Role, Source, Target, Trigger,
    Unit, UnitId, opponent,
};

/// The most abilities in one chain.
const DEEPEST: usize = 16;
/// The most effects in one action.
const MOST_EFFECTS: u16 = 500;

/// One ability of one unit, or without a unit, of the tactic being played.
pub(super) type Link = (Option<UnitId>, u8);

/// What a trigger is fired for.
pub(super) struct Occasion {
    /// Whose turn, card or unit it is about. In an attack, that is the attacker.
    pub(super) seat: Seat,
    pub(super) subject: Option<Target>,
    pub(super) defender: Option<(Seat, Target)>,
    pub(super) chosen: Option<Target>,
    /// The card being played, if it does not enter the field.
    pub(super) tactic: Option<CardId>,
    /// The subject as it last was, if it has left the field.
    pub(super) departed: Option<Unit>,
    /// The abilities that led to it.
    pub(super) chain: Vec<Link>,
}

impl Occasion {
    pub(super) fn departed(self, unit: Unit) -> Self {
        Self {
            departed: Some(unit),
            ..self
        }
    }

    /// The one card off the field that hears of it.
    fn guest(&self) -> Option<Source> {
        let tactic = self.tactic.map(|card| Source {
            seat: self.seat,
            card,
            unit: None,
        });
        tactic.or(self.departed.as_ref().map(Source::from))
    }

    fn concerns(&self, source: Source, ability: &Ability) -> bool {
        let (seat, subject) = match (ability.condition.role, self.defender) {
            (Role::Defender, Some((seat, defender))) => (seat, Some(defender)),
            _ => (self.seat, self.subject),
        };
        let is_itself = ability.trigger.is_of_a_turn() || subject == source.unit.map(Target::Unit);
        let is_lord = subject == Some(Target::Lord(seat));
        match ability.condition.about {
            About::Enemy => seat != source.seat,
            _ if seat != source.seat => false,
            About::Itself => is_itself,
            About::Ally => !is_itself && !is_lord,
            About::Lord => is_lord,
        }
    }
}

/// An ability that is to run for an occasion.
#[derive(Clone, Copy)]
pub(super) struct Listener<'a> {
    pub(super) source: Source,
    pub(super) ability: &'a Ability,
    pub(super) occasion: &'a Occasion,
    /// The ability's place on its card.
    index: u8,
}

impl Listener<'_> {
    fn link(&self) -> Link {
        (self.source.unit, self.index)
    }

    /// Whether the two are one side's copies of one ability, heard for one occasion.
    fn doubles(&self, other: &Self) -> bool {
        self.source.seat == other.source.seat
            && std::ptr::eq(self.ability, other.ability)
            && std::ptr::eq(self.occasion, other.occasion)
    }
}

impl Battle<'_> {
    pub(super) fn occasion(&self, seat: Seat) -> Occasion {
        Occasion {
            seat,
            subject: None,
            defender: None,
            chosen: None,
            tactic: None,
            departed: None,
            chain: self.chain.clone(),
        }
    }

    pub(super) fn occasion_of(&self, unit: &Unit) -> Occasion {
        Occasion {
            subject: Some(Target::Unit(unit.id)),
            ..self.occasion(unit.seat)
        }
    }

    /// One pass over the listeners to some occasions that happen together.
    pub(super) fn fire(&mut self, trigger: Trigger, occasions: &[Occasion]) {
        let config = self.config;
        let mut listeners = Vec::new();
        for occasion in occasions {
            let on_the_field = self.public().units.iter().map(Source::from);
            for source in on_the_field.chain(occasion.guest()) {
                for (index, ability) in (0..).zip(config.abilities(source.card)) {
                    if ability.trigger == trigger && occasion.concerns(source, ability) {
                        let listener = Listener {
                            source,
                            ability,
                            occasion,
                            index,
                        };
                        // After its equals, so that the order is stable.
                        let place = listeners.partition_point(|it| rank(it) <= rank(&listener));
                        listeners.insert(place, listener);
                    }
                }
            }
        }
        let mut heard: Vec<Listener<'_>> = Vec::new();
        for listener in listeners {
            let is_spare = listener.ability.unique && heard.iter().any(|it| it.doubles(&listener));
            if !is_spare && self.still_applies(listener) {
                heard.push(listener);
                self.run(listener);
            }
        }
    }

    fn still_applies(&self, listener: Listener<'_>) -> bool {
        let (source, ability, occasion) = (listener.source, listener.ability, listener.occasion);
        let unit = self.bearer(listener);
        let is_moot = match ability.trigger {
            Trigger::BeforeAttack => self.is_cancelled(),
            Trigger::BeforeDeath => !(occasion.subject.and_then(|it| self.unit(it.unit()?)))
                .is_some_and(|subject| subject.is_dying()),
            _ => false,
        };
        unit.is_some() == source.unit.is_some()
            && !is_moot
            && !occasion.chain.contains(&listener.link())
            && self.holds(&ability.condition, source.seat, unit.as_ref())
    }

    /// The unit that has the ability: on the field, or as it was when this occasion took it off.
    pub(super) fn bearer(&self, listener: Listener<'_>) -> Option<Unit> {
        let id = listener.source.unit?;
        (self.unit(id)).or(listener.occasion.departed.filter(|unit| unit.id == id))
    }

    pub(super) fn holds(&self, condition: &Condition, seat: Seat, unit: Option<&Unit>) -> bool {
        let Some(count) = condition.count else {
            return true;
        };
        let public = self.public();
        let others = |seat| {
            let generals = public.generals(seat);
            generals
                .filter(|it| Some(it.id) != unit.map(|own| own.id))
                .count() as i16
        };
        let number = match count {
            Count::Morale => unit.map_or(0, |unit| unit.morale.into()),
            Count::Wounds => unit.map_or(0, |unit| unit.wounds),
            Count::Allies => others(seat),
            Count::Enemies => others(opponent(seat)),
            Count::Hand => public.side(seat).hand_size.into(),
            Count::LordTroops => public.side(seat).troops,
        };
        (condition.at_least).is_none_or(|least| number >= least.into())
            && condition.at_most.is_none_or(|most| number <= most.into())
    }

    /// Runs an ability whole, or undoes it and all that it set off.
    fn run(&mut self, listener: Listener<'_>) {
        let targets = self.targets(listener);
        let can_act = |effect: &Effect| match *effect {
            Effect::AdjustDamage { part, .. } => self.deals(part),
            _ => !effect.is_aimed() || !targets.is_empty(),
        };
        if !listener.ability.effects.iter().any(can_act) {
            return;
        }
        if listener.occasion.chain.len() >= DEEPEST {
            return self.reach(Limit::Depth);
        }
        if self.effects >= MOST_EFFECTS {
            return self.reach(Limit::Effects);
        }
        let before = (self.world.clone(), self.pending.clone(), self.events.len());
        let mut chain = listener.occasion.chain.clone();
        chain.push(listener.link());
        let outer = std::mem::replace(&mut self.chain, chain);
        let (source, ability) = (listener.source, listener.index);
        let result = self.under(Fact::Triggered { source, ability }, |battle| {
            let mut effects = listener.ability.effects.iter();
            effects.try_for_each(|effect| battle.apply(listener, *effect, &targets))
        });
        self.chain = outer;
        if let Err(cause) = result {
            let logged;
            (self.world, self.pending, logged) = before;
            self.events.truncate(logged);
            self.emit(Fact::Failed {
                source,
                ability,
                cause,
            });
        }
    }

    /// Counts one effect on one target, if the action may have another.
    pub(super) fn spend_effect(&mut self) -> bool {
        let may = self.effects < MOST_EFFECTS;
        if may {
            self.effects += 1;
        } else {
            self.reach(Limit::Effects);
        }
        may
    }
}

/// By priority, and then by order of entry, in which a tactic comes last.
fn rank(listener: &Listener<'_>) -> impl Ord + use<> {
    let entry = listener.source.unit.unwrap_or(UnitId(u32::MAX));
    (Reverse(listener.ability.priority), entry)
}
