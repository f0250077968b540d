//! How the round is set up: its seed, its seats and its house rules, and the bots' level.

use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::protocol::workbench::Command;

use super::Desk;
use super::tables::{self, Shape};
use crate::games::house_rules;
use crate::pages::knobs;
use crate::platform::i18n::t;
use crate::stage::level_name;
use crate::widgets::{choice, group, keyed, nothing, number_field, text};

pub(super) fn terms(desk: Desk) -> AnyView {
    let seed = desk.piece(|it| i64::from(it.terms.seed));
    let seed = number_field(
        t("种子", "Seed").into(),
        0..=u32::MAX.into(),
        seed.into(),
        move |seed| desk.ask(Command::Seed(seed as u32)),
    );
    let shapes = vec![
        (Shape::Small, t("缩小", "Small").into()),
        (Shape::Upright, t("竖屏", "Upright").into()),
        (Shape::Sideways, t("横屏", "Sideways").into()),
    ];
    let shape = choice(
        t("牌桌", "Tables"),
        shapes,
        move || tables::shape(desk),
        move |shape| desk.shape.set(Some(shape)),
    );
    let parts = vec![seed, seats(desk), level(desk), shape];
    group("div", "stack bench-terms", parts)
}

fn seats(desk: Desk) -> AnyView {
    let range = desk.piece(|it| it.game.as_ref().map(|game| game.seats));
    let seats = desk.piece(|it| it.terms.seats);
    keyed(
        move || range.get().filter(|range| range.min < range.max),
        move |range| {
            let Some(range) = range else {
                return nothing();
            };
            let options = (range.min..=range.max).map(|it| (it, it.to_string().into()));
            choice(
                t("人数", "Seats"),
                options.collect(),
                move || seats.get(),
                move |seats| desk.ask(Command::Seats(seats)),
            )
        },
    )
}

pub(super) fn house_rules(desk: Desk) -> AnyView {
    let offered = desk.piece(|it| {
        let game = it.game.as_ref()?;
        let declared = house_rules::declared(game.house_rules.as_ref());
        Some(house_rules::standing(declared, &game.config_json))
    });
    let chosen = desk.piece(|it| house_rules::chosen(Some(&it.terms.house_rules)));
    let choose = Callback::new(move |all| desk.ask(Command::HouseRules(Json::of(&all))));
    keyed(
        move || offered.get().unwrap_or_default(),
        move |offered| {
            if offered.is_empty() {
                let none = t(
                    "meta.house_rules 里还没有规矩。",
                    "There are none in meta.house_rules.",
                );
                return text("p", "soft small", none);
            }
            let controls = knobs::controls(offered, chosen.into(), choose);
            group("div", "stack bench-terms", controls)
        },
    )
}

fn level(desk: Desk) -> AnyView {
    let levels = desk.piece(|it| it.game.as_ref().map(|game| game.levels.clone()));
    keyed(
        move || levels.get().unwrap_or_default(),
        move |levels| {
            if levels.len() < 2 {
                return nothing();
            }
            let options = levels.into_iter().map(|it| (it, level_name(it).into()));
            choice(
                t("电脑的水平", "Bots’ level"),
                options.collect(),
                move || desk.level.get(),
                move |level| desk.level.set(level),
            )
        },
    )
}
