//! The board with its units, and marks for where the chosen one can go and what it can hit.

use paizhuo_shared::games::tactics::{BOARD, Cells, Event, Slot, Terrain, Unit};

use super::preview::Preview;
use super::token::Piece;
use super::{Battle, art};
use crate::stage::{Ink, Pen, Picture, Pose, Rect, Sprite, Token};

const REACH: Token = "--tactics-reach";

#[derive(Default)]
struct Marks {
    /// Where a move can end.
    reach: Cells,
    /// How far an ability carries, or where a unit that is only being looked at could go.
    range: Cells,
    targets: Cells,
    area: Cells,
    heals: bool,
}

fn marks(battle: &Battle<'_>, preview: Option<&Preview>) -> Marks {
    let arena = battle.arena;
    let Some(unit) = battle.chosen() else {
        let range = battle
            .pointed()
            .map_or(Cells::NONE, |unit| arena.reach(unit));
        return Marks {
            range,
            ..Marks::default()
        };
    };
    let mut marks = Marks::default();
    if battle.choice.slot.is_none() && arena.may_move(unit).is_ok() {
        marks.reach = arena.reach(unit);
    }
    if let Ok(ability) = arena.may_use(unit, battle.choice.slot.unwrap_or(Slot::Attack)) {
        (marks.targets, marks.heals) = (arena.targets(unit, ability), ability.damage == 0);
        if marks.reach.is_empty() {
            let carried = BOARD
                .iter()
                .filter(|to| arena.carries(ability, unit.cell, *to).is_ok());
            marks.range = carried.collect();
        }
    }
    if let Some(preview) = preview {
        marks.area = preview.area(arena);
        marks.targets = preview.prey(arena).unwrap_or(marks.targets);
    }
    marks
}

pub(super) fn compose(picture: &mut Picture, battle: &Battle<'_>) {
    let (ground, arena, preview) = (battle.ground, battle.arena, Preview::current(battle));
    let Marks {
        reach,
        range,
        targets,
        area,
        heals,
    } = marks(battle, preview.as_ref());
    let (walls, pits) = (arena.terrain.walls, arena.terrain.pits);
    let colour = if heals { art::CURE } else { art::HARM };
    // Those that the player may pick, or the one that is acting.
    let is_lit = |unit: &&Unit| match (battle.choice.unit, arena.public.turn()) {
        (Some(chosen), _) => chosen == unit.id,
        _ if battle.setting.interactive => arena.may_act(unit).is_ok(),
        (_, turn) => turn.and_then(|turn| turn.stage.unit()) == Some(unit.id),
    };
    let lit: Cells = arena
        .public
        .standing()
        .filter(is_lit)
        .map(|unit| unit.cell)
        .collect();
    picture
        .sprites
        .push(Sprite::scenery(ground.area(), move |painter, _| {
            ground.paint(painter, walls, pits);
            ground.mark(painter, range - pits, 0.2, art::FIRE);
            ground.mark(painter, reach, 0.28, REACH);
            ground.mark(painter, area, 0.45, colour);
            for rect in lit.iter().map(|cell| ground.cell(cell)) {
                painter.fill(rect, rect.w * 0.1, art::GLOW);
                painter.outline(rect, rect.w * 0.1, rect.w * 0.05, art::FIRE);
            }
            for rect in reach.iter().map(|cell| ground.cell(cell)) {
                painter.fill(rect.inset(rect.w * 0.42), rect.w, REACH);
            }
            ground.label(painter);
        }));

    let latest = battle.setting.past.newest_first().next();
    for unit in arena.public.standing() {
        let (piece, rect) = (
            Piece::new(arena.config, unit, battle.near),
            ground.cell(unit.cell),
        );
        let mut sprite = Sprite::scenery(rect, move |painter, rect| piece.paint(painter, rect));
        if let Some(Event::Moved {
            unit: mover,
            from,
            to,
        }) = latest
            && mover == unit.id
        {
            let path = arena.path(unit, from, to);
            let between = path.iter().skip(1).filter(|cell| **cell != to);
            sprite.via = between.map(|cell| ground.cell(*cell)).collect();
        }
        picture
            .sprites
            .push(sprite.piece(unit.id.0.into(), 0, None));
    }

    let taken: Cells = arena.public.standing().map(|unit| unit.cell).collect();
    picture
        .sprites
        .push(Sprite::scenery(ground.area(), move |painter, _| {
            // Whoever stands on the shrine hides it.
            if taken.contains(Terrain::SHRINE) {
                let shrine = ground.cell(Terrain::SHRINE);
                let corner = Rect::new(shrine.x, shrine.y, shrine.w * 0.4, shrine.h * 0.4);
                painter.draw(&[Ink::solid(art::GLOW, art::STAR)], Pose::icon(corner));
            }
            for cell in targets.iter() {
                let rect = ground.cell(cell);
                let (ring, side) = (
                    if taken.contains(cell) {
                        rect.inset(-1.0)
                    } else {
                        rect.inset(rect.w * 0.34)
                    },
                    rect.w,
                );
                painter.outline(ring, side * 0.16, side * 0.1, art::WHITE);
                painter.outline(ring, side * 0.16, side * 0.065, colour);
            }
        }));
    if let Some(preview) = preview {
        preview.lay(picture, battle);
    }
}
