//! What follows from an allowed action. The table, a page's prediction and a bot's search all run this.

use std::cmp::Ordering;

use paizhuo_engine::Seat;

use super::arena::{heading, ray};
use super::{
    Ability, Action, Approach, Arena, Cause, Cell, Config, Event, Order, Public, SEATS, Slot,
    Stage, Terrain, Unit, UnitId, Verdict, opponent,
};

pub(super) fn events(config: &Config, public: &Public, seat: Seat, action: &Action) -> Vec<Event> {
    let mut events = Vec::new();
    let mut battle = Battle {
        config,
        public: public.clone(),
        told: Some(&mut events),
    };
    match action.order() {
        None => battle.load(seat),
        Some((hero, order)) => {
            if let Some(unit) = public.squad(seat).find(|unit| unit.hero == hero) {
                battle.obey(unit, order);
            }
        }
    }
    events
}

/// The position that an order leads to.
pub(super) fn after(arena: Arena<'_>, unit: &Unit, order: Order) -> Public {
    let mut battle = Battle {
        config: arena.config,
        public: arena.public.clone(),
        told: None,
    };
    battle.obey(unit, order);
    battle.public
}

struct Battle<'a> {
    config: &'a Config,
    public: Public,
    told: Option<&'a mut Vec<Event>>,
}

impl Battle<'_> {
    fn emit(&mut self, event: Event) {
        self.public.fold(self.config, &event);
        if let Some(told) = &mut self.told {
            told.push(event);
        }
    }

    fn arena(&self) -> Arena<'_> {
        Arena::new(self.config, &self.public)
    }

    fn load(&mut self, seat: Seat) {
        self.emit(Event::Loaded { seat });
        if self.public.sides.iter().all(|side| side.loaded) {
            self.begin_cycle();
        }
    }

    fn obey(&mut self, unit: &Unit, order: Order) {
        let stage = self.public.turn().map(|turn| turn.stage);
        match order {
            Order::Move(to) => {
                self.emit(Event::Moved {
                    unit: unit.id,
                    from: unit.cell,
                    to,
                });
                if matches!(stage, Some(Stage::Again(_))) {
                    self.finish(unit, false);
                }
            }
            Order::Use(slot, target) => self.use_ability(unit, slot, target),
            Order::Wait => self.finish(unit, stage == Some(Stage::Open)),
        }
    }

    fn use_ability(&mut self, unit: &Unit, slot: Slot, target: Cell) {
        let Some(ability) = self.config.hero(unit.hero).map(|hero| hero.ability(slot)) else {
            return;
        };
        let Ok(strike) = self.arena().aim(unit, ability, target) else {
            return;
        };
        let affected = self.arena().affected(unit, ability, strike.area);
        let affected: Vec<_> = affected.map(|other| other.id).collect();
        self.emit(Event::Used {
            unit: unit.id,
            slot,
            from: unit.cell,
            target,
        });
        match (ability.approach, self.public.at(target)) {
            _ if strike.landing == unit.cell => {}
            (Approach::Swap, Some(other)) => self.emit(Event::Swapped {
                unit: unit.id,
                other: other.id,
            }),
            _ => self.emit(Event::Landed {
                unit: unit.id,
                to: strike.landing,
            }),
        }
        // Every blow lands before anyone is pushed, and nobody falls before all of it is over.
        for other in &affected {
            self.affect(unit, ability, *other);
        }
        for other in affected.into_iter().filter(|other| *other != unit.id) {
            self.push(unit.id, strike.landing, other, ability.push);
        }
        self.knock_out();
        if self.end_if_won() {
            return;
        }
        let is_free = |unit: &Unit| !unit.out && !self.arena().reach(unit).is_empty();
        if ability.move_again && self.public.unit(unit.id).is_some_and(is_free) {
            self.emit(Event::MayMoveAgain { unit: unit.id });
        } else {
            self.finish(unit, false);
        }
    }

    fn affect(&mut self, by: &Unit, ability: &Ability, unit: UnitId) {
        let Some(&target) = self.public.unit(unit) else {
            return;
        };
        let flanks = |ally: &Unit| {
            ally.seat == by.seat && ally.id != by.id && ally.cell.distance(target.cell) == 1
        };
        let flanked = ability.flank_bonus > 0 && self.public.standing().any(flanks);
        let bonus = if flanked { ability.flank_bonus } else { 0 };
        self.hurt(unit, by.id, ability.damage + bonus, Cause::Blow);
        let amount = ability.heal.min(self.arena().wounds(&target));
        if amount > 0 {
            self.emit(Event::Healed { unit, amount });
        }
        if ability.root && self.has_health(unit) {
            self.emit(Event::Rooted { unit });
        }
    }

    fn has_health(&self, unit: UnitId) -> bool {
        self.public.unit(unit).is_some_and(|unit| unit.health > 0)
    }

    fn hurt(&mut self, unit: UnitId, by: UnitId, amount: u8, cause: Cause) {
        if amount > 0 && self.has_health(unit) {
            self.emit(Event::Hurt {
                unit,
                by,
                amount,
                cause,
            });
        }
    }

    /// The unit slides away from `origin` until it has gone `cells`, or something stops it.
    fn push(&mut self, by: UnitId, origin: Cell, unit: UnitId, cells: u8) {
        let Some(&Unit { cell, .. }) = self.public.unit(unit).filter(|_| cells > 0) else {
            return;
        };
        let (way, free) = (heading(origin, cell), self.arena().free());
        let slide = ray(cell, way).take(cells.into());
        let to = slide
            .take_while(|next| free.contains(*next))
            .last()
            .unwrap_or(cell);
        if to != cell {
            self.emit(Event::Pushed { unit, to });
        }
        if cell.distance(to) == cells {
            return;
        }
        let (numbers, obstacle) = (self.config.numbers, ray(to, way).next());
        if obstacle.is_some_and(|it| self.arena().terrain.pits.contains(it)) {
            return self.hurt(unit, by, numbers.pit_damage, Cause::Pit);
        }
        let struck = obstacle
            .and_then(|it| self.public.at(it))
            .map(|other| other.id);
        for unit in [unit].into_iter().chain(struck) {
            self.hurt(unit, by, numbers.collision_damage, Cause::Collision);
        }
    }

    fn knock_out(&mut self) {
        let fallen = self.public.standing().filter(|unit| unit.health == 0);
        for unit in fallen.map(|unit| unit.id).collect::<Vec<_>>() {
            self.emit(Event::KnockedOut { unit });
        }
    }

    fn finish(&mut self, unit: &Unit, waited: bool) {
        self.emit(Event::Finished {
            unit: unit.id,
            waited,
        });
        let has_more = |seat: &Seat| self.public.squad(*seat).any(|it| !it.out && !it.acted);
        match [opponent(unit.seat), unit.seat].into_iter().find(has_more) {
            Some(seat) => self.emit(Event::TurnBegan { seat }),
            None => self.end_cycle(),
        }
    }

    fn end_cycle(&mut self) {
        if let Some(&Unit { seat, .. }) = self.public.at(Terrain::SHRINE) {
            self.emit(Event::ShrineHeld { seat });
        }
        if self.end_if_won() {
            return;
        }
        if self.public.cycle >= self.config.numbers.cycles {
            self.end_by_count();
        } else {
            self.begin_cycle();
        }
    }

    fn begin_cycle(&mut self) {
        self.emit(Event::CycleBegan {
            cycle: self.public.cycle.saturating_add(1),
        });
        self.emit(Event::TurnBegan {
            seat: self.public.cycle_opener(),
        });
    }

    fn end_if_won(&mut self) -> bool {
        let mut left = Seat::all(SEATS).filter(|seat| self.public.health(*seat) > 0);
        let (winner, rival) = (left.next(), left.next());
        let goal = self.config.numbers.winning_points;
        if winner.is_some() && rival.is_none() {
            self.emit(Event::Ended {
                winner,
                verdict: Verdict::WipeOut,
            });
        } else if winner.is_none() || self.public.sides.iter().any(|side| side.points >= goal) {
            self.end_by_count();
        } else {
            return false;
        }
        true
    }

    fn end_by_count(&mut self) {
        let [first, second] = [Seat(0), Seat(1)]
            .map(|seat| (self.public.side(seat).points, self.public.health(seat)));
        let winner = match first.cmp(&second) {
            Ordering::Greater => Some(Seat(0)),
            Ordering::Less => Some(Seat(1)),
            Ordering::Equal => None,
        };
        let verdict = if first.0 == second.0 {
            Verdict::Health
        } else {
            Verdict::Points
        };
        self.emit(Event::Ended { winner, verdict });
    }
}
