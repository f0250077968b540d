//! What lies beside the board: the players and their points, the cards, and a note on one hero.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::tactics::{Ability, Slot, Unit, opponent};

use super::choice::Choice;
use super::preview::Preview;
use super::token::{Piece, paint_pips, side_colour};
use super::{Battle, art, orders, words};
use crate::platform::i18n::{t, tf};
use crate::stage::{Control, Ink, Note, Pen, Picture, Plate, Pose, Rect, Sprite, Token};

pub(super) fn hero_key(unit: &Unit) -> String {
    format!("hero-{}-{}", unit.seat, unit.hero.as_str())
}

pub(super) fn compose(picture: &mut Picture, battle: &Battle<'_>) {
    let (public, layout) = (battle.arena.public, &battle.layout);
    player(picture, battle, opponent(battle.near), layout.far);
    player(picture, battle, battle.near, layout.near);

    let (cycle, cycles) = (public.cycle, battle.arena.config.numbers.cycles);
    picture.overlay.description.push(tf!(
        "第 {cycle} 轮，共 {cycles} 轮。",
        "Cycle {cycle} of {cycles}."
    ));
    let (count, caption) = (format!("{cycle}/{cycles}"), t("轮", "Cycle").get());
    picture
        .sprites
        .push(Sprite::scenery(layout.cycle, move |painter, rect| {
            painter.text(
                &count,
                rect.centred(rect.w, 15.0).moved(0.0, -7.0),
                "--on-table",
            );
            painter.text(
                caption,
                rect.centred(rect.w, 11.0).moved(0.0, 10.0),
                "--on-table-soft",
            );
        }));

    match battle.chosen() {
        Some(unit) => {
            for (slot, rect) in Slot::ALL.into_iter().zip(layout.cards) {
                if let Some(ability) = battle.arena.ability(unit, slot) {
                    ability_card(picture, battle, unit, (slot, ability), rect);
                }
            }
        }
        None => {
            for (place, (unit, rect)) in public.squad(battle.near).zip(layout.cards).enumerate() {
                hero_card(picture, battle, unit, place, rect);
            }
        }
    }
    picture.overlay.note = note(battle);
}

fn player(picture: &mut Picture, battle: &Battle<'_>, seat: Seat, mut room: Rect) {
    let (public, goal) = (
        battle.arena.public,
        battle.arena.config.numbers.winning_points,
    );
    let (points, is_near) = (public.side(seat).points, seat == battle.near);
    let (badge, score) = (
        room.cut_left(18.0, 4.0).centred(18.0, 18.0),
        room.cut_right(140.0, 8.0).centred(140.0, 34.0),
    );
    let waiting = public
        .squad(seat)
        .filter(|unit| !unit.out && !unit.acted)
        .count();
    picture.overlay.plates.push(Plate {
        seat,
        rect: room,
        call: battle.layout.board,
        mark: (public.cycle_opener() == seat).then(|| {
            (
                t("先", "1st").get(),
                t("本轮先手", "Opens this cycle").get(),
            )
        }),
        detail: tf!("{waiting} 位未行动", "{waiting} to act"),
        due: public.turn().is_some_and(|turn| turn.seat == seat) && !battle.setting.ended,
    });
    let name = battle.setting.names.of(seat);
    picture.overlay.description.push(tf!(
        "{name}：{points} / {goal} 分。",
        "{name}: {points} of {goal} points."
    ));
    picture
        .sprites
        .push(Sprite::scenery(score, move |painter, mut rect| {
            painter.fill(badge, if is_near { 9.0 } else { 3.0 }, side_colour(is_near));
            painter.fill(rect, 9.0, "--mat");
            let figure = rect.cut_left(32.0, 0.0);
            painter.text(
                &points.to_string(),
                figure.centred(26.0, 20.0),
                "--on-table",
            );
            let pitch = (rect.w - 6.0) / f64::from(goal);
            for point in 0..goal {
                let star = Ink::solid(
                    if point < points {
                        art::GLOW
                    } else {
                        "--mat-tray"
                    },
                    art::STAR,
                );
                painter.draw(&[star.flat()], Pose::icon(rect.cut_left(pitch, 0.0)));
            }
        }));
}

const SHORTCUTS: [&str; 3] = ["1", "2", "3"];

/// Gives the colour to write on it with.
fn paint_card(pen: &dyn Pen, rect: Rect, usable: bool, selected: bool) -> Token {
    let face = match (usable, selected) {
        (_, true) => "--highlight",
        (true, _) => "--card-face",
        _ => "--mat",
    };
    pen.fill(rect, 10.0, face);
    if selected {
        pen.outline(rect, 10.0, 2.5, "--accent");
    }
    if usable {
        "--card-ink"
    } else {
        "--on-table-soft"
    }
}

fn hero_card(picture: &mut Picture, battle: &Battle<'_>, unit: &Unit, place: usize, rect: Rect) {
    let (config, offer) = (battle.arena.config, orders::pick(battle, unit));
    let (piece, name, usable) = (
        Piece::new(config, unit, battle.near),
        words::hero(config, unit.hero),
        offer.is_ok(),
    );
    let state = match unit {
        Unit { out: true, .. } => tf!("已倒下", "Out"),
        Unit { acted: true, .. } => tf!("已行动", "Done"),
        _ if unit.charges >= config.numbers.ultimate_cost => tf!("绝招就绪", "Charged"),
        _ => tf!("生命 {}", "Health {}", unit.health),
    };
    picture.overlay.twins.push(Control {
        rect,
        readable: true,
        shortcut: SHORTCUTS.get(place).copied(),
        ..Control::offering(
            hero_key(unit),
            words::list([name.clone(), state.clone()]),
            offer,
        )
    });
    let opacity = if unit.out { 0.35 } else { 1.0 };
    picture
        .sprites
        .push(Sprite::scenery(rect, move |painter, rect| {
            let (ink, mut room) = (paint_card(painter, rect, usable, false), rect.inset(4.0));
            let face = room.cut_left(room.h.min(room.w * 0.4), 2.0);
            painter.faded(opacity, &|| piece.paint_bare(painter, face));
            painter.text(&name, room.centred(room.w, 15.0).moved(0.0, -8.0), ink);
            painter.text(&state, room.centred(room.w, 11.0).moved(0.0, 10.0), ink);
        }));
}

fn ability_card(
    picture: &mut Picture,
    battle: &Battle<'_>,
    unit: &Unit,
    (slot, ability): (Slot, &Ability),
    rect: Rect,
) {
    let (arena, selected) = (battle.arena, battle.choice.slot == Some(slot));
    let offer = arena.may_use(unit, slot).map(|_| {
        // With one target there is nothing to aim.
        let targets = arena.targets(unit, ability);
        let cell = targets.iter().next().filter(|_| targets.count() == 1);
        let aiming = Choice {
            slot: Some(slot),
            cell,
            ..battle.choice
        };
        if selected {
            Choice::of(unit.id)
        } else {
            aiming
        }
        .select()
    });
    let (name, usable) = (words::name(&ability.name).to_owned(), offer.is_ok());
    let kind = match slot {
        Slot::Skill if unit.rest > 0 => t("休息中", "Resting"),
        _ => words::slot(slot),
    };
    picture.overlay.twins.push(Control {
        rect,
        selected,
        shortcut: SHORTCUTS.get(slot as usize).copied(),
        ..Control::offering(
            format!("ability-{}", slot as u8 + 1),
            format!("{name} ({}): {}", kind.get(), words::ability(ability)),
            offer.map_err(|refusal| Some(words::refusal(refusal))),
        )
    });
    let (charges, cost, kind) = (unit.charges, arena.config.numbers.ultimate_cost, kind.get());
    picture
        .sprites
        .push(Sprite::scenery(rect, move |painter, rect| {
            let ink = paint_card(painter, rect, usable, selected);
            painter.text(
                &name,
                rect.centred(rect.w - 10.0, 17.0).moved(0.0, -8.0),
                ink,
            );
            let mut caption = rect
                .centred(86.0_f64.min(rect.w - 8.0), 11.0)
                .moved(0.0, 12.0);
            if slot == Slot::Ultimate {
                paint_pips(painter, caption.cut_right(38.0, 2.0), charges, cost);
            }
            painter.text(kind, caption, ink);
        }));
}

fn is_untouched(battle: &Battle<'_>) -> bool {
    let public = battle.arena.public;
    public.cycle == 1
        && battle.pointed().or(battle.chosen()).is_none()
        && public.squad(battle.near).all(|unit| !unit.acted)
}

fn note(battle: &Battle<'_>) -> Option<Note> {
    let (config, public) = (battle.arena.config, battle.arena.public);
    let (rect, unit) = match battle.layout.note {
        Some(rect) => (rect, battle.pointed().or(battle.chosen())),
        // The goal lies on the empty middle of the board, until the round's first hero is picked.
        None if is_untouched(battle) => {
            let board = battle.layout.board.inset(8.0);
            (
                board
                    .centred(board.w, board.h * 0.3)
                    .moved(0.0, -board.h * 0.22),
                None,
            )
        }
        None => {
            // Not over a board that is being aimed at, nor for one that a press would only pick.
            let is_asked = |unit: &&Unit| {
                battle.choice.slot.is_none()
                    && battle.arena.may_act(unit).is_err()
                    && Preview::current(battle).is_none()
            };
            let (unit, mut board) = (
                battle.pointed().filter(is_asked)?,
                battle.layout.board.inset(8.0),
            );
            let is_low = battle.ground.cell(unit.cell).y > board.centre().1;
            let height = board.h * 0.4;
            (
                if is_low {
                    board.cut_top(height, 0.0)
                } else {
                    board.cut_bottom(height, 0.0)
                },
                Some(unit),
            )
        }
    };
    let Some((unit, hero)) = unit.and_then(|unit| Some((unit, config.hero(unit.hero)?))) else {
        let title = words::name(&config.map(public.map)?.name).to_owned();
        return Some(Note {
            rect,
            title,
            lines: vec![words::goal(config)],
            ..Note::default()
        });
    };
    Some(Note {
        rect,
        title: words::owned(config, unit, battle.setting.names),
        detail: words::list([
            words::condition(config, unit),
            tf!("移动 {}", "move {}", hero.steps),
        ]),
        glosses: Slot::ALL
            .map(|slot| words::named_ability(hero.ability(slot)))
            .into(),
        ..Note::default()
    })
}
