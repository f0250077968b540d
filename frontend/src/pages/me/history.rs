//! The rounds that the user has played, newest first, each leading to its replay, and each sitting's totals.

use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::engine::Lapse;
use paizhuo_shared::protocol::{ApiError, PlayedRound, RoundId};

use crate::pages::my_tables::entry;
use crate::pages::{EXTRAS, catalogue, totals, wording};
use crate::platform::api;
use crate::platform::i18n::t;
use crate::platform::part::Part;
use crate::platform::route::Route;
use crate::widgets::{
    Icon, button, dialog, dynamic, group, icon_button, keyed, link, nothing, several, text,
};

static TOTALS: Part<fn(RoundId) -> AnyView> = Part::new(EXTRAS, totals::of_round);

#[derive(Default)]
struct History {
    rounds: Vec<PlayedRound>,
    pages: u32,
    more: bool,
    failure: Option<ApiError>,
}

pub(super) fn history() -> AnyView {
    let history = RwSignal::new(History::default());
    fetch_next(history);
    // A round of the sitting whose totals are open.
    let open = RwSignal::new(None::<RoundId>);
    let totals = keyed(
        move || open.get(),
        move |round| {
            round.map_or_else(nothing, |round| {
                let body = TOTALS.show(move |totals| totals(round.clone()));
                dialog(totals::TITLE, move || _ = open.try_set(None), vec![body])
            })
        },
    );
    let list = dynamic(move || {
        let known = history.read();
        let list = match (&known.failure, known.pages) {
            _ if !known.rounds.is_empty() => group("ul", "list", rows(&known.rounds, open)),
            (None, 1..) => text(
                "p",
                "empty",
                t(
                    "打完的牌局会记在这里，可以回放。",
                    "Rounds that you finish are kept here, with their replays.",
                ),
            ),
            _ => nothing(),
        };
        let mut parts = vec![list];
        parts.extend(
            known
                .failure
                .as_ref()
                .map(|error| text("p", "empty", api::explain(error))),
        );
        if known.more || known.failure.is_some() {
            let label = if known.more {
                t("更早的", "Earlier rounds")
            } else {
                t("再试一次", "Try again")
            };
            parts.push(button("button", label, move || fetch_next(history)));
        }
        several(parts)
    });
    let file = link(
        "button quiet accented",
        Route::Replay(None).href(),
        vec![text("span", "", t("打开牌谱文件", "Open a record file"))],
    );
    let head = group(
        "div",
        "row",
        vec![text("h2", "grow", t("战绩", "History")), file],
    );
    group("section", "stack history", vec![head, list, totals])
}

fn fetch_next(history: RwSignal<History>) {
    let page = history.read_untracked().pages + 1;
    spawn_local(async move {
        let fetched = api::my_rounds(page).await;
        history.try_update(|history| match fetched {
            Ok(list) => {
                // A round that ends meanwhile moves the others on, so one may come twice.
                for round in list.items {
                    if history.rounds.iter().all(|known| known.id != round.id) {
                        history.rounds.push(round);
                    }
                }
                history.more = page.saturating_mul(list.per_page) < list.total_items;
                (history.pages, history.failure) = (page, None);
            }
            Err(error) => history.failure = Some(error),
        });
    });
}

/// A sitting of several rounds has the way to its totals over the newest of them.
fn rows(rounds: &[PlayedRound], open: RwSignal<Option<RoundId>>) -> Vec<AnyView> {
    let (mut rows, mut met) = (Vec::new(), Vec::new());
    for round in rounds {
        let sitting = round
            .sitting
            .filter(|first| *first < round.round_number || round.goes_on);
        if sitting.is_some() && !met.contains(&(&round.table_id, sitting)) {
            met.push((&round.table_id, sitting));
            let (id, label) = (
                round.id.clone(),
                t("这一场的总分和结账", "Totals of this sitting"),
            );
            let show = icon_button("button quiet accented", Icon::LIST, label, move || {
                open.set(Some(id.clone()))
            });
            rows.push(group("li", "sitting", vec![show]));
        }
        rows.push(row(round));
    }
    rows
}

pub(super) fn figure(points: i64) -> AnyView {
    let class = if points > 0 { "figure gain" } else { "figure" };
    text("span", class, wording::score(points))
}

fn row(round: &PlayedRound) -> AnyView {
    let others = round
        .players
        .iter()
        .enumerate()
        .filter(|(seat, _)| *seat != round.seat.index());
    let (bots, people): (Vec<_>, _) = others
        .map(|(_, name)| name.clone())
        .partition(String::is_empty);
    let mut detail = format!(
        "{} · {}",
        wording::moment(round.ended),
        wording::with_bots(people, bots.len())
    );
    let points = round
        .outcome
        .scores
        .get(round.seat.index())
        .copied()
        .unwrap_or_default();
    let lapse = Lapse::of(&round.absent, round.seat);
    if let Some(lapse) = lapse {
        detail = format!("{} · {detail}", wording::lapse(lapse).get());
    }
    let figure = figure(if lapse == Some(Lapse::Left) {
        points.min(0)
    } else {
        points
    });
    entry(
        &Route::Replay(Some(round.id.clone())),
        catalogue::rule_name(&round.rule_id),
        detail,
        figure,
    )
}
