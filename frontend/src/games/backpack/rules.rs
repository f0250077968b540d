//! The illustrated rules. Every number and every piece comes from the rule's config.

use std::sync::Arc;

use leptos::prelude::AnyView;
use paizhuo_shared::Json;
use paizhuo_shared::engine::Game;
use paizhuo_shared::games::backpack::{Backpack, Board, Cell, Config, Effect, Piece, Placement};

use super::art;
use super::effects::paint_die;
use super::gear::{State, paint_sample, picture};
use super::pack::{Pack, highlight};
use super::words::{self, name};
use crate::games::guide::{Chapter, Example};
use crate::platform::i18n::{t, tf};
use crate::stage::{Grid, Ink, Pose, drawing};

pub(super) fn chapters(config: &Json) -> Option<Vec<Chapter>> {
    let config = Arc::new(Backpack::config(config).ok()?);
    let has_skills = config.pieces.iter().any(|piece| piece.skill.is_some());
    let mut chapters = vec![
        course(&config),
        battle(&config, has_skills),
        pieces(&config, has_skills),
    ];
    if !config.masters.is_empty() {
        let masters = config.masters.iter().map(|master| Example {
            picture: picture(&config, &master.id, "gear-example", (150, 70)),
            name: name(&master.name).to_owned(),
            note: words::passive(master.passive),
        });
        chapters.push(Chapter::new(t("主人", "Masters")).examples(masters));
    }
    if config.use_levels {
        chapters.push(Chapter::new(t("等级", "Levels")).say(tf!(
            "主人和装备可以升到 5 级。主人每回合多攒能量，装备每次使用都返还能量，级别越高越多。排位赛里一律按 0 级算，而且全部解锁。",
            "Masters and pieces rise to level 5, and each level gives more energy: a master's in every turn, and a piece's whenever it is cast. In rated play everything is unlocked and at level 0."
        )));
    }
    Some(chapters)
}

fn example(picture: AnyView, name: String, note: String) -> Example {
    Example {
        picture,
        name,
        note,
    }
}

fn course(config: &Arc<Config>) -> Chapter {
    let mut pack = Pack::empty(config, true);
    let mut row = 0;
    // Each piece below the last, against either side in turn, for as long as they fit.
    for (piece, right) in config
        .default_loadout
        .pieces
        .iter()
        .filter_map(|pick| config.piece(&pick.id))
        .zip([false, true].into_iter().cycle())
    {
        let col = if right {
            config.board.cols.saturating_sub(piece.shape.cols())
        } else {
            0
        };
        let placed = Placement {
            piece: piece.id.clone(),
            col,
            row,
            rotation: 0,
        };
        row += piece.shape.rows();
        pack.pieces
            .extend(placed.locate(config).is_ok().then_some(placed));
    }
    let mut target = Pack::empty(config, false);
    if let [first, second, ..] = pack.pieces.as_slice() {
        target.side.hits = first.cells(config) | second.cells(config).iter().take(1).collect();
        target.side.sunk = vec![first.clone()];
        let corner = Cell::new(config.board.cols - 1, config.board.rows - 1);
        target.side.misses = [
            Cell::new(0, corner.row),
            corner,
            Cell::new(2, corner.row - 1),
        ]
        .into_iter()
        .collect();
    }
    let board = |pack: &Pack| {
        drawing("pack-example", (140, 140), &|pen, rect| {
            pack.paint(pen, rect)
        })
    };
    let dice = drawing("pack-example", (140, 140), &|pen, rect| {
        paint_die(pen, 5, rect.centred(60.0, 60.0).moved(-32.0, -14.0), -0.15);
        paint_die(pen, 2, rect.centred(60.0, 60.0).moved(34.0, 18.0), 0.2);
    });
    let (seconds, bonus) = (config.clocks.confirm_seconds, config.energy.second_player);
    let second = match bonus {
        0 => tf!("点数大的先手。", "The higher die starts."),
        _ => tf!(
            "点数大的先手，后手得 {bonus} 点能量。",
            "The higher die starts, and the other player gets {bonus} energy."
        ),
    };
    Chapter::new(t("怎么玩", "A duel")).examples([
        example(
            board(&pack),
            tf!("1. 藏装备", "1. Hide your gear"),
            tf!(
                "拖动、旋转都行，可以挨着放。计时的对局里有 {seconds} 秒。",
                "Drag and turn the pieces. They may touch. With a clock you have {seconds} seconds."
            ),
        ),
        example(dice, tf!("2. 掷骰子", "2. Roll the dice"), second),
        example(
            board(&target),
            tf!("3. 轮流射击", "3. Take turns to fire"),
            tf!(
                "打中一件装备的每一格就击毁它。先击毁对方全部装备的人赢。",
                "Hit every cell of a piece to sink it. Sink them all to win."
            ),
        ),
    ])
}

fn battle(config: &Config, has_skills: bool) -> Chapter {
    let (shots, most, energy) = (config.shots.per_turn, config.shots.max, config.energy);
    let mut lines = vec![tf!(
        "每回合 {shots} 发，点对方背包的一格就开火。",
        "Shots in a turn: {shots}. Tap a cell of the other backpack to fire."
    )];
    if most > shots {
        lines.push(tf!(
            "命中就多一发，一回合最多 {most} 发。",
            "A hit earns another shot, up to {most} in a turn."
        ));
    }
    let mark = |inks: &'static [Ink], name: String, note: String| {
        let picture = drawing("mark-example", (100, 100), &|pen, rect| {
            pen.fill(rect, 14.0, "--pack-far-lining");
            pen.draw(inks, Pose::icon(rect));
        });
        example(picture, name, note)
    };
    let mut marks = vec![
        mark(art::MISS, tf!("没打中", "Miss"), String::new()),
        mark(art::HIT, tf!("命中", "Hit"), String::new()),
    ];
    if has_skills {
        lines.push(tf!(
            "每回合得 {} 点能量，最多存 {} 点。",
            "Each turn gives {} energy, and you can hold {}.",
            energy.per_turn,
            energy.max
        ));
        lines.push(tf!(
            "每回合可以花能量用一次技能：点一件没被击毁的装备，瞄准，再点一下。",
            "Once a turn you may pay for a skill: tap a piece that is not sunk, aim, and tap again."
        ));
        marks.extend([
            mark(
                art::BLOCKED,
                tf!("被挡住", "Blocked"),
                tf!("这一格可以再打。", "The cell can be shot again."),
            ),
            mark(
                art::EMPTY,
                tf!("空的", "Empty"),
                tf!("技能探明的。", "A skill has shown it."),
            ),
            mark(
                art::OCCUPIED,
                tf!("有装备", "Gear"),
                tf!("技能探明的。", "A skill has shown it."),
            ),
        ]);
    }
    lines.push(tf!(
        "超时会随机打一发，然后结束回合。",
        "A time-out fires at random and ends the turn."
    ));
    Chapter::new(t("一个回合", "A turn"))
        .list(lines)
        .examples(marks)
}

fn pieces(config: &Arc<Config>, has_skills: bool) -> Chapter {
    let limits = config.loadout;
    let (count, least, most) = (limits.pieces, limits.min_cells, limits.max_cells);
    let mut chapter = Chapter::new(t("装备", "Pieces"));
    if config.pieces.len() > count.into() {
        chapter = chapter.say(tf!(
            "带 {count} 件不同的装备，一共 {least} 到 {most} 格。对方知道你带了什么，但不知道放在哪儿。",
            "Bring {count} different pieces, of {least} to {most} cells in all. Your opponent sees which, but not where."
        ));
    }
    if has_skills {
        chapter = chapter.say(tf!(
            "小图是技能的范围。探查只数没被打中的格子，技能命中不加射击。",
            "The small board shows a skill's area. Counts leave out what has been hit, and a skill's hits earn no shot."
        ));
    }
    chapter.examples(config.pieces.iter().map(|piece| {
        let note = piece.skill.as_ref().map(|skill| {
            tf!(
                "{} 点能量：{}",
                "{} energy: {}",
                skill.cost,
                words::effect(skill.effect)
            )
        });
        example(
            with_area(config, piece),
            name(&piece.name).to_owned(),
            note.unwrap_or_default(),
        )
    }))
}

/// A piece, and beside it what its skill covers.
fn with_area(config: &Arc<Config>, piece: &Piece) -> AnyView {
    const SMALL: Board = Board { cols: 5, rows: 5 };
    drawing("gear-example", (150, 70), &|pen, mut rect| {
        if let Some(effect) = piece.skill.as_ref().map(|skill| skill.effect) {
            let grid = Grid::fit(rect.cut_right(58.0, 5.0).inset(1.0), SMALL.cols, SMALL.rows);
            let aim = if effect == Effect::ShootMirror {
                Cell::new(1, 0)
            } else {
                Cell::new(2, 2)
            };
            let area = match effect {
                Effect::Measure => SMALL
                    .cells()
                    .iter()
                    .filter(|cell| cell.distance(aim) == 2)
                    .collect(),
                Effect::Move => [aim, Cell::new(3, 2)].into_iter().collect(),
                _ => effect.area(SMALL, aim, 0),
            };
            Pack::empty(config, effect.is_defensive()).paint_inside(pen, grid, SMALL);
            highlight(pen, grid, area, 0.75, "--highlight");
            for Cell { col, row } in area
                .iter()
                .filter(|_| effect.shoots() || effect == Effect::Guard)
            {
                pen.draw(
                    if effect.shoots() {
                        art::HIT
                    } else {
                        art::GUARD
                    },
                    Pose::icon(grid.cell(col, row)),
                );
            }
        }
        paint_sample(pen, piece, rect, State::Whole);
    })
}
