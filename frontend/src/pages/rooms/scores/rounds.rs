//! The rounds behind a figure, each with the way to its replay.

use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::protocol::{ApiError, GameScore, List, RoomRound, RoundScore, UserId};

use super::{BOTS, COLUMNS, Desk, counts, game_name};
use crate::pages::rooms::keeps;
use crate::pages::{totals, wording};
use crate::platform::address::segment;
use crate::platform::api;
use crate::platform::api::rooms;
use crate::platform::effect::effect;
use crate::platform::i18n::{Text, t, tf};
use crate::platform::route::Route;
use crate::widgets::{attempt, button, dynamic, group, link, nothing, several, text};

pub(super) const TITLE: Text = t("每一局", "The rounds");
const PAGE: u32 = 20;

pub(super) fn rounds(desk: Desk, whose: Option<UserId>) -> Vec<AnyView> {
    let (rule, page) = (
        RwSignal::new(desk.span.rule.get_untracked()),
        RwSignal::new(1_u32),
    );
    let found = RwSignal::new(None::<Result<List<RoomRound>, ApiError>>);
    let user = whose.clone().unwrap_or_default();
    let asked = Memo::new(move |_| {
        let (dates, rule, page) = (desk.span.dates(), segment(&rule.read()), page.get());
        (
            format!("{dates}&rule={rule}&user={user}&page={page}&perPage={PAGE}"),
            desk.version.get(),
        )
    });
    effect(move || {
        let (wanted, id) = (asked.get(), desk.live.id());
        spawn_local(async move {
            let list = rooms::rounds(&id, &wanted.0).await;
            if asked.try_get_untracked() == Some(wanted) {
                found.set(Some(list));
            }
        });
    });
    let games = dynamic(move || {
        let sheet = desk.sheet.read();
        let mut lines = sheet.iter().flatten().flat_map(|it| &it.lines);
        let Some(line) = lines.find(|it| Some(&it.user_id) == whose.as_ref()) else {
            return nothing();
        };
        let row = |game: &GameScore| {
            // The server's name for the rounds that have no rule.
            let own = Some(game.rule_id.to_string())
                .filter(|it| !it.is_empty())
                .unwrap_or_else(|| "-".to_owned());
            let is_chosen = *rule.read() == own;
            let choose = move |_| {
                rule.set(if is_chosen {
                    desk.span.rule.get_untracked()
                } else {
                    own.clone()
                });
                page.set(1);
            };
            let name = view! { <button type="button" class="score-name" aria-pressed=is_chosen.to_string()>{game_name(&game.rule_id)}</button> };
            let cells = (
                group("th", "", vec![name.into_any()]),
                counts(game.rounds, game.wins, game.points),
            );
            view! { <tr class:mine=is_chosen on:click=choose>{cells}</tr> }.into_any()
        };
        let columns = [t("游戏", "Game"), COLUMNS[1], COLUMNS[2], COLUMNS[3]];
        several(vec![
            text("h3", "", line.nickname.clone()),
            totals::table(&columns, line.games.iter().map(row).collect()),
        ])
    });
    let list = dynamic(move || match &*found.read() {
        None => text("p", "soft patient", t("正在加载……", "Loading…")),
        Some(Err(error)) => text("p", "problem", api::explain(error)),
        Some(Ok(list)) => {
            let turn = |label, to: u32| button("button grow", label, move || page.set(to));
            let newer = (list.page > 1).then(|| turn(t("较新的", "Newer"), list.page - 1));
            let older = (list.page * PAGE < list.total_items)
                .then(|| turn(t("更早的", "Older"), list.page + 1));
            several(vec![
                group(
                    "ul",
                    "list room-rounds",
                    list.items.iter().map(|it| round(desk, it)).collect(),
                ),
                group("div", "row", newer.into_iter().chain(older).collect()),
            ])
        }
    });
    vec![text("p", "soft", desk.span.words()), games, list]
}

pub(super) fn round(desk: Desk, round: &RoomRound) -> AnyView {
    let score = |it: &RoundScore| {
        let name = it
            .user_id
            .as_ref()
            .map_or(BOTS.get(), |_| &it.nickname)
            .to_owned();
        let points = text(
            "b",
            if it.points > 0 { "gain" } else { "" },
            wording::score(it.points),
        );
        group("span", "", vec![text("bdi", "", name), points])
    };
    let when = if round.entered_by.is_some() {
        round.date.clone()
    } else {
        wording::moment(round.ended)
    };
    let mut notes = vec![game_name(&round.rule_id), when];
    notes.extend(
        round
            .entered_by
            .as_ref()
            .map(|name| tf!("{name} 记的", "Entered by {name}")),
    );
    notes.extend(round.marked_by.as_ref().map(|name| match round.struck {
        true => tf!("{name} 划掉了，不计分", "Struck by {name}"),
        false => tf!("{name} 恢复了", "Put back by {name}"),
    }));
    let scores = group(
        "p",
        if round.struck {
            "round-scores struck"
        } else {
            "round-scores"
        },
        round.scores.iter().map(score).collect(),
    );
    let mut tools = Vec::new();
    if round.has_record {
        tools.push(link(
            "button quiet accented",
            Route::Replay(Some(round.id.clone())).href(),
            vec![text("span", "", t("回放", "Replay"))],
        ));
    }
    if keeps(desk.live) {
        let (id, on) = (round.id.clone(), !round.struck);
        let label = if on {
            t("划掉", "Strike")
        } else {
            t("恢复", "Put back")
        };
        tools.push(button("button quiet accented", label, move || {
            attempt(rooms::strike(desk.live.id(), id.clone(), on))
        }));
    }
    let about = group(
        "div",
        "grow",
        vec![scores, text("small", "", notes.join(" · "))],
    );
    group(
        "li",
        "entry",
        vec![about, group("div", "round-tools", tools)],
    )
}
