//! Events in words, with each one's call, sound and time.

use paizhuo_shared::engine::{Localised, Seat};
use paizhuo_shared::games::backpack::{Cell, Cells, Event, Source, opponent};

use super::{Sight, words};
use crate::platform::i18n::{t, tf};
use crate::platform::signals::Sound;
use crate::stage::{Beat, Names};

/// From its first cell to its last.
fn area_name(area: Cells) -> String {
    let name = |cell: Option<Cell>| cell.map(words::cell).unwrap_or_default();
    format!("{}–{}", name(area.iter().next()), name(area.iter().last()))
}

/// The result of a shot or a skill, short enough for the prompt.
pub(super) fn headline(view: &Sight, event: &Event) -> Option<String> {
    Some(match event {
        Event::Missed { cell, .. } => tf!("{} 没打中", "{}: a miss", words::cell(*cell)),
        Event::Hit { cell, .. } => tf!("{} 命中！", "{}: a hit!", words::cell(*cell)),
        Event::Blocked { cell, .. } => tf!("{} 被挡住了", "{}: blocked", words::cell(*cell)),
        Event::Sunk { placement, .. } => tf!(
            "{}被击毁！",
            "{} sunk!",
            words::item(&view.config, &placement.piece)
        ),
        Event::Cast { piece, .. } => tf!("技能：{}", "Skill: {}", words::item(&view.config, piece)),
        Event::Counted { area, count, .. } => tf!(
            "{} 里有 {count} 格装备",
            "Cells of gear in {}: {count}",
            area_name(*area)
        ),
        Event::Measured { from, distance, .. } => {
            tf!(
                "最近的装备离 {} 有 {distance} 步",
                "Steps from {} to gear: {distance}",
                words::cell(*from)
            )
        }
        Event::Rearranged { .. } => tf!("可能有一件装备挪了地方", "A piece may have moved"),
        _ => return None,
    })
}

pub(super) fn beat(view: &Sight, event: &Event, names: &Names) -> Beat {
    let item = |id| words::item(&view.config, id);
    let told = |seat: Seat, line: String, sound, hold| Beat {
        seat: Some(seat),
        line: Some(tf!("{}{line}", "{} {line}", names.of(seat))),
        sound,
        hold,
        ..Beat::default()
    };
    let pause = |sound, hold| Beat {
        sound,
        hold,
        ..Beat::default()
    };
    let viewer = view.seat().unwrap_or_default();
    match *event {
        Event::Equipped { seat, ref loadout } => {
            let gear = words::list(loadout.picks().map(|pick| item(&pick.id)));
            told(seat, tf!("带了{gear}", "brought {gear}"), None, 0.0)
        }
        Event::Placed { seat } => told(
            seat,
            tf!("摆好了", "finished packing"),
            Some(Sound::Place),
            0.0,
        ),
        Event::Rolled {
            dice: [left, right],
        } => {
            let (one, other) = (names.of(Seat(0)), names.of(Seat(1)));
            let line = tf!(
                "{one}掷出 {left}，{other}掷出 {right}",
                "{one} rolled {left} and {other} rolled {right}"
            );
            Beat {
                line: Some(line),
                ..pause(
                    Some(Sound::Deal),
                    if left == right { 1300.0 } else { 1900.0 },
                )
            }
        }
        Event::EnergyGained {
            seat,
            amount,
            source,
        } if source != Source::Turn => told(
            seat,
            tf!("得到 {amount} 点能量", "gained {amount} energy"),
            None,
            0.0,
        ),
        Event::Cast {
            seat, ref piece, ..
        } => told(
            seat,
            tf!("用了{}的技能", "used the {}", item(piece)),
            Some(Sound::Call),
            700.0,
        )
        .said(
            view.config
                .piece(piece)
                .map_or_else(Localised::default, |it| {
                    Localised::new(&it.name.zh, &it.name.en)
                }),
        ),
        // One's own shot has been in the air since the tap.
        Event::Fired { seat, .. } => pause(
            Some(Sound::Flip),
            if names.is_own(seat) { 220.0 } else { 420.0 },
        ),
        Event::Missed { owner, cell } => told(
            opponent(owner),
            tf!("射击 {}，没打中", "missed at {}", words::cell(cell)),
            Some(Sound::Place),
            380.0,
        )
        .said(t("没打中", "Miss").both()),
        Event::Hit { owner, cell } => told(
            opponent(owner),
            tf!("射击 {}，命中", "hit at {}", words::cell(cell)),
            Some(Sound::Call),
            500.0,
        )
        .said(t("命中", "Hit!").both()),
        Event::Blocked { owner, cell } => told(
            owner,
            tf!(
                "挡住了射向 {} 的一发",
                "blocked a shot at {}",
                words::cell(cell)
            ),
            Some(Sound::Refused),
            800.0,
        )
        .said(t("挡住了", "Blocked").both()),
        Event::Sunk {
            owner,
            ref placement,
        } => {
            let line = tf!("的{}被击毁", "lost the {}", item(&placement.piece));
            told(owner, line, Some(Sound::Blast), 1000.0).shouted(t("击毁", "Sunk!"))
        }
        Event::Rallied { seat, shots } => told(
            seat,
            tf!(
                "下回合多 {shots} 发",
                "earned extra shots for the next turn: {shots}"
            ),
            None,
            0.0,
        ),
        Event::Counted { owner, area, count } => {
            let line = tf!(
                "探到 {} 里有 {count} 格装备",
                "counted the cells of gear in {}: {count}",
                area_name(area)
            );
            told(opponent(owner), line, Some(Sound::Flip), 1100.0)
        }
        Event::Measured {
            owner,
            from,
            distance,
        } => {
            let line = tf!(
                "测到最近的装备离 {} 有 {distance} 步",
                "measured the steps from {} to gear: {distance}",
                words::cell(from)
            );
            told(opponent(owner), line, Some(Sound::Flip), 1100.0)
        }
        Event::Guarded { cell } => told(
            viewer,
            tf!("护住了 {}", "guarded {}", words::cell(cell)),
            Some(Sound::Place),
            500.0,
        ),
        Event::Moved { ref placement } => {
            let to = area_name(placement.cells(&view.config));
            told(
                viewer,
                tf!(
                    "把{}挪到 {to}",
                    "moved the {} to {to}",
                    item(&placement.piece)
                ),
                None,
                0.0,
            )
        }
        Event::Rearranged { owner } if view.seat() == Some(owner) => {
            pause(Some(Sound::Place), 500.0)
        }
        Event::Rearranged { owner } => told(
            owner,
            tf!("可能挪动了一件装备", "may have moved a piece"),
            None,
            900.0,
        ),
        Event::Won { seat, .. } => {
            let sound = if names.is_own(seat) {
                Sound::Win
            } else {
                Sound::End
            };
            told(seat, tf!("赢了", "won"), Some(sound), 1200.0)
        }
        Event::Suggested { .. }
        | Event::Hidden { .. }
        | Event::EnergyGained { .. }
        | Event::Charged { .. }
        | Event::TurnBegan { .. }
        | Event::ShotEarned { .. }
        | Event::TurnEnded { .. } => Beat::default(),
    }
}
