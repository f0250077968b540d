//! An open replay: the stage, with the verdict above it, the controls below, and the result at the end.

use std::rc::Rc;

use leptos::prelude::*;
use paizhuo_shared::engine::{Absentee, Ending, Lapse, Level, Outcome, Seat};

use super::review::{PANEL, Review};
use super::{Opened, REVIEW, TITLE, Trial, can_review, controls, fairness, file};
use crate::games;
use crate::pages::frame::{home_label, name_tab};
use crate::pages::wording;
use crate::platform::i18n::t;
use crate::platform::route::Route;
use crate::platform::{api, back};
use crate::session::{self, Link, LocalGame, Playback, Session};
use crate::stage::{StageStatus, stage};
use crate::widgets::{
    Icon, button, dialog, dynamic, group, icon, icon_button, keyed, link, nothing, several,
    share_link, text, when, words,
};

const SHARE: Icon = Icon("M12 15V3M8 7l4-4 4 4M5 12v9h14v-9");
const DOWNLOAD: Icon = Icon("M12 3v12M8 11l4 4 4-4M5 21h14");
/// Enough to fill the side of a tall window.
const MOVES_LISTED: usize = 24;

/// A review is a page if the address has led to it, and otherwise lies over its replay.
pub(super) fn screen(opened: Opened, review_is_page: bool, trial: &'static Trial) -> AnyView {
    let playback = Playback::new(
        opened.round.clone(),
        opened.record.clone(),
        opened.text.clone(),
    );
    let record = &opened.record;
    let has_review = can_review(&record.rule.game, Some(&record.outcome));
    let reviewing = has_review.then(|| RwSignal::new(review_is_page));
    let review = Review {
        record: StoredValue::new(opened.text.clone()),
        playback,
        status: StageStatus::new(),
        judged: RwSignal::new(None),
        shown: RwSignal::new(0),
        trying: RwSignal::new(None),
    };
    keyed(
        move || review.trying.get(),
        move |trying| {
            let Some((seat, actions)) = trying else {
                return watching(opened.clone(), review, reviewing, review_is_page);
            };
            let game = LocalGame {
                level: Level::Hard,
                rounds: 1,
                from: Some((opened.text.clone(), seat, actions)),
                ..LocalGame::new(opened.record.rule.id.as_str().into())
            };
            let back = Callback::new(move |()| review.trying.set(None));
            back::closes(Rc::new(move || _ = review.trying.try_set(None)));
            trial.show(move |screen| screen(game.clone(), back))
        },
    )
}

/// `reviewing` is `None` for a round that has no review.
fn watching(
    opened: Opened,
    review: Review,
    reviewing: Option<RwSignal<bool>>,
    review_is_page: bool,
) -> AnyView {
    name_tab(TITLE.into());
    let (playback, status) = (review.playback, review.status);
    let session = Session::replay(playback);
    let players = session.table.get().map(|table| table.players);
    let name = |player| words(move || wording::player_name(&player));
    let names: Vec<_> = players.into_iter().flatten().map(name).collect();
    let table = vec![stage(session, status, games::scenes), trouble(session)];
    let (absent, seats) = (opened.record.absent.clone(), names.clone());
    let is_reviewing = move || reviewing.is_some_and(|it| it.get());
    let above = keyed(is_reviewing, move |is_on| {
        match reviewing.filter(|_| is_on) {
            Some(reviewing) => {
                if !review_is_page {
                    back::closes(Rc::new(move || _ = reviewing.try_set(false)));
                }
                let back = t("回到回放", "Back to the replay");
                let parts = vec![
                    icon_button("button quiet wordless", Icon::BACK, back, move || {
                        reviewing.set(false)
                    }),
                    text("h1", "visually-hidden", REVIEW),
                    controls::viewer(playback, seats.clone(), None),
                    way_home(),
                ];
                group("div", "replay-bar", parts)
            }
            None => bar(opened.clone(), reviewing),
        }
    });
    let below = keyed(is_reviewing, move |is_on| match is_on {
        true => PANEL.show(move |panel| panel(review)),
        false => several(vec![
            result(session, status, names.clone(), absent.clone()),
            controls::controls(playback, names.clone()),
        ]),
    });
    let parts = vec![above, group("div", "replay-table", table), below];
    group("main", "replay", parts)
}

fn way_home() -> AnyView {
    home_label().map_or_else(nothing, |label| {
        let face = vec![icon(Icon::HOME), text("span", "visually-hidden", label)];
        link("button quiet wordless", Route::Front.href(), face)
    })
}

fn bar(opened: Opened, reviewing: Option<RwSignal<bool>>) -> AnyView {
    let mut parts = vec![
        way_home(),
        text("h1", "visually-hidden", TITLE),
        fairness::badge(
            opened.round.clone(),
            Some(opened.text.clone()),
            opened.record.rule.game.clone(),
        ),
    ];
    parts.extend(reviewing.map(|it| button("button replay-review", REVIEW, move || it.set(true))));
    if let Some(round) = opened
        .round
        .clone()
        .filter(|id| !session::is_local_round(id))
    {
        let (sharing, title) = (RwSignal::new(false), t("分享回放", "Share the replay"));
        let path = Route::Replay(Some(round)).href();
        let share = move || {
            let address = share_link(api::site_url(&path));
            dialog(title, move || sharing.set(false), vec![address])
        };
        parts.push(icon_button(
            "button quiet wordless",
            SHARE,
            title,
            move || sharing.set(true),
        ));
        parts.push(when(move || sharing.get(), share));
    }
    let save = move || _ = file::download(&opened);
    let label = t("下载对局记录", "Download the record");
    parts.push(icon_button(
        "button quiet wordless saves-file",
        DOWNLOAD,
        label,
        save,
    ));
    let class = reviewing.map_or("replay-bar", |_| "replay-bar with-review");
    group("div", class, parts)
}

fn trouble(session: Session) -> AnyView {
    dynamic(move || {
        let Link::Refused(error) = session.link.get() else {
            return ().into_any();
        };
        let parts = vec![
            text("h2", "", t("这一步显示不了", "This moment cannot be shown")),
            text("p", "soft", api::explain(&error)),
            button("button", t("再试一次", "Try again"), move || {
                session.take_back()
            }),
        ];
        view! { <div class="replay-trouble panel stack" role="alert">{parts}</div> }.into_any()
    })
}

/// The latest moves, or at the end the scores, which open the game's own account of them.
fn result(
    session: Session,
    status: StageStatus,
    names: Vec<Signal<String>>,
    absent: Vec<Absentee>,
) -> AnyView {
    let itemised = RwSignal::new(false);
    let title = t("本局结果", "Result");
    let outcome = Memo::new(move |_| session.outcome.get().filter(|_| status.settled.get()));
    let shown = dynamic(move || match outcome.get() {
        None => moves(status),
        Some(outcome) => {
            let scores = scores(&outcome, &names, &absent);
            let more = icon_button("button quiet wordless", Icon::LIST, title, move || {
                itemised.set(true)
            });
            vec![scores, more].into_any()
        }
    });
    let account = when(
        move || itemised.get(),
        move || {
            let body = vec![dynamic(move || status.breakdown())];
            dialog(title, move || itemised.set(false), body)
        },
    );
    group("div", "replay-result", vec![shown, account])
}

fn moves(status: StageStatus) -> AnyView {
    let log = status.log.read();
    let latest = log.iter().skip(log.len().saturating_sub(MOVES_LISTED));
    let lines = latest.map(|line| line.item(""));
    group("ol", "replay-moves", lines.collect())
}

fn scores(outcome: &Outcome, names: &[Signal<String>], absent: &[Absentee]) -> AnyView {
    if outcome.ending == Ending::Void {
        return text(
            "p",
            "",
            t(
                "这一局作废，不计分。",
                "This round was void, and did not count.",
            ),
        );
    }
    let items = (0..)
        .zip(names)
        .zip(&outcome.scores)
        .map(|((seat, name), score)| {
            let lapse = Lapse::of(absent, Seat(seat));
            let note = lapse.map_or_else(nothing, |it| text("small", "soft", wording::lapse(it)));
            let class = if outcome.winners.contains(&Seat(seat)) && lapse != Some(Lapse::Left) {
                "won"
            } else {
                ""
            };
            let points = wording::score(*score);
            group(
                "li",
                class,
                vec![text("span", "", *name), note, text("b", "", points)],
            )
        });
    group("ul", "replay-scores", items.collect())
}
