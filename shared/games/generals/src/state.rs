//! The three parts of a round's state, and how each folds an event.

use paizhuo_engine::Seat;
use serde::{Deserialize, Serialize};

use super::{CardId, Config, Fact, SEATS, Target, Unit, UnitId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Public {
    /// Counted over both players, from 1. It is 0 until the deal is over.
    pub turn: u16,
    pub first: Seat,
    /// Whose turn it is.
    pub active: Seat,
    /// The cards played and attacks made in this turn.
    pub moves: u8,
    /// By seat.
    pub sides: [Side; SEATS as usize],
    /// Both fields, in order of entry.
    pub units: Vec<Unit>,
    pub next_unit: UnitId,
    pub over: bool,
    pub winner: Option<Seat>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Side {
    /// The lord's.
    pub troops: i16,
    pub provisions: u8,
    /// How many turns this player has begun.
    pub turns: u16,
    pub hand_size: u8,
    pub deck_size: u8,
    /// How many draws have found the deck empty, which is the damage of the last one.
    pub fatigue: i16,
    /// The cards played, discarded and burned, oldest first.
    pub spent: Vec<CardId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Private {
    /// Oldest first.
    pub hand: Vec<CardId>,
    /// What is left in the deck, in the order of the ids.
    pub undrawn: Vec<CardId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret {
    /// By seat. The last card is the top one.
    pub(super) decks: [Vec<CardId>; SEATS as usize],
}

/// A seat's place in a pair. An event from a file may name any seat, and must not cause a panic.
pub(super) fn place(seat: Seat) -> usize {
    (seat.0 % SEATS).into()
}

impl Public {
    pub(super) fn blank(config: &Config) -> Self {
        let side = Side {
            troops: config.numbers.lord_troops.into(),
            deck_size: config.numbers.deck_size,
            ..Side::default()
        };
        Self {
            turn: 0,
            first: Seat(0),
            active: Seat(0),
            moves: 0,
            sides: [side.clone(), side],
            units: Vec::new(),
            next_unit: UnitId(1),
            over: false,
            winner: None,
        }
    }

    pub fn side(&self, seat: Seat) -> &Side {
        &self.sides[place(seat)]
    }

    pub fn unit(&self, id: UnitId) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.id == id)
    }

    /// A seat's generals and tombstones, in order of entry.
    pub fn field(&self, seat: Seat) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(move |unit| unit.seat == seat)
    }

    pub fn generals(&self, seat: Seat) -> impl Iterator<Item = &Unit> {
        self.field(seat).filter(|unit| unit.is_general())
    }

    /// From the middle outwards.
    pub(crate) fn free_slots(&self, config: &Config, seat: Seat) -> impl Iterator<Item = u8> {
        let slots = config.numbers.slots;
        let outwards = (0..slots).map(move |step| match step % 2 {
            0 => slots / 2 + step / 2,
            _ => slots / 2 - step.div_ceil(2),
        });
        outwards.filter(move |slot| self.field(seat).all(|unit| unit.slot != *slot))
    }

    /// Those of a lord, or of a general that is on the field.
    pub fn troops(&self, target: Target) -> Option<i16> {
        match target {
            Target::Lord(seat) => Some(self.side(seat).troops),
            Target::Unit(id) => (self.unit(id).filter(|it| it.is_general())).map(Unit::troops),
        }
    }

    pub(super) fn fold(&mut self, fact: &Fact) {
        match *fact {
            Fact::Started { first } => (self.first, self.active) = (first, first),
            Fact::TurnStarted { seat, provisions } => self.start_turn(seat, provisions),
            Fact::Drew { seat } => self.sides[place(seat)].count(1, -1),
            Fact::Gained { seat, .. } => self.sides[place(seat)].count(1, 0),
            Fact::Burned { seat, card } => self.sides[place(seat)].spend(card, 0, -1),
            Fact::Discarded { seat, card } => self.sides[place(seat)].spend(card, -1, 0),
            Fact::Fatigued { seat } => {
                let side = &mut self.sides[place(seat)];
                side.fatigue = side.fatigue.saturating_add(1);
            }
            Fact::Played {
                seat, card, cost, ..
            } => {
                let side = &mut self.sides[place(seat)];
                side.spend(card, -1, 0);
                side.provisions = side.provisions.saturating_sub(cost);
                self.moves = self.moves.saturating_add(1);
            }
            Fact::ProvisionsChanged { seat, by } => {
                let side = &mut self.sides[place(seat)];
                side.provisions = side.provisions.saturating_add_signed(by);
            }
            Fact::Entered { unit } => {
                self.next_unit = UnitId(unit.id.0.saturating_add(1));
                self.units.push(unit);
            }
            Fact::Attacked { attacker, .. } => {
                self.moves = self.moves.saturating_add(1);
                self.change(attacker, &|unit| unit.attacked = true);
            }
            Fact::Damaged { target, amount } => self.wound(target, amount),
            Fact::Healed { target, amount } => self.wound(target, amount.saturating_neg()),
            Fact::Modified { unit, by } => self.change(unit, &|it| it.base = it.base.plus(by)),
            Fact::MoraleChanged { unit, by } => {
                self.change(unit, &|it| it.morale = it.morale.saturating_add_signed(by));
            }
            Fact::StatusChanged { unit, status, on } => {
                self.change(unit, &|it| it.statuses = it.statuses.with(status, on));
            }
            Fact::AuraChanged { unit, aura } => self.change(unit, &|it| it.aura = aura),
            Fact::CountedDown { unit } => self.change(unit, &|it| {
                it.turns_left = it.turns_left.map(|turns| turns.saturating_sub(1));
            }),
            Fact::Routed { unit } | Fact::Died { unit } | Fact::Expired { unit } => {
                self.units.retain(|it| it.id != unit.id);
            }
            Fact::Ended { winner } => (self.over, self.winner) = (true, winner),
            Fact::DeckChosen { .. }
            | Fact::Shuffled { .. }
            | Fact::TurnEnded { .. }
            | Fact::Saw { .. }
            | Fact::Lost { .. }
            | Fact::Struck { .. }
            | Fact::Cancelled { .. }
            | Fact::DamageAdjusted { .. }
            | Fact::Bequeathed { .. }
            | Fact::Triggered { .. }
            | Fact::Failed { .. }
            | Fact::Stopped { .. } => {}
        }
    }

    fn start_turn(&mut self, seat: Seat, provisions: u8) {
        (self.turn, self.active, self.moves) = (self.turn.saturating_add(1), seat, 0);
        let side = &mut self.sides[place(seat)];
        (side.turns, side.provisions) = (side.turns.saturating_add(1), provisions);
        for unit in self.units.iter_mut().filter(|unit| unit.seat == seat) {
            (unit.fresh, unit.attacked) = (false, false);
        }
    }

    fn change(&mut self, id: UnitId, change: &dyn Fn(&mut Unit)) {
        if let Some(unit) = self.units.iter_mut().find(|unit| unit.id == id) {
            change(unit);
        }
    }

    fn wound(&mut self, target: Target, amount: i16) {
        match target {
            Target::Lord(seat) => {
                let side = &mut self.sides[place(seat)];
                side.troops = side.troops.saturating_sub(amount);
            }
            Target::Unit(id) => self.change(id, &|it| it.wounds = it.wounds.saturating_add(amount)),
        }
    }
}

impl Side {
    fn count(&mut self, hand: i8, deck: i8) {
        self.hand_size = self.hand_size.saturating_add_signed(hand);
        self.deck_size = self.deck_size.saturating_add_signed(deck);
    }

    fn spend(&mut self, card: CardId, hand: i8, deck: i8) {
        self.count(hand, deck);
        self.spent.push(card);
    }
}

impl Private {
    pub(super) fn fold(&mut self, own: Seat, fact: &Fact) {
        match *fact {
            Fact::DeckChosen { seat, ref cards } if seat == own => self.undrawn.clone_from(cards),
            Fact::Saw { seat, card } if seat == own => {
                take(&mut self.undrawn, card);
                self.hand.push(card);
            }
            Fact::Burned { seat, card } if seat == own => take(&mut self.undrawn, card),
            Fact::Gained { seat, card } if seat == own => self.hand.push(card),
            Fact::Played { seat, card, .. } | Fact::Discarded { seat, card } if seat == own => {
                take(&mut self.hand, card);
            }
            _ => {}
        }
    }
}

fn take(cards: &mut Vec<CardId>, card: CardId) {
    if let Some(place) = cards.iter().position(|held| *held == card) {
        cards.remove(place);
    }
}

impl Secret {
    pub(super) fn fold(&mut self, fact: &Fact) {
        match *fact {
            Fact::Shuffled { seat, ref cards } => self.decks[place(seat)].clone_from(cards),
            Fact::Drew { seat } | Fact::Burned { seat, .. } => {
                self.decks[place(seat)].pop();
            }
            _ => {}
        }
    }
}
