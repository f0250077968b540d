//! The player's turn: shots, the choice and aim of a skill with a preview of its area, and ending the turn.

use paizhuo_shared::engine::Game;
use paizhuo_shared::games::backpack::{
    Action, Backpack, Cast, Cell, Cells, Chart, Effect, Id, Mark, Refusal, Turn, usable_skill,
};

use super::bench::{Bench, Grip};
use super::choice::Choice;
use super::{Duel, act, art, cell_key, pack, panel, words};
use crate::platform::i18n::{t, tf};
use crate::stage::{Control, Intent, Offer, Pen, Picture, Pose, Sprite, Tone};

/// What sends an action, or why the rules refuse it.
fn offer(duel: &Duel<'_>, action: &Action) -> Offer {
    let seated = duel.view.due().ok_or(Refusal::PlacementDue);
    let checked = seated.and_then(|view| Backpack::check(view, action));
    checked
        .map(|()| act(action))
        .map_err(|refusal| Some(words::refusal(refusal)))
}

pub(super) fn compose(picture: &mut Picture, duel: &Duel<'_>, turn: Turn) {
    let config = &*duel.view.config;
    match duel.choice.skill.as_ref().zip(duel.effect()) {
        Some((piece, Effect::Move)) => move_piece(picture, duel, piece),
        Some((piece, effect)) => aim(picture, duel, piece, effect),
        None => shoot(picture, duel, turn),
    }
    let has_skills = duel
        .side(duel.near)
        .loadout
        .pieces
        .iter()
        .any(|pick| config.skill(&pick.id).is_some());
    if has_skills {
        panel::offer_cards(picture, duel, duel.choice.skill.as_ref(), &|piece| {
            usable_skill(config, &duel.view.public, duel.near, piece).map_err(words::refusal)?;
            let skill = Some(piece.clone());
            Ok(if skill == duel.choice.skill {
                Intent::Select(Vec::new())
            } else {
                Choice {
                    skill,
                    ..Choice::default()
                }
                .select(config)
            })
        });
    }
}

/// A twin for each cell of the far backpack. Out of turn they can still be read.
pub(super) fn target_twins(picture: &mut Picture, duel: &Duel<'_>, press: &dyn Fn(Cell) -> Offer) {
    let (config, grid) = (&duel.view.config, duel.grid(duel.far));
    let chart = Chart::new(config, duel.side(duel.far));
    picture
        .overlay
        .twins
        .extend(config.board.cells().iter().map(|cell| {
            let mark = chart.mark(cell);
            Control {
                rect: grid.cell(cell.col, cell.row),
                selected: duel.choice.cell == Some(cell),
                pending: mark == Mark::Fired,
                ..Control::offering(cell_key(cell), words::far_cell(cell, mark), press(cell))
            }
        }));
}

/// Shows the area of the cell that is chosen, and more faintly that of the cell pointed at.
fn preview(
    picture: &mut Picture,
    duel: &Duel<'_>,
    at_home: bool,
    shoots: bool,
    area: &dyn Fn(Cell) -> Cells,
) {
    let owner = if at_home { duel.near } else { duel.far };
    let (grid, open) = (duel.grid(owner), duel.side(owner).open(&duel.view.config));
    let mut cells = duel.view.config.board.cells().iter();
    let pointed = cells.find(|cell| duel.setting.pointed == Some(cell_key(*cell).as_str()));
    let [pointed, chosen] = [pointed, duel.choice.cell].map(|cell| cell.map_or(Cells::NONE, area));
    picture
        .sprites
        .push(Sprite::scenery(grid.area, move |painter, _| {
            pack::highlight(painter, grid, pointed, 0.2, "--gear-white");
            pack::highlight(painter, grid, chosen, 0.4, "--highlight");
            for Cell { col, row } in (chosen & open).iter().filter(|_| shoots || at_home) {
                painter.draw(
                    if shoots { art::CROSSHAIR } else { art::GUARD },
                    Pose::icon(grid.cell(col, row)),
                );
            }
        }));
}

fn shoot(picture: &mut Picture, duel: &Duel<'_>, turn: Turn) {
    let (config, public) = (&duel.view.config, &duel.view.public);
    target_twins(picture, duel, &|cell| offer(duel, &Action::attack(cell)));
    if turn.shots > 0 {
        let open = duel.side(duel.far).open(config);
        preview(picture, duel, false, true, &|cell| open & cell.into());
    }
    let overlay = &mut picture.overlay;
    if let Some(cell) = duel.choice.cell {
        let label = tf!("射击 {}", "Fire at {}", words::cell(cell));
        let fire = Control::offering("attack", label, offer(duel, &Action::attack(cell)));
        overlay.buttons.push(Control {
            tone: Tone::Strong,
            ..fire
        });
    }
    if turn.has_fired {
        let tone = if turn.shots == 0 {
            Tone::Plain
        } else {
            Tone::Quiet
        };
        let end = Control::offering(
            "end_turn",
            t("结束回合", "End turn").get(),
            offer(duel, &Action::EndTurn {}),
        );
        overlay.buttons.push(Control { tone, ..end });
    }
    let can_cast = duel
        .side(duel.near)
        .afloat()
        .any(|piece| usable_skill(config, public, duel.near, piece).is_ok());
    overlay.prompt = match (turn.shots, turn.has_fired, can_cast) {
        (0, ..) => tf!("用一个技能，或者结束回合", "Use a skill, or end your turn"),
        (1, true, _) => tf!("还有一发！", "One more shot!"),
        (1, false, true) => tf!(
            "轮到你了：射击，或者用技能",
            "Your turn: fire, or use a skill"
        ),
        (1, false, false) => tf!("轮到你了：点一格射击", "Your turn: pick a cell to fire at"),
        (shots, ..) => tf!("轮到你了：还有 {shots} 发", "Your turn: {shots} shots"),
    };
}

fn skill_buttons(picture: &mut Picture, rotate: Option<Control>, cast: Offer) {
    let cancel = Control::new(
        "cancel",
        t("取消", "Cancel").get(),
        Some(Intent::Select(Vec::new())),
    );
    let cast = Control::offering("cast", t("施放", "Use").get(), cast);
    let buttons = [
        Some(Control {
            tone: Tone::Quiet,
            ..cancel
        }),
        rotate,
        Some(Control {
            tone: Tone::Strong,
            ..cast
        }),
    ];
    picture.overlay.buttons = buttons.into_iter().flatten().collect();
}

fn aim(picture: &mut Picture, duel: &Duel<'_>, piece: &Id, effect: Effect) {
    let (config, choice) = (&*duel.view.config, &duel.choice);
    let cast = |cell| {
        offer(
            duel,
            &Action::Cast(Cast::aimed(piece, cell, choice.rotation)),
        )
    };
    let press = |cell| match cast(cell) {
        Ok(_) if choice.cell != Some(cell) => Ok(Choice {
            cell: Some(cell),
            ..choice.clone()
        }
        .select(config)),
        cast => cast,
    };
    if effect.is_defensive() {
        let (grid, shot) = (duel.grid(duel.near), duel.side(duel.near).shot());
        let layout = duel
            .private(duel.near)
            .map_or(&[][..], |private| &private.layout);
        picture
            .overlay
            .twins
            .extend(config.board.cells().iter().map(|cell| {
                let lying = layout
                    .iter()
                    .find(|placed| placed.cells(config).contains(cell));
                let label = words::own_cell(config, cell, lying, shot.contains(cell));
                Control {
                    rect: grid.cell(cell.col, cell.row),
                    selected: choice.cell == Some(cell),
                    ..Control::offering(cell_key(cell), label, press(cell))
                }
            }));
    } else {
        target_twins(picture, duel, &press);
    }
    let area = |cell| effect.area(config.board, cell, choice.rotation);
    preview(picture, duel, effect.is_defensive(), effect.shoots(), &area);
    let turned = Choice {
        rotation: (choice.rotation + 1) % effect.rotations(),
        ..choice.clone()
    };
    let rotate =
        (effect.rotations() > 1).then(|| words::rotate_button(Some(turned.select(config))));
    let unaimed = t("先点一格", "Pick a cell first");
    skill_buttons(
        picture,
        rotate,
        choice.cell.ok_or(Some(unaimed)).and_then(cast),
    );
    picture.overlay.prompt = words::effect(effect);
}

fn move_piece(picture: &mut Picture, duel: &Duel<'_>, piece: &Id) {
    let (config, choice) = (&*duel.view.config, &duel.choice);
    let held = choice.places.first().cloned().zip(choice.cell);
    let cast = held
        .clone()
        .map(|(to, _)| Action::Cast(Cast::moving(piece, to)));
    let intent = |Grip { placed, cell }: Grip| {
        Choice {
            cell: Some(cell),
            places: vec![placed],
            ..choice.clone()
        }
        .select(config)
    };
    let bench = Bench {
        duel,
        layout: duel
            .private(duel.near)
            .map_or(&[], |private| &private.layout),
        barred: duel.side(duel.near).shot(),
        held: held.map(|(placed, cell)| Grip { placed, cell }),
        intent: &intent,
    };
    bench.compose(picture);
    let cast = cast
        .ok_or(Some(words::refusal(Refusal::NothingToMove)))
        .and_then(|cast| offer(duel, &cast));
    skill_buttons(picture, Some(bench.rotate_button()), cast);
    picture.overlay.prompt = words::effect(Effect::Move);
}
