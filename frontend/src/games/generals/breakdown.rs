//! The result: how the battle ended, what each lord had left, and the cards that each had shown.

use leptos::prelude::AnyView;
use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::generals::opponent;

use super::face::CardFace;
use super::{Sight, decks, words};
use crate::platform::i18n::{t, tf};
use crate::stage::Names;
use crate::widgets::{group, text};

pub(super) fn breakdown(view: &Sight, names: &Names) -> AnyView {
    let (public, config) = (&view.public, &view.config);
    let turn = public.turn.div_ceil(2);
    let ending = match public.sides.each_ref().map(|side| side.troops <= 0) {
        [true, true] => tf!(
            "第 {turn} 回合，双方主公同时倒下。",
            "Both lords fell at once, in turn {turn}."
        ),
        [false, false] if public.over => tf!(
            "打满 {turn} 回合，未分胜负。",
            "Neither lord had fallen after turn {turn}."
        ),
        [false, false] => tf!(
            "对局在第 {turn} 回合中止。",
            "The battle was broken off in turn {turn}."
        ),
        _ => tf!("第 {turn} 回合分出胜负。", "It was decided in turn {turn}."),
    };
    let section = |seat: Seat| {
        let spent = decks::counted(config, &public.side(seat).spent);
        let cards = spent.into_iter().filter_map(|(id, copies)| {
            let card = config.card(id)?;
            let name = text("span", "visually-hidden", words::title(card).to_owned());
            let copies = text("span", "", format!("×{copies}"));
            Some(group(
                "li",
                "",
                vec![CardFace::of(card).view(), name, copies],
            ))
        });
        let parts = vec![
            text("h3", "", names.of(seat)),
            text("p", "small", words::holdings(view, seat)),
            text(
                "p",
                "small soft",
                t("打出和失去的牌", "Cards played or lost"),
            ),
            group("ul", "generals-spent", cards.collect()),
        ];
        group("section", "", parts)
    };
    let near = view.seat().unwrap_or_default();
    let ending = group("section", "", vec![text("p", "", ending)]);
    group(
        "div",
        "breakdown",
        vec![ending, section(near), section(opponent(near))],
    )
}
