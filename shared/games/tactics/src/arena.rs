//! Questions about a position: where a unit can go, and what it can aim at.

use super::{
    Ability, Affects, Approach, Area, BOARD, Cell, Cells, Config, Order, Public, Refusal, Slot,
    Stage, Target, Terrain, Unit,
};

/// One step along a row or a column.
pub(super) type Heading = (i8, i8);

/// The way from one cell towards another: along the longer side, and up or down on a diagonal.
pub(super) fn heading(from: Cell, to: Cell) -> Heading {
    if from.col.abs_diff(to.col) > from.row.abs_diff(to.row) {
        (to.col.cmp(&from.col) as i8, 0)
    } else {
        (0, to.row.cmp(&from.row) as i8)
    }
}

/// The cells after `from`, to the edge of the board.
pub(super) fn ray(from: Cell, (cols, rows): Heading) -> impl Iterator<Item = Cell> {
    let step = move |cell: &Cell| cell.offset(cols, rows).filter(|next| next != cell);
    std::iter::successors(step(&from), step).take_while(|cell| BOARD.contains(*cell))
}

/// An allowed use of an ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strike {
    /// Where the hero is once it has approached.
    pub landing: Cell,
    pub area: Cells,
}

#[derive(Clone, Copy)]
pub struct Arena<'a> {
    pub config: &'a Config,
    pub public: &'a Public,
    pub terrain: &'a Terrain,
}

impl<'a> Arena<'a> {
    pub fn new(config: &'a Config, public: &'a Public) -> Self {
        let terrain = config.terrain(public.map);
        Self {
            config,
            public,
            terrain,
        }
    }

    pub fn ability(self, unit: &Unit, slot: Slot) -> Option<&'a Ability> {
        Some(self.config.hero(unit.hero)?.ability(slot))
    }

    fn stage(self) -> Stage {
        self.public.turn().map_or(Stage::Open, |turn| turn.stage)
    }

    /// The floor that nobody stands on.
    pub(super) fn free(self) -> Cells {
        self.terrain.floor() - self.public.standing().map(|unit| unit.cell).collect()
    }

    /// Allies let a unit through, and enemies do not.
    fn passable(self, unit: &Unit) -> Cells {
        let enemies = self
            .public
            .standing()
            .filter(|other| other.seat != unit.seat);
        self.terrain.floor() - enemies.map(|enemy| enemy.cell).collect()
    }

    /// Where a move could end, whoever's turn it is.
    pub fn reach(self, unit: &Unit) -> Cells {
        let hero = self.config.hero(unit.hero).filter(|_| !unit.rooted);
        let passable = self.passable(unit);
        let steps = 0..hero.map_or(0, |hero| hero.steps);
        steps.fold(Cells::from(unit.cell), |reached, _| {
            reached.spread() & passable
        }) & self.free()
    }

    /// A shortest way for the unit, with both ends, that goes straight on where it can.
    pub fn path(self, unit: &Unit, from: Cell, to: Cell) -> Vec<Cell> {
        let passable = self.passable(unit);
        let (mut rings, mut reached) = (Vec::new(), Cells::from(to));
        while !reached.contains(from) {
            if rings.len() > BOARD.count().into() {
                return vec![from, to];
            }
            rings.push(reached);
            reached = reached.spread() & passable;
        }
        let (mut path, mut here, mut way) = (vec![from], from, heading(from, to));
        for nearer in rings.into_iter().rev() {
            let choices = Cells::from(here).spread() & nearer;
            let ahead = ray(here, way).next().filter(|cell| choices.contains(*cell));
            let next = ahead.or(choices.iter().next()).unwrap_or(to);
            (way, here) = (heading(here, next), next);
            path.push(next);
        }
        path
    }

    /// Whether the unit may be given an order in the open turn.
    pub fn may_act(self, unit: &Unit) -> Result<(), Refusal> {
        if self.public.turn().is_none_or(|turn| turn.seat != unit.seat) {
            Err(Refusal::NotYourHero)
        } else if unit.out {
            Err(Refusal::KnockedOut)
        } else if unit.acted {
            Err(Refusal::AlreadyActed)
        } else if self.stage().unit().is_some_and(|active| active != unit.id) {
            Err(Refusal::AnotherIsActive)
        } else {
            Ok(())
        }
    }

    /// For a unit that may act.
    pub fn may_move(self, unit: &Unit) -> Result<(), Refusal> {
        match self.stage() {
            Stage::Moved(_) => Err(Refusal::AlreadyMoved),
            _ if unit.rooted => Err(Refusal::Rooted),
            _ => Ok(()),
        }
    }

    /// For a unit that may act, whatever the target.
    pub fn may_use(self, unit: &Unit, slot: Slot) -> Result<&'a Ability, Refusal> {
        let ability = self.ability(unit, slot).ok_or(Refusal::UnknownHero)?;
        match slot {
            _ if matches!(self.stage(), Stage::Again(_)) => Err(Refusal::AlreadyStruck),
            Slot::Skill if unit.rest > 0 => Err(Refusal::SkillResting),
            Slot::Ultimate if unit.charges < self.config.numbers.ultimate_cost => {
                Err(Refusal::NotCharged)
            }
            _ if unit.rooted && ability.approach == Approach::Dash => Err(Refusal::Rooted),
            _ => Ok(ability),
        }
    }

    pub fn check(self, unit: &Unit, order: Order) -> Result<(), Refusal> {
        self.may_act(unit)?;
        match order {
            Order::Move(to) => {
                self.may_move(unit)?;
                (self.reach(unit).contains(to).then_some(())).ok_or(Refusal::Unreachable)
            }
            Order::Use(slot, target) => self.aim(unit, self.may_use(unit, slot)?, target).map(drop),
            Order::Wait => Ok(()),
        }
    }

    /// Whether an ability carries from one cell to another, whatever is there.
    pub fn carries(self, ability: &Ability, from: Cell, to: Cell) -> Result<(), Refusal> {
        if !BOARD.contains(to)
            || !(ability.range.min..=ability.range.max).contains(&from.distance(to))
        {
            Err(Refusal::OutOfRange)
        } else if ability.straight && from.col != to.col && from.row != to.row {
            Err(Refusal::NotInLine)
        } else if self.terrain.walls.contains(to) {
            Err(Refusal::WrongTarget)
        } else if !ability.over_walls && !self.terrain.sees(from, to) {
            Err(Refusal::NoLineOfSight)
        } else {
            Ok(())
        }
    }

    pub fn aim(self, unit: &Unit, ability: &Ability, target: Cell) -> Result<Strike, Refusal> {
        self.carries(ability, unit.cell, target)?;
        let is_ally = self.public.at(target).map(|other| other.seat == unit.seat);
        match (ability.target, is_ally) {
            (Target::Enemy, Some(false))
            | (Target::Ally, Some(true))
            | (Target::Unit, Some(_))
            | (Target::Cell, _) => {}
            _ => return Err(Refusal::WrongTarget),
        }
        let landing = (self.landing(unit, ability.approach, target)).ok_or(Refusal::NoWayThere)?;
        let area = self.area(ability, unit.cell, target);
        let only_heals = ability.damage == 0 && ability.push == 0 && !ability.root;
        let changes = |other: &Unit| !only_heals || self.wounds(other).min(ability.heal) > 0;
        if landing == unit.cell && !self.affected(unit, ability, area).any(changes) {
            return Err(Refusal::NoEffect);
        }
        Ok(Strike { landing, area })
    }

    /// Every cell that the unit could aim this ability at.
    pub fn targets(self, unit: &Unit, ability: &Ability) -> Cells {
        let candidates = match ability.target {
            Target::Cell => {
                let near =
                    (0..ability.range.max).fold(Cells::from(unit.cell), |near, _| near.spread());
                near & BOARD
            }
            _ => self.public.standing().map(|other| other.cell).collect(),
        };
        candidates.those(|target| self.aim(unit, ability, target).is_ok())
    }

    fn landing(self, unit: &Unit, approach: Approach, target: Cell) -> Option<Cell> {
        let room = || self.free() | unit.cell.into();
        match approach {
            Approach::Stay => Some(unit.cell),
            Approach::Swap => Some(target),
            Approach::Dash => {
                let passable = self.passable(unit);
                let run = ray(unit.cell, heading(unit.cell, target));
                run.take_while(|cell| *cell != target)
                    .try_fold(unit.cell, |_, cell| passable.contains(cell).then_some(cell))
                    .filter(|end| room().contains(*end))
            }
            // Of two that are equally near, the one further forward for its own side.
            Approach::Leap => (Cells::from(target).spread() & room())
                .iter()
                .min_by_key(|cell| {
                    let seen = Terrain::seen_by(unit.seat, *cell);
                    (unit.cell.distance(*cell), seen.row, seen.col)
                }),
        }
    }

    pub fn area(self, ability: &Ability, from: Cell, target: Cell) -> Cells {
        let open = BOARD - self.terrain.walls;
        let cross = Cells::from(target).spread();
        open & match ability.area {
            Area::Single => target.into(),
            Area::Cross => cross,
            Area::Square => (cross.spread())
                .those(|it| it.col.abs_diff(target.col) < 2 && it.row.abs_diff(target.row) < 2),
            Area::Line => ray(from, heading(from, target))
                .take(ability.range.max.into())
                .take_while(|cell| ability.over_walls || open.contains(*cell))
                .collect(),
            Area::Board => BOARD,
        }
    }

    pub(super) fn affected(
        self,
        unit: &Unit,
        ability: &Ability,
        area: Cells,
    ) -> impl Iterator<Item = &'a Unit> + use<'a> {
        let (seat, affects) = (unit.seat, ability.affects);
        self.public.standing().filter(move |other| {
            area.contains(other.cell)
                && match affects {
                    Affects::Enemies => other.seat != seat,
                    Affects::Allies => other.seat == seat,
                    Affects::Everyone => true,
                }
        })
    }

    /// The health that a unit has lost.
    pub(super) fn wounds(self, unit: &Unit) -> u8 {
        (self.config.hero(unit.hero)).map_or(0, |hero| hero.health.saturating_sub(unit.health))
    }
}
