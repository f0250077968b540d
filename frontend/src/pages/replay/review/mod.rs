//! How one seat played a finished round: its best move, its worst few, and how its chances went.

mod chart;
mod findings;

use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::Json;
use paizhuo_shared::engine::Seat;
use paizhuo_shared::engine::review::{Choice, Judged, Reviewed};
use paizhuo_shared::protocol::ApiError;
use paizhuo_worker::Ask;

use self::findings::{Finding, findings, points};
use crate::platform::effect::effect;
use crate::platform::i18n::{localised, t, tf};
use crate::platform::part::Part;
use crate::platform::{api, worker};
use crate::session::Playback;
use crate::stage::StageStatus;
use crate::widgets::{Icon, button, dynamic, group, icon_button, keyed, nothing, text, words};

pub(super) static PANEL: Part<fn(Review) -> AnyView> = Part::new("review", panel);

/// What outlasts the panel, so that it is as it was after a try.
#[derive(Clone, Copy)]
pub(super) struct Review {
    pub(super) record: StoredValue<Json>,
    pub(super) playback: Playback,
    pub(super) status: StageStatus,
    /// The seat that has been judged, and each of its decisions.
    pub(super) judged: RwSignal<Option<(Seat, Vec<Judged>)>>,
    /// Which finding is on screen.
    pub(super) shown: RwSignal<usize>,
    /// The seat and the number of actions from which the round is being played on.
    pub(super) trying: RwSignal<Option<(Seat, u32)>>,
}

fn panel(review: Review) -> AnyView {
    on_cleanup(move || _ = review.status.pointed_out.try_set(None));
    let seat = move || review.playback.viewpoint.get().seat.unwrap_or_default();
    let body = keyed(seat, move |seat| {
        let is_known = move || review.judged.read().as_ref().is_some_and(|it| it.0 == seat);
        keyed(is_known, move |is_known| match review.judged.get() {
            Some((_, moves)) if is_known => report(review, seat, moves),
            _ => working(review, seat),
        })
    });
    group("section", "review", vec![body])
}

fn working(review: Review, seat: Seat) -> AnyView {
    let (percent, failure) = (RwSignal::new(0), RwSignal::new(None));
    review.status.pointed_out.set(None);
    let run = move || {
        failure.set(None);
        spawn_local(async move {
            match judge(review.record.get_value(), seat, percent).await {
                Ok(Some(moves)) => {
                    review.shown.set(0);
                    review.judged.set(Some((seat, moves)));
                }
                Ok(None) => {}
                Err(error) => _ = failure.try_set(Some(error)),
            }
        });
    };
    run();
    dynamic(move || {
        let parts = match failure.get() {
            Some(error) => vec![
                text("p", "problem", api::explain(&error)),
                button("button", t("再试一次", "Try again"), run),
            ],
            None => {
                let label = t("正在复盘……", "Reviewing…");
                let value = move || percent.get().to_string();
                let bar =
                    view! { <progress max="100" value=value aria-label=label.live()></progress> };
                vec![text("p", "", label), bar.into_any()]
            }
        };
        group("div", "review-working stack", parts)
    })
}

/// `None` if nobody waits for it any more.
async fn judge(
    record: Json,
    seat: Seat,
    percent: RwSignal<u32>,
) -> Result<Option<Vec<Judged>>, ApiError> {
    let (mut moves, mut next) = (Vec::new(), Some(0));
    while let Some(from) = next {
        let record = record.clone();
        let some: Reviewed = worker::ask(&Ask::Review { record, seat, from }).await?;
        moves.extend(some.moves);
        next = some.next;
        let done = next.map_or(100, |next| next.saturating_mul(100) / some.actions.max(1));
        if percent.try_set(done).is_some() {
            return Ok(None);
        }
    }
    Ok(Some(moves))
}

fn report(review: Review, seat: Seat, moves: Vec<Judged>) -> AnyView {
    let all = findings(&moves);
    let has_best = all.iter().any(Finding::is_best);
    let flawless = t(
        "没有哪一步有明显更好的打法。",
        "At no point was another choice clearly better.",
    );
    let summary = match all.iter().all(Finding::is_best) {
        true => text("p", "soft", flawless),
        false => nothing(),
    };
    if let Some(last) = moves.last().filter(|_| all.is_empty()) {
        review.playback.go_to(last.index as usize, seat);
    }
    let tab = |(place, finding): (usize, &Finding)| {
        let number = place + usize::from(!has_best);
        let label = match finding.is_best() {
            true => t("★ 妙手", "★ Best").into(),
            false => words(move || tf!("失着 {number}", "Slip {number}")),
        };
        toggle("button", vec![text("span", "", label)], review.shown, place)
    };
    let tabs = group(
        "div",
        "review-tabs",
        all.iter().enumerate().map(tab).collect(),
    );
    let chart = chart::chart(&moves, &all, review.shown);
    let card = keyed(
        move || review.shown.get(),
        move |shown| (all.get(shown).cloned()).map_or_else(nothing, |it| card(review, seat, it)),
    );
    group("div", "review-report", vec![tabs, card, summary, chart])
}

/// A button that is pressed while `chosen` has its `place`.
fn toggle(
    class: &'static str,
    face: Vec<AnyView>,
    chosen: RwSignal<usize>,
    place: usize,
) -> AnyView {
    let pressed = move || {
        if chosen.get() == place {
            "true"
        } else {
            "false"
        }
    };
    view! {
        <button type="button" class=class aria-pressed=pressed on:click=move |_| chosen.set(place)>{face}</button>
    }
    .into_any()
}

/// The table shows the position, with the cards of whichever choice is pressed.
fn card(review: Review, seat: Seat, finding: Finding) -> AnyView {
    let (index, is_best, gap) = (finding.index, finding.is_best(), points(finding.gap()));
    review.playback.go_to(index as usize, seat);
    let lifted = RwSignal::new(usize::from(!is_best));
    let actions = [&finding.played, &finding.other].map(|choice| choice.action.clone());
    effect(move || {
        review
            .status
            .pointed_out
            .set(actions.get(lifted.get()).cloned())
    });
    let other = match is_best {
        true => t("常见打法", "The usual choice"),
        false => t("更好的打法", "Better"),
    };
    let played = finding.played.words.clone();
    let choice = |place, role, choice: Choice| {
        let face = vec![
            text("small", "", role),
            text("b", "", words(move || localised(&choice.words).to_owned())),
        ];
        toggle("button review-choice", face, lifted, place)
    };
    let choices = vec![
        choice(0, t("实际打法", "Played"), finding.played),
        choice(1, other, finding.other),
    ];
    let verdict = words(move || {
        let sentence = |reason| tf!("{}。", "{}.", localised(reason));
        let reason = finding.reason.as_ref().map(sentence).unwrap_or_default();
        let played = localised(&played);
        match is_best {
            true => tf!(
                "“{played}”平均多得 {gap} 分。{reason}",
                "“{played}” gained {gap} points on average. {reason}"
            ),
            false => tf!(
                "“{played}”平均少得 {gap} 分。{reason}",
                "“{played}” cost {gap} points on average. {reason}"
            ),
        }
    });
    let again = t("从这里再打一次", "Try it from here");
    let parts = vec![
        group("div", "review-choices", choices),
        view! { <p class="review-verdict" role="status">{verdict}</p> }.into_any(),
        icon_button("button primary", Icon::PLAY, again, move || {
            review.trying.set(Some((seat, index)))
        }),
    ];
    group("div", "review-card", parts)
}
