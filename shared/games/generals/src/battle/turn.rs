//! The course of a round: the deal, an action, the change of turn, and victory.

use paizhuo_engine::Seat;

use super::triggers::Occasion;
use super::{Battle, World};
use crate::state::place;
use crate::{Action, CardId, Event, Fact, SEATS, Status, Target, Trigger, Unit, choices, opponent};

impl Battle<'_> {
    /// Deals from decks that are shuffled already, and starts the first turn.
    pub(crate) fn deal(mut self, first: Seat, decks: Vec<Vec<CardId>>) -> Vec<Event> {
        let config = self.config;
        self.under(Fact::Started { first }, |battle| {
            for (seat, shuffled) in Seat::all(SEATS).zip(decks) {
                let mut cards = shuffled.clone();
                cards.sort_unstable();
                battle.emit(Fact::DeckChosen { seat, cards });
                let cards = shuffled;
                battle.emit(Fact::Shuffled { seat, cards });
            }
            let second = opponent(first);
            (0..config.numbers.first_hand).for_each(|_| battle.draw(first));
            (0..config.numbers.second_hand).for_each(|_| battle.draw(second));
            for card in &config.second_player_cards {
                battle.gain(second, *card);
            }
        });
        self.start_turn(first);
        self.events
    }

    /// Resolves an action that the seat whose turn it is may take.
    pub(crate) fn act(mut self, action: &Action) -> (World, Vec<Event>) {
        let (seat, entrant) = (self.public().active, self.public().next_unit);
        for Event { fact, .. } in choices::opening(self.config, self.public(), action) {
            self.emit(fact);
            self.depth = 1;
        }
        match *action {
            Action::PlayCard { card, target, .. } => {
                self.refresh();
                let unit = self.unit(entrant);
                let played = Occasion {
                    subject: unit.map(|unit| Target::Unit(unit.id)),
                    tactic: unit.is_none().then_some(card),
                    chosen: target,
                    ..self.occasion(seat)
                };
                self.fire(Trigger::Play, &[played]);
            }
            Action::Attack { attacker, target } => self.fight(attacker, target, true),
            Action::EndTurn {} => self.end_turn(seat),
        }
        self.settle();
        self.depth = 0;
        self.judge();
        if matches!(action, Action::EndTurn {}) && !self.public().over {
            if self.public().turn < self.config.numbers.turn_limit {
                self.start_turn(opponent(seat));
            } else {
                self.emit(Fact::Ended { winner: None });
            }
        }
        (self.world, self.events)
    }

    fn end_turn(&mut self, seat: Seat) {
        for unit in self.select(seat, |unit| unit.statuses.has(Status::Stunned)) {
            self.set_status(unit.id, Status::Stunned, false);
        }
        self.fire(Trigger::RoundEnd, &[self.occasion(seat)]);
    }

    fn start_turn(&mut self, seat: Seat) {
        let turns = self.public().side(seat).turns.saturating_add(1);
        let provisions = turns.min(self.config.numbers.provisions_limit.into()) as u8;
        self.under(Fact::TurnStarted { seat, provisions }, |battle| {
            for unit in battle.select(seat, |unit| unit.is_general() && unit.morale == 0) {
                battle.rout(&unit);
            }
            battle.settle();
            battle.count_down(seat);
            battle.settle();
            battle.fire(Trigger::RoundStart, &[battle.occasion(seat)]);
            battle.settle();
            battle.draw(seat);
            battle.hand_out_skills(seat);
            battle.settle();
        });
        self.judge();
    }

    fn count_down(&mut self, seat: Seat) {
        let mut expired = Vec::new();
        for unit in self.select(seat, |unit| !unit.is_general()) {
            self.emit(Fact::CountedDown { unit: unit.id });
            if unit.turns_left <= Some(1) {
                self.emit(Fact::Expired { unit });
                expired.push(self.occasion_of(&unit).departed(unit));
            }
        }
        self.refresh();
        self.fire(Trigger::TombstoneExpired, &expired);
    }

    fn hand_out_skills(&mut self, seat: Seat) {
        for unit in self.select(seat, Unit::is_general) {
            let skill = self.config.card(unit.card).and_then(|card| card.skill);
            if let Some(skill) = skill.filter(|skill| !self.world.hand(seat).contains(skill)) {
                self.gain(seat, skill);
            }
        }
    }

    /// Victory is checked only once everything else has settled.
    fn judge(&mut self) {
        self.log_limits();
        let winner = match self.public().sides.each_ref().map(|side| side.troops > 0) {
            [true, true] => return,
            [true, false] => Some(Seat(0)),
            [false, true] => Some(Seat(1)),
            [false, false] => None,
        };
        self.emit(Fact::Ended { winner });
    }

    fn select(&self, seat: Seat, wanted: fn(&Unit) -> bool) -> Vec<Unit> {
        self.public().field(seat).copied().filter(wanted).collect()
    }

    pub(super) fn draw(&mut self, seat: Seat) {
        match self.world.secret.decks[place(seat)].last().copied() {
            Some(card) if self.hand_is_full(seat) => self.emit(Fact::Burned { seat, card }),
            Some(card) => self.under(Fact::Drew { seat }, |battle| {
                battle.emit(Fact::Saw { seat, card });
            }),
            None => self.under(Fact::Fatigued { seat }, |battle| {
                battle.hurt(Target::Lord(seat), battle.public().side(seat).fatigue);
            }),
        }
    }

    pub(super) fn gain(&mut self, seat: Seat, card: CardId) {
        self.emit(if self.hand_is_full(seat) {
            Fact::Lost { seat, card }
        } else {
            Fact::Gained { seat, card }
        });
    }

    pub(super) fn rout(&mut self, unit: &Unit) {
        self.under(Fact::Routed { unit: *unit }, |battle| {
            battle.gain(unit.seat, unit.card);
        });
    }

    fn hand_is_full(&self, seat: Seat) -> bool {
        self.public().side(seat).hand_size >= self.config.numbers.hand_limit
    }
}
