//! The column beside the tables: the setup, the moves, what the file has printed, its state and its rules page.

use leptos::prelude::*;
use paizhuo_shared::engine::script;
use paizhuo_shared::protocol::workbench::Printed;

use super::listing::listing;
use super::{Desk, moves, terms};
use crate::pages::chapters;
use crate::platform::i18n::{Text, t, tf};
use crate::widgets::{button, dialog, dynamic, group, keyed, nothing, several, text, when};

/// Until a round has been dealt there is only the console.
pub(super) fn inspector(desk: Desk, is_dealt: Memo<bool>) -> AnyView {
    let section = move |title: Text, open, body: fn(Desk) -> AnyView| {
        fold(title.into(), open, move || body(desk))
    };
    let before = move || {
        several(vec![
            section(t("设置", "Setup"), true, terms::terms),
            section(t("自定规矩", "House rules"), false, terms::house_rules),
            section(t("走过的步", "Moves"), true, moves::list),
        ])
    };
    let after = move || {
        several(vec![
            section(t("状态", "State"), true, state),
            rules_page(desk),
        ])
    };
    let parts = vec![
        when(move || is_dealt.get(), before),
        section(t("控制台", "Console"), true, console),
        when(move || is_dealt.get(), after),
    ];
    group("aside", "bench-side", parts)
}

fn state(desk: Desk) -> AnyView {
    listing(desk.piece(|it| it.position.as_ref().map(|it| it.state.clone())))
}

/// A section that folds away. Its body exists only while it is open.
pub(super) fn fold(
    title: Signal<String>,
    open: bool,
    body: impl Fn() -> AnyView + Send + 'static,
) -> AnyView {
    let is_open = RwSignal::new(open);
    let toggled = move |event: web_sys::Event| {
        is_open.set(event_target::<web_sys::Element>(&event).has_attribute("open"));
    };
    let parts = vec![
        text("summary", "", title),
        when(move || is_open.get(), body),
    ];
    view! { <details class="bench-fold" open=open on:toggle=toggled>{parts}</details> }.into_any()
}

/// The newest line first.
fn console(desk: Desk) -> AnyView {
    let printed = desk.piece(|it| it.printed.clone());
    let line = |printed: &Printed| {
        let during = printed.during;
        let place = match printed.line {
            Some(line) => tf!("第 {during} 步，第 {line} 行", "move {during}, line {line}"),
            None => tf!("第 {during} 步", "move {during}"),
        };
        let parts = vec![
            text("small", "soft", place),
            text("span", "", printed.message.clone()),
        ];
        group("li", "", parts)
    };
    dynamic(move || {
        let lines: Vec<_> = printed.read().iter().rev().map(line).collect();
        if lines.is_empty() {
            let empty = t(
                "console.log 的输出会显示在这里。",
                "What the file gives to console.log shows here.",
            );
            return text("p", "soft small", empty);
        }
        view! { <ol class="bench-console bench-scroll" tabindex="0">{lines}</ol> }.into_any()
    })
}

fn rules_page(desk: Desk) -> AnyView {
    let page = desk.piece(|it| it.game.as_ref().map(|game| game.page.clone()));
    let (title, is_open) = (t("规则页", "Rules page"), RwSignal::new(false));
    let reader = move || {
        let body = keyed(
            move || page.get(),
            |page| page.map_or_else(nothing, |page| chapters::written(script::GAME, page)),
        );
        let about = t(
            "这是 rulesPage(config) 返回的内容。",
            "This is what rulesPage(config) returns.",
        );
        let body = vec![text("p", "soft", about), body];
        dialog(title, move || is_open.set(false), body)
    };
    let parts = vec![
        button("button", title, move || is_open.set(true)),
        when(move || is_open.get(), reader),
    ];
    group("div", "stack bench-fold", parts)
}
