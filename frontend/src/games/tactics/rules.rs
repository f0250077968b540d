//! The illustrated rules. Every number, hero and map comes from the rule's config.

use leptos::prelude::AnyView;
use paizhuo_shared::Json;
use paizhuo_shared::engine::{Game, Seat};
use paizhuo_shared::games::tactics::{
    Cell, Cells, Config, Figure, Hero, Map, Slot, Tactics, Terrain,
};

use super::ground::Ground;
use super::preview::paint_badge;
use super::token::paint_figure;
use super::{art, pick, words};
use crate::games::guide::{Chapter, Example};
use crate::platform::i18n::{t, tf};
use crate::stage::{Grid, Ink, Pen, Pose, drawing, signed};
use crate::widgets::{group, text};

pub(super) fn chapters(config: &Json) -> Option<Vec<Chapter>> {
    let config = Tactics::config(config).ok()?;
    let heroes = config
        .heroes
        .iter()
        .fold(Chapter::new(t("英雄", "Heroes")), |chapter, it| {
            chapter.show(hero(it))
        });
    let maps = config.maps.iter().map(|it| Example {
        picture: map(&config, it),
        name: words::name(&it.name).to_owned(),
        note: String::new(),
    });
    Some(vec![
        course(&config),
        activation(&config),
        pushes(&config),
        heroes,
        Chapter::new(t("地图", "Maps"))
            .say(tf!("每局抽一张。", "Each battle draws one."))
            .examples(maps),
    ])
}

fn map(config: &Config, map: &Map) -> AnyView {
    drawing("tactics-map", (280, 280), &|pen, rect| {
        let ground = Ground::new(rect, Seat(0));
        ground.paint(pen, map.terrain.walls, map.terrain.pits);
        for seat in Seat::all(2) {
            let heroes = config
                .default_loadout
                .heroes
                .iter()
                .filter_map(|id| config.hero(*id));
            for (hero, cell) in heroes.zip(map.terrain.starts(seat)) {
                paint_figure(pen, ground.cell(cell), hero.figure, seat == Seat(0));
            }
        }
    })
}

fn course(config: &Config) -> Chapter {
    let cycles = config.numbers.cycles;
    Chapter::new(t("怎么赢", "The battle"))
        .say(words::goal(config))
        .steps([
            tf!("开局前各选三位英雄。", "Each player picks three heroes beforehand."),
            tf!("双方轮流，每次让一位本轮还没行动过的英雄行动。", "The sides take turns to activate one hero that has not yet acted in this cycle."),
            tf!("所有英雄都行动过，这一轮就结束。下一轮换对方先手。", "The cycle ends when every hero has acted. The other side opens the next."),
            tf!("打满 {cycles} 轮还没分出胜负，就先比分数，再比剩余的生命。", "After {cycles} cycles, points decide, and then the health that is left."),
        ])
        .say(tf!("没有骰子，也没有隐藏的信息：确定之前，你就能看到这一招的全部结果。", "There are no dice and no secrets: you see all that an action will do before you confirm it."))
}

/// A whole board with one wall, a hero of the near side before it, and whatever `draw` adds.
fn scene(figure: Figure, draw: &dyn Fn(&dyn Pen, Ground)) -> AnyView {
    drawing("tactics-map", (280, 280), &|pen, rect| {
        let ground = Ground::new(rect, Seat(0));
        ground.paint(pen, Cell::new(2, 4).into(), Cell::new(1, 2).into());
        draw(pen, ground);
        paint_figure(pen, ground.cell(Cell::new(2, 5)), figure, true);
    })
}

fn activation(config: &Config) -> Chapter {
    let (rest, cost) = (config.numbers.skill_rest, config.numbers.ultimate_cost);
    let path = [
        Cell::new(2, 5),
        Cell::new(3, 5),
        Cell::new(3, 4),
        Terrain::SHRINE,
    ];
    let walk = scene(Figure::Guard, &|pen, ground| ground.trail(pen, &path));
    let sight = scene(Figure::Archer, &|pen, ground| {
        let (hidden, seen) = (Cell::new(2, 3), Cell::new(5, 5));
        ground.mark(pen, Cells::from(seen), 0.45, art::HARM);
        ground.trail(pen, &[path[0], seen]);
        for cell in [hidden, seen] {
            paint_figure(pen, ground.cell(cell), Figure::Rogue, false);
        }
    });
    Chapter::new(t("一次行动", "An activation"))
        .say(tf!("可以先移动，然后用普攻、技能或绝招中的一个，或者待命。", "A hero may move, and then uses its attack, its skill or its ultimate, or waits."))
        .examples([
            Example {
                picture: walk,
                name: tf!("移动", "Moving"),
                note: tf!("只能横着或竖着走。可以穿过队友，不能穿过墙、深坑和敌人。", "Along rows and columns. Allies let you through. Walls, pits and enemies do not."),
            },
            Example {
                picture: sight,
                name: tf!("视线", "Line of sight"),
                note: tf!("距离也按横竖的步数算。墙会挡住视线，人和深坑不会。", "Range is counted in the same steps. Walls block sight. Units and pits do not."),
            },
        ])
        .list([
            tf!("技能用过之后要休息 {rest} 轮。", "A skill rests after use. Cycles that it sits out: {rest}."),
            tf!("绝招要 {cost} 点蓄力。每行动一次、每被敌人伤到一次，各得 1 点。", "An ultimate costs {cost} charges. A hero gains one for each activation, and each time an enemy hurts it."),
            tf!("被定身的英雄，下次行动时不能移动或冲锋。", "A rooted hero cannot move or dash in its next activation."),
        ])
}

fn pushes(config: &Config) -> Chapter {
    let (bump, fall) = (config.numbers.collision_damage, config.numbers.pit_damage);
    let push = |obstacle: Option<&'static [Ink]>, damage: u8| {
        drawing("tactics-push", (300, 110), &|pen, rect| {
            let grid = Grid::fit(rect.inset(5.0), 3, 1);
            let [pusher, pushed, beyond] = [0, 1, 2].map(|col| grid.cell(col, 0));
            for cell in [pusher, pushed, beyond] {
                pen.fill(cell.inset(1.5), 9.0, "--tactics-tile");
            }
            paint_figure(pen, pusher, Figure::Guard, true);
            paint_figure(pen, pushed, Figure::Rider, false);
            let toll = signed(-i64::from(damage));
            match obstacle {
                Some(inks) => pen.draw(inks, Pose::icon(beyond)),
                None => {
                    paint_figure(pen, beyond, Figure::Mage, false);
                    paint_badge(pen, beyond, &toll, art::HARM);
                }
            }
            pen.draw(
                art::ARROWHEAD,
                Pose::icon(pusher.towards(pushed, 0.5).inset(28.0)),
            );
            paint_badge(pen, pushed, &toll, art::HARM);
        })
    };
    let example = |picture, name, note| Example {
        picture,
        name,
        note,
    };
    Chapter::new(t("推人", "Pushes"))
        .say(tf!("被推的人一直滑到推完或被挡住。挡住时还会多受伤。", "A pushed unit slides until the push is spent or something stops it, which hurts it more."))
        .examples([
            example(push(Some(art::WALL), bump), tf!("撞上墙或边界", "Into a wall or the edge"), tf!("受到 {bump} 点伤害。", "It takes {bump}.")),
            example(push(None, bump), tf!("撞上别人", "Into a unit"), tf!("两人各受 {bump} 点伤害。", "Each takes {bump}.")),
            example(push(Some(art::PIT), fall), tf!("推向深坑", "At a pit"), tf!("受到 {fall} 点伤害，停在坑边。", "It takes {fall}, and stays at the brink.")),
        ])
}

fn hero(hero: &Hero) -> AnyView {
    let ability = |slot| {
        let tag = text("span", "tag", words::slot(slot));
        group(
            "p",
            "small",
            vec![
                tag,
                text("span", "", words::named_ability(hero.ability(slot))),
            ],
        )
    };
    let heading = vec![
        text("b", "", words::name(&hero.name).to_owned()),
        text("span", "soft", pick::build(hero)),
    ];
    let mut lines = vec![group("p", "", heading)];
    lines.extend(Slot::ALL.map(ability));
    group(
        "div",
        "hero-entry",
        vec![pick::portrait(hero, ""), group("div", "", lines)],
    )
}
