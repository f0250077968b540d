//! A rule's three leaderboards, with the user's own place.

use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::protocol::{ApiError, Leaderboard, Leaderboards, Ranked, RuleId};

use super::rewards::LEADERBOARDS;
use super::{catalogue, framed};
use crate::platform::api;
use crate::platform::effect::effect;
use crate::platform::i18n::{Text, t, tf};
use crate::widgets::{choice, dropdown, dynamic, group, keyed, nothing, several, text};

/// Without a rule it shows the first.
pub(super) fn page(rule: Option<RuleId>) -> AnyView {
    let chosen = RwSignal::new(rule.map(|rule| rule.to_string()).unwrap_or_default());
    effect(move || {
        if let Some(first) = catalogue::rules()
            .first()
            .filter(|_| chosen.read_untracked().is_empty())
        {
            chosen.set(first.id.to_string());
        }
    });
    let content = vec![
        text("h1", "", LEADERBOARDS),
        dropdown("field", t("玩法", "Game"), catalogue::options, chosen),
        keyed(
            move || chosen.get(),
            |rule| {
                if rule.is_empty() {
                    nothing()
                } else {
                    fetched(rule.into())
                }
            },
        ),
    ];
    framed(
        LEADERBOARDS,
        vec![group("div", "stack leaderboards", content)],
    )
}

fn fetched(rule: RuleId) -> AnyView {
    let answer = RwSignal::new(None::<Result<Leaderboards, ApiError>>);
    spawn_local(async move { _ = answer.try_set(Some(api::leaderboards(&rule).await)) });
    dynamic(move || match answer.get() {
        None => nothing(),
        Some(Err(error)) => text("p", "empty", api::explain(&error)),
        Some(Ok(answer)) => boards(answer),
    })
}

fn boards(answer: Leaderboards) -> AnyView {
    let kinds = [
        (
            Some(answer.rating),
            t("等级分", "Rating"),
            t(
                "快速匹配里全是真人的对局才算。",
                "From quick matches in which every seat is a person.",
            ),
        ),
        (
            answer.people,
            t("真人积分", "Vs people"),
            t(
                "和真人打完一局就有积分。",
                "Points from every round with other people.",
            ),
        ),
        (
            answer.bots,
            t("电脑积分", "Vs bots"),
            t(
                "和电脑打的积分，单机也算。",
                "Points from rounds against bots, offline ones included.",
            ),
        ),
    ];
    let kinds: Vec<_> = (kinds.into_iter())
        .filter_map(|(board, name, note)| Some((board?, name, note)))
        .collect();
    let first =
        |wanted: fn(&Leaderboard) -> bool| kinds.iter().position(|(board, ..)| wanted(board));
    let shown = first(|it| it.me.is_some()).or(first(|it| it.total > 0));
    let shown = RwSignal::new(shown.unwrap_or(0));
    let names = kinds.iter().map(|(_, name, _)| (*name).into());
    let tabs = match kinds.len() {
        1 => nothing(),
        _ => choice(
            t("榜单", "Board"),
            (0..).zip(names).collect(),
            move || shown.get(),
            move |it| shown.set(it),
        ),
    };
    let list = dynamic(move || {
        kinds
            .get(shown.get())
            .map_or_else(nothing, |(it, _, note)| board(it, *note))
    });
    several(vec![tabs, list])
}

fn board(Leaderboard { top, me, total }: &Leaderboard, note: Text) -> AnyView {
    let row = |ranked: &Ranked| {
        let Ranked { rank, rounds, .. } = *ranked;
        let rounds = match rounds {
            1 => t("1 局", "1 round").get().to_owned(),
            _ => tf!("{rounds} 局", "{rounds} rounds"),
        };
        let medal =
            ["rank first", "rank second", "rank third"].get((rank as usize).wrapping_sub(1));
        let who = vec![
            text("b", "", ranked.nickname.clone()),
            text("small", "", rounds),
        ];
        group(
            "li",
            if Some(ranked) == me.as_ref() {
                "entry mine"
            } else {
                "entry"
            },
            vec![
                text("span", medal.copied().unwrap_or("rank"), rank.to_string()),
                group("span", "grow", who),
                text("span", "figure", ranked.score.to_string()),
            ],
        )
    };
    let place = match me {
        Some(Ranked { rank, score, .. }) => tf!(
            "你排第 {rank} 名，{score} 分，共 {total} 人。",
            "You are number {rank} of {total}, with {score}."
        ),
        None => tf!(
            "你还没有上榜。榜上共 {total} 人。",
            "You are not on this board yet. It has {total} in all."
        ),
    };
    let note = text("p", "soft small", note);
    if top.is_empty() {
        return several(vec![
            note,
            text(
                "p",
                "empty",
                t("还没有人上榜。", "Nobody is on this board yet."),
            ),
        ]);
    }
    several(vec![
        note,
        text("p", "own-place", place),
        group("ol", "list", top.iter().map(row).collect()),
    ])
}
