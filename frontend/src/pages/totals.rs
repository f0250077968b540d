//! A sitting's totals, and the payments that settle them.

use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::protocol::{RoundId, Sheet, SheetLine};

use super::wording;
use crate::platform::api;
use crate::platform::i18n::{Text, t, tf};
use crate::widgets::{dynamic, group, nothing, several, text};

pub(super) const TITLE: Text = t("总分和结账", "Totals");

pub(super) fn name(line: &SheetLine) -> String {
    match line.user_id {
        Some(_) => line.nickname.clone(),
        None => wording::bot_name(line.seat),
    }
}

pub(super) fn points(points: Option<i64>) -> AnyView {
    let class = if points > Some(0) { "gain" } else { "" };
    text(
        "td",
        class,
        points.map_or_else(|| "–".to_owned(), wording::score),
    )
}

pub(super) fn table(columns: &[Text], rows: Vec<AnyView>) -> AnyView {
    let head = columns.iter().map(|label| text("th", "", *label));
    let head = group("thead", "", vec![group("tr", "", head.collect())]);
    group("table", "scores", vec![head, group("tbody", "", rows)])
}

/// Who pays whom, so that nobody is owed anything.
pub(super) fn settle_up(sheet: &Sheet) -> AnyView {
    let payment = |(from, to, points)| {
        let (from, to) = (name(from), name(to));
        let who = text("dt", "", tf!("{from} 付给 {to}", "{from} pays {to}"));
        group(
            "div",
            "",
            vec![who, text("dd", "", tf!("{points} 分", "{points}"))],
        )
    };
    let payments: Vec<_> = sheet.settle_up().into_iter().map(payment).collect();
    if payments.is_empty() {
        return nothing();
    }
    let title = match sheet.rounds {
        1 => tf!("结账", "To settle up"),
        rounds => tf!("{rounds} 局结账", "To settle all {rounds} rounds"),
    };
    group(
        "section",
        "settle-up",
        vec![text("h3", "", title), group("dl", "", payments)],
    )
}

/// All of a sheet, for a dialog.
pub(super) fn whole(sheet: &Sheet) -> AnyView {
    let row = |line: &SheetLine| {
        group(
            "tr",
            "",
            vec![text("th", "", name(line)), points(Some(line.total))],
        )
    };
    let rows = sheet.lines.iter().map(row).collect();
    several(vec![
        table(&[t("玩家", "Player"), t("总分", "Total")], rows),
        settle_up(sheet),
    ])
}

/// The same for the sitting that a stored round was part of.
pub(super) fn of_round(round: RoundId) -> AnyView {
    let fetched = RwSignal::new(None);
    spawn_local(async move { _ = fetched.try_set(Some(api::sheet(&round).await)) });
    dynamic(move || match &*fetched.read() {
        None => text("p", "soft patient", t("正在加载……", "Loading…")),
        Some(Ok(sheet)) => whole(sheet),
        Some(Err(error)) => text("p", "problem", api::explain(error)),
    })
}
