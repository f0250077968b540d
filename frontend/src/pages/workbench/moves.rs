//! The round's moves: going back and forth among them, and having a bot add one.

use std::collections::BTreeMap;

use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::engine::{Action, Actor};
use paizhuo_shared::protocol::workbench::{Command, Move};

use super::Desk;
use crate::platform::i18n::{Text, t, tf};
use crate::session::seat_name;
use crate::widgets::{Icon, dynamic, group, icon, text, words};

const FIRST: Icon = Icon("M6 5v14M18 5l-7 7 7 7");
const LAST: Icon = Icon("M18 5v14M6 5l7 7-7 7");

pub(super) fn controls(desk: Desk) -> AnyView {
    let (cursor, count) = (desk.piece(|it| it.cursor), desk.piece(|it| it.moves.len()));
    let owing = desk.piece(|it| {
        let mut viewers = it.position.as_ref()?.viewers.iter();
        viewers.find(|viewer| !viewer.legal.is_empty())?.seat
    });
    let is_over = desk.piece(|it| it.position.iter().any(|it| it.outcome.is_some()));
    let go = move |picture, label, to: fn(usize, usize) -> usize| {
        control(desk, "button wordless", picture, label, move || {
            let (from, count) = (cursor.get(), count.get());
            Some(to(from, count))
                .filter(|to| *to != from && *to <= count)
                .map(Command::Go)
        })
    };
    let place = words(move || format!("{} / {}", cursor.get(), count.get()));
    let parts = vec![
        go(FIRST, t("回到开局", "To the deal"), |_, _| 0),
        go(Icon::BACK, t("退一步", "One move back"), |at, _| {
            at.saturating_sub(1)
        }),
        text("output", "bench-place", place),
        go(Icon::NEXT, t("进一步", "One move on"), |at, _| at + 1),
        go(LAST, t("到最后一步", "To the last move"), |_, all| all),
        control(
            desk,
            "button primary",
            Icon::BOT,
            t("电脑走一步", "Bot’s move"),
            move || owing.get().map(|seat| desk.bot(seat)),
        ),
        control(
            desk,
            "button",
            Icon::PLAY,
            t("下一局", "Next round"),
            move || is_over.get().then_some(Command::NextRound),
        ),
    ];
    group("div", "row repeats", parts)
}

/// It is disabled while there is no command.
fn control(
    desk: Desk,
    class: &'static str,
    picture: Icon,
    label: Text,
    command: impl Fn() -> Option<Command> + Copy + Send + Sync + 'static,
) -> AnyView {
    let press = move |_| untrack(command).into_iter().for_each(|it| desk.ask(it));
    view! {
        <button type="button" class=class title=label.live() disabled=move || command().is_none() on:click=press>
            {icon(picture)} {text("span", "label", label)}
        </button>
    }
    .into_any()
}

/// The newest first. Each goes to the position after it.
pub(super) fn list(desk: Desk) -> AnyView {
    let (moves, cursor) = (
        desk.piece(|it| it.moves.clone()),
        desk.piece(|it| it.cursor),
    );
    let misfit = desk.piece(|it| it.misfit.as_ref().map(|misfit| misfit.index + 1));
    let item = move |(number, words): (usize, String)| {
        let line = view! {
            <button
                type="button"
                class:ahead=move || { number > cursor.get() }
                class:misfit=move || misfit.get() == Some(number)
                aria-current=move || (number == cursor.get()).then_some("step")
                on:click=move |_| desk.ask(Command::Go(number))
            >
                {text("b", "", number.to_string())} {words}
            </button>
        };
        group("li", "", vec![line.into_any()])
    };
    dynamic(move || {
        let mut lines = vec![t("开局", "The deal").get().to_owned()];
        lines.extend(moves.read().iter().map(told));
        let items = lines.into_iter().enumerate().rev().map(item);
        group("ol", "bench-moves bench-scroll repeats", items.collect())
    })
}

pub(super) fn told(made: &Move) -> String {
    let (seat, action) = (seat_name(made.seat), written(&made.action));
    match made.by {
        Actor::Bot => tf!("{seat}（电脑）：{action}", "{seat} (bot): {action}"),
        _ => tf!("{seat}：{action}", "{seat}: {action}"),
    }
}

/// As `move from:"a0" to:"a1"`.
pub(super) fn written(action: &Action) -> String {
    let fields: BTreeMap<String, Json> = action.action_data.parse().unwrap_or_default();
    let field = |(key, value): (String, Json)| format!(" {key}:{}", value.as_str());
    action.action_type.clone() + &String::from_iter(fields.into_iter().map(field))
}
