//! What pressing each cell and button does, and the prompt that says so.

use paizhuo_shared::games::tactics::{Action, Cell, Order, Refusal, Stage, Terrain, Unit};

use super::choice::Choice;
use super::preview::Preview;
use super::{Battle, story, words};
use crate::platform::i18n::{t, tf};
use crate::stage::{Control, Intent, Offer, Picture, Tone, encoded};

fn act(unit: &Unit, order: Order) -> Intent {
    Intent::Act(encoded(&Action::new(unit.hero, order)))
}

/// Picks a hero, or lets go of the one that is picked.
pub(super) fn pick(battle: &Battle<'_>, unit: &Unit) -> Offer {
    match battle.arena.may_act(unit) {
        _ if !battle.setting.interactive => Err(None),
        Ok(()) if battle.choice.unit == Some(unit.id) => (!battle.setting.selection.is_empty())
            .then(|| Choice::default().select())
            .ok_or(None),
        Ok(()) => Ok(Choice::of(unit.id).select()),
        // With no excuse, a tap tells about the unit instead.
        Err(Refusal::NotYourHero) => Err(None),
        Err(refusal) => Err(Some(words::refusal(refusal))),
    }
}

fn offer(battle: &Battle<'_>, cell: Cell) -> Offer {
    let (arena, choice) = (battle.arena, battle.choice);
    let there = arena.public.at(cell);
    let Some(unit) = battle.chosen() else {
        return there.map_or(Err(None), |unit| pick(battle, unit));
    };
    let order = choice.order_at(arena, cell);
    match (arena.check(unit, order), there) {
        (Ok(()), _) if choice.cell == Some(cell) => Ok(act(unit, order)),
        (Ok(()), _) => Ok(Choice {
            cell: Some(cell),
            ..choice
        }
        .select()),
        (Err(_), Some(other)) if choice.slot.is_none() => pick(battle, other),
        (Err(refusal), _) => Err(Some(words::refusal(refusal))),
    }
}

fn label(battle: &Battle<'_>, cell: Cell) -> String {
    let (arena, mut parts) = (battle.arena, Vec::new());
    for (cells, word) in [
        (arena.terrain.walls, t("墙", "wall")),
        (arena.terrain.pits, t("深坑", "pit")),
        (Terrain::SHRINE.into(), t("神坛", "shrine")),
    ] {
        parts.extend(cells.contains(cell).then(|| word.get().to_owned()));
    }
    if let Some(unit) = arena.public.at(cell) {
        parts.push(words::owned(arena.config, unit, battle.setting.names));
        parts.push(words::condition(arena.config, unit));
    }
    if let Some(unit) = battle.chosen() {
        let order = battle.choice.order_at(arena, cell);
        parts.extend(arena.check(unit, order).ok().map(|()| match order {
            Order::Move(_) => tf!("可以走到", "in reach"),
            _ => tf!("可以瞄准", "can be targeted"),
        }));
    }
    match words::list(parts) {
        what if what.is_empty() => words::cell(cell),
        what => format!("{}: {what}", words::cell(cell)),
    }
}

pub(super) fn compose(picture: &mut Picture, battle: &Battle<'_>) {
    let (overlay, choice) = (&mut picture.overlay, battle.choice);
    (overlay.is_board, overlay.twins_label) = (true, t("战场", "The field").get());
    overlay
        .twins
        .extend(battle.ground.cells().map(|cell| Control {
            rect: battle.ground.cell(cell),
            selected: choice.cell.or(battle.chosen().map(|unit| unit.cell)) == Some(cell),
            readable: battle.arena.public.at(cell).is_some(),
            ..Control::offering(
                words::cell_key(cell),
                label(battle, cell),
                offer(battle, cell),
            )
        }));
    let Some(unit) = battle.chosen() else {
        overlay.prompt = match battle.setting.interactive {
            true => tf!("轮到你了：选一位英雄", "Your turn: choose a hero"),
            false => story::prompt(battle),
        };
        return;
    };

    let preview = Preview::current(battle);
    let aimed = preview.as_ref().filter(|_| choice.cell.is_some());
    let button = |key, label: String, intent, tone, shortcut| Control {
        tone,
        shortcut,
        ..Control::new(key, label, Some(intent))
    };
    if !battle.setting.selection.is_empty() {
        let back = if choice == Choice::of(unit.id) {
            Choice::default()
        } else {
            Choice::of(unit.id)
        };
        if back.within(battle.arena) != choice {
            overlay.buttons.push(button(
                "back",
                tf!("返回", "Back"),
                back.select(),
                Tone::Quiet,
                None,
            ));
        }
    }
    overlay.buttons.push(match aimed {
        Some(aimed) => button(
            "confirm",
            tf!("确定", "Confirm"),
            act(unit, aimed.order),
            Tone::Strong,
            Some("C"),
        ),
        None => button(
            "wait",
            tf!("待命", "Wait"),
            act(unit, Order::Wait),
            Tone::Plain,
            Some("W"),
        ),
    });

    let hero = words::hero(battle.arena.config, unit.hero);
    let ability = choice
        .slot
        .and_then(|slot| battle.arena.ability(unit, slot));
    let stage = battle.arena.public.turn().map(|turn| turn.stage);
    overlay.prompt = match (&preview, ability) {
        (Some(preview), _) => preview.words(battle),
        (_, Some(ability)) if battle.arena.targets(unit, ability).is_empty() => {
            tf!(
                "从这里用不上：{}",
                "No target from here: {}",
                words::ability(ability)
            )
        }
        (_, Some(ability)) => words::ability(ability),
        _ if matches!(stage, Some(Stage::Again(_))) => {
            tf!("{hero}：可以再移动一次", "{hero}: move again, or wait")
        }
        _ if battle.arena.may_move(unit).is_ok() => tf!(
            "{hero}：先移动，或直接出招",
            "{hero}: move first, or act from here"
        ),
        _ => tf!("{hero}：出招，或者待命", "{hero}: use an ability, or wait"),
    };
}
