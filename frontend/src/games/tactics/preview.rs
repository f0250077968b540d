//! What an order would do, found by the rules themselves, in marks on the board and in words.

use paizhuo_shared::engine::Game;
use paizhuo_shared::games::tactics::{
    Action, Arena, Cell, Cells, Order, Public, Slot, Tactics, Unit,
};

use super::ground::Ground;
use super::token::Piece;
use super::{Battle, art, words};
use crate::platform::i18n::tf;
use crate::stage::{Pen, Picture, Pose, Rect, Sprite, Token, signed};

pub(super) struct Preview {
    pub(super) order: Order,
    unit: Unit,
    after: Public,
}

impl Preview {
    /// For the cell that is aimed at, or else the one that is pointed at.
    pub(super) fn current(battle: &Battle<'_>) -> Option<Self> {
        let is_pointed = |cell: &Cell| battle.setting.pointed == Some(&words::cell_key(*cell));
        let cell = (battle.choice.cell).or_else(|| battle.ground.cells().find(is_pointed))?;
        let (unit, order) = (
            *battle.chosen()?,
            battle.choice.order_at(battle.arena, cell),
        );
        battle.arena.check(&unit, order).ok()?;
        let mut view = battle.view.clone();
        for event in Tactics::predict(battle.view.due()?, &Action::new(unit.hero, order)) {
            view.fold(&event);
        }
        Some(Self {
            order,
            unit,
            after: view.public,
        })
    }

    /// Each unit that would change, before and after.
    fn changes<'a>(&'a self, before: &'a Public) -> impl Iterator<Item = (&'a Unit, &'a Unit)> {
        let pairs = before.units.iter().zip(&self.after.units);
        pairs.filter(|(old, new)| {
            old.health != new.health || old.cell != new.cell || (new.rooted && !old.rooted)
        })
    }

    pub(super) fn words(&self, battle: &Battle<'_>) -> String {
        let config = battle.arena.config;
        let told = self.changes(battle.arena.public).map(|(old, new)| {
            let mut parts = vec![words::hero(config, old.hero)];
            parts.extend((old.health != new.health).then(|| difference(old, new)));
            parts.extend((old.cell != new.cell).then(|| format!("→ {}", words::cell(new.cell))));
            parts.extend((new.rooted && !old.rooted).then(|| tf!("定身", "rooted")));
            parts.extend(new.out.then(|| tf!("倒下", "out")));
            parts.join(" ")
        });
        words::list(told)
    }

    /// The cells that the ability would cover.
    pub(super) fn area(&self, arena: Arena<'_>) -> Cells {
        match self.order {
            Order::Use(slot, target) => (arena.ability(&self.unit, slot))
                .map_or(Cells::NONE, |ability| {
                    arena.area(ability, self.unit.cell, target)
                }),
            _ => Cells::NONE,
        }
    }

    /// Who could be attacked next.
    pub(super) fn prey(&self, arena: Arena<'_>) -> Option<Cells> {
        let (arena, moved) = (
            Arena {
                public: &self.after,
                ..arena
            },
            self.after.unit(self.unit.id)?,
        );
        let attack = arena
            .may_act(moved)
            .and_then(|()| arena.may_use(moved, Slot::Attack));
        matches!(self.order, Order::Move(_))
            .then(|| attack.map_or(Cells::NONE, |it| arena.targets(moved, it)))
    }

    pub(super) fn lay(&self, picture: &mut Picture, battle: &Battle<'_>) {
        let (ground, arena) = (battle.ground, battle.arena);
        let change = |(old, new): (&Unit, &Unit)| Change {
            ghost: arena
                .public
                .at(new.cell)
                .is_none()
                .then(|| Piece::new(arena.config, new, battle.near)),
            trail: match self.order {
                _ if old.cell == new.cell => Vec::new(),
                Order::Move(to) => arena.path(old, old.cell, to),
                _ => vec![old.cell, new.cell],
            },
            old: *old,
            new: *new,
        };
        let changes: Vec<_> = self.changes(arena.public).map(change).collect();
        picture
            .sprites
            .push(Sprite::scenery(ground.area(), move |painter, _| {
                changes
                    .iter()
                    .for_each(|change| change.paint_way(painter, ground));
                changes
                    .iter()
                    .for_each(|change| change.paint_toll(painter, ground.cell(change.old.cell)));
            }));
    }
}

fn difference(old: &Unit, new: &Unit) -> String {
    signed(i64::from(new.health) - i64::from(old.health))
}

struct Change {
    old: Unit,
    new: Unit,
    trail: Vec<Cell>,
    /// Where it would be, unless somebody is there now.
    ghost: Option<Piece>,
}

impl Change {
    fn paint_way(&self, pen: &dyn Pen, ground: Ground) {
        if let Some(ghost) = &self.ghost {
            pen.faded(0.55, &|| ghost.paint_bare(pen, ground.cell(self.new.cell)));
        }
        ground.trail(pen, &self.trail);
    }

    fn paint_toll(&self, pen: &dyn Pen, rect: Rect) {
        let Self { old, new, .. } = self;
        if new.rooted && !old.rooted {
            pen.faded(0.7, &|| pen.draw(art::VINES, Pose::icon(rect)));
        }
        if new.out {
            pen.draw(art::SKULL, Pose::icon(rect.inset(rect.w * 0.22)));
        }
        if old.health != new.health {
            let colour = if new.health < old.health {
                art::HARM
            } else {
                art::CURE
            };
            paint_badge(pen, rect, &difference(old, new), colour);
        }
    }
}

/// A figure at the top of a cell.
pub(super) fn paint_badge(pen: &dyn Pen, cell: Rect, figure: &str, colour: Token) {
    let side = cell.w;
    let badge = cell
        .centred(side * 0.62, side * 0.4)
        .moved(side * 0.2, -side * 0.34);
    pen.fill(badge.inset(-side * 0.035), side, art::WHITE);
    pen.fill(badge, side, colour);
    pen.text(figure, badge.inset(side * 0.04), art::WHITE);
}
