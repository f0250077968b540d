//! A room's score sheet: any span's figures, its chart, and who pays whom.

mod chart;
mod entry;
mod picture;
mod rounds;
mod span;

use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::protocol::{ApiError, Payment, RuleId, ScoreLine, ScoreSheet, UserId};

use self::span::Span;
use super::{keeps, me};
use crate::pages::{catalogue, easel, totals};
use crate::platform::api;
use crate::platform::api::rooms;
use crate::platform::effect::effect;
use crate::platform::i18n::{Text, t, tf};
use crate::platform::route::Route;
use crate::session::LiveRoom;
use crate::widgets::{
    Icon, dialog, dynamic, face, group, icon, icon_button, initial, keyed, link, nothing,
    save_query, several, text, when, words,
};

pub(super) const TITLE: Text = t("积分表", "Scores");
const BOTS: Text = t("电脑", "Bots");
const COLUMNS: [Text; 4] = [
    t("玩家", "Player"),
    t("局数", "Rounds"),
    t("赢", "Wins"),
    t("积分", "Points"),
];

/// The one dialog that is open.
#[derive(Clone, PartialEq)]
enum Errand {
    /// One person's, or everybody's.
    Rounds(Option<UserId>),
    Entry,
    Picture,
}

/// What the parts of the page share.
#[derive(Clone, Copy)]
struct Desk {
    live: LiveRoom,
    span: Span,
    sheet: RwSignal<Option<Result<ScoreSheet, ApiError>>>,
    /// It changes with anything that the figures depend on but the span.
    version: Memo<(u64, Vec<String>)>,
    errand: RwSignal<Option<Errand>>,
}

pub(super) fn page(live: LiveRoom) -> AnyView {
    let desk = Desk {
        live,
        span: Span::new(live),
        sheet: RwSignal::new(None),
        version: Memo::new(move |_| {
            live.of(|room| {
                (
                    room.sheet_version,
                    room.members
                        .iter()
                        .map(|it| format!("{}{}", it.user_id, it.nickname))
                        .collect(),
                )
            })
        }),
        errand: RwSignal::new(None),
    };
    let asked = Memo::new(move |_| (desk.span.query(), desk.version.get()));
    effect(move || {
        let (wanted, id) = (asked.get(), live.id());
        spawn_local(async move {
            let sheet = rooms::sheet(&id, &wanted.0).await;
            if asked.try_get_untracked() == Some(wanted) {
                desk.sheet.set(Some(sheet));
            }
        });
    });
    let back = vec![
        icon(Icon::BACK),
        text("span", "label", t("回房间", "Back to the room")),
    ];
    let head = vec![
        link(
            "button quiet wordless",
            Route::room(&live.id()).href(),
            back,
        ),
        text(
            "h1",
            "grow",
            words(move || format!("{} · {}", live.of(|room| room.name.clone()), TITLE.get())),
        ),
    ];
    let figures = dynamic(move || match &*desk.sheet.read() {
        None => text("p", "notice soft patient", t("正在加载……", "Loading…")),
        Some(Err(error)) => text("p", "problem", api::explain(error)),
        Some(Ok(sheet)) => figures(desk, sheet),
    });
    let parts = vec![
        group("div", "room-head", head),
        desk.span.controls(),
        figures,
        tools(desk),
        dynamic(move || match &*desk.sheet.read() {
            Some(Ok(sheet)) if !sheet.corrections.is_empty() => corrections(desk, sheet),
            _ => nothing(),
        }),
    ];
    let close = move || _ = desk.errand.try_set(None);
    let dialogs = keyed(
        move || desk.errand.get(),
        move |errand| match errand {
            None => nothing(),
            Some(Errand::Rounds(whose)) => {
                dialog(rounds::TITLE, close, rounds::rounds(desk, whose))
            }
            Some(Errand::Entry) => dialog(entry::TITLE, close, vec![entry::entry(desk, close)]),
            Some(Errand::Picture) => dialog(easel::SHARE, close, vec![picture::picture(desk)]),
        },
    );
    several(vec![group("div", "stack score-sheet", parts), dialogs])
}

fn tools(desk: Desk) -> AnyView {
    let opens = move |errand: Errand| move || desk.errand.set(Some(errand.clone()));
    let has_figures =
        move || matches!(&*desk.sheet.read(), Some(Ok(sheet)) if !sheet.lines.is_empty());
    let export = move || {
        save_query(
            rooms::path(&desk.live.id(), "/scores.csv"),
            untrack(|| desk.span.query()),
        )
    };
    let of_figures = when(has_figures, move || {
        several(vec![
            icon_button(
                "button",
                Icon::LIST,
                rounds::TITLE,
                opens(Errand::Rounds(None)),
            ),
            icon_button("button", Icon::SHARE, easel::SHARE, opens(Errand::Picture)),
            icon_button(
                "button",
                Icon::DOWN,
                t("导出表格", "Export for Excel"),
                export,
            ),
        ])
    });
    let entry = when(
        move || keeps(desk.live),
        move || icon_button("button", Icon::PLUS, entry::TITLE, opens(Errand::Entry)),
    );
    group("div", "room-tools", vec![of_figures, entry])
}

fn corrections(desk: Desk, sheet: &ScoreSheet) -> AnyView {
    let lines = sheet.corrections.iter().map(|it| rounds::round(desk, it));
    let title = text("h2", "", t("管家的改动", "Keepers' changes"));
    let list = group("ul", "list room-rounds", lines.collect());
    group("section", "stack", vec![title, list])
}

fn figures(desk: Desk, sheet: &ScoreSheet) -> AnyView {
    if sheet.lines.is_empty() {
        let none = t(
            "这段时间还没有人打完一局。",
            "Nobody finished a round in this time.",
        );
        return text("p", "empty", none);
    }
    let row = |line: &ScoreLine| {
        let user = line.user_id.clone();
        let open = move |_| desk.errand.set(Some(Errand::Rounds(Some(user.clone()))));
        let picture = line.face.map_or_else(|| initial(&line.nickname), face);
        let name = view! { <button type="button" class="score-name">{picture} {text("bdi", "", line.nickname.clone())}</button> };
        let cells = (
            group("th", "", vec![name.into_any()]),
            counts(line.rounds, line.wins, line.points),
        );
        view! { <tr class:mine=line.user_id == me() on:click=open>{cells}</tr> }.into_any()
    };
    let mut rows = Vec::from_iter(sheet.lines.iter().map(row));
    if sheet.bots != 0 {
        let blank = || text("td", "", "–".to_owned());
        rows.push(group(
            "tr",
            "soft",
            vec![
                text("th", "", BOTS),
                blank(),
                blank(),
                totals::points(Some(sheet.bots)),
            ],
        ));
    }
    let advice = t(
        "点一个人，看各种游戏的成绩和每一局。",
        "Tap somebody for their games and their rounds.",
    );
    let left = vec![group(
        "div",
        "panel stack",
        vec![
            totals::table(&COLUMNS, rows),
            text("p", "soft small", advice),
        ],
    )];
    let right = vec![chart::chart(sheet), payments(sheet)];
    group(
        "div",
        "columns",
        vec![group("div", "column", left), group("div", "column", right)],
    )
}

fn counts(rounds: u64, wins: u64, points: i64) -> AnyView {
    several(vec![
        text("td", "", rounds.to_string()),
        text("td", "", wins.to_string()),
        totals::points(Some(points)),
    ])
}

fn payments(sheet: &ScoreSheet) -> AnyView {
    let body = match sheet.payments.as_deref() {
        None => text(
            "p",
            "soft",
            t(
                "这些分数加起来不是零，没法结账。可以只选一种游戏看看。",
                "These points do not add up to zero, so they cannot be settled. Try one game at a time.",
            ),
        ),
        Some([]) => text("p", "soft", t("谁也不欠谁。", "Nobody owes anything.")),
        Some(payments) => {
            let row = |it: &Payment| {
                let points = it.points;
                group(
                    "div",
                    "",
                    vec![
                        text("dt", "", who_pays(sheet, it)),
                        text("dd", "", tf!("{points} 分", "{points}")),
                    ],
                )
            };
            group("dl", "", payments.iter().map(row).collect())
        }
    };
    group(
        "section",
        "panel settle-up",
        vec![text("h2", "", t("结账", "To settle up")), body],
    )
}

fn who_pays(sheet: &ScoreSheet, payment: &Payment) -> String {
    let name = |user: &Option<UserId>| {
        let line = sheet
            .lines
            .iter()
            .find(|it| Some(&it.user_id) == user.as_ref());
        line.map_or(BOTS.get(), |it| &it.nickname)
    };
    let (from, to) = (name(&payment.from), name(&payment.to));
    tf!("{from} 付给 {to}", "{from} → {to}")
}

fn game_name(rule: &RuleId) -> String {
    match rule.as_str() {
        "" => tf!("别的游戏", "Another game"),
        _ => catalogue::rule_name(rule),
    }
}
