//! Has bots play the draft, and shows how that went.

use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::protocol::{Trial, TrialRequest};

use super::editing::Editor;
use super::record;
use crate::admin::calls;
use crate::platform::i18n::{Text, t, tf};
use crate::widgets::{button, choice, dynamic, group, nothing, several, text, words};

pub(super) fn view(editor: Editor) -> AnyView {
    let (rounds, running) = (RwSignal::new(200), RwSignal::new(false));
    // With the config that it was played by.
    let report = RwSignal::new(None::<(Trial, Json)>);
    let run = move || {
        let path = format!("{}/trial", record(&editor.base.read_value().id));
        let config = untrack(|| editor.draft.config());
        let asked = TrialRequest {
            config_json: Some(config.clone()),
            rounds: Some(rounds.get_untracked()),
            ..TrialRequest::default()
        };
        editor.attempt(async move {
            running.try_set(true);
            let answer = calls::post(&path, &asked).await;
            running.try_set(false);
            report.try_set(Some((answer?, config)));
            Ok(())
        });
    };
    let lengths = [50_u32, 200, 1000].map(|count| (count, count.to_string().into()));
    let label = words(move || match running.get() {
        true => tf!("电脑正在打……", "The bots are playing…"),
        false => tf!("让电脑试打", "Let bots play it"),
    });
    let shown = dynamic(move || match report.get() {
        Some((trial, config)) => results(&trial, config != editor.draft.config()),
        None => nothing(),
    });
    let parts = vec![
        text("h3", "", t("发布前试打", "Try it first")),
        choice(
            t("局数", "Rounds"),
            lengths.into(),
            move || rounds.get(),
            move |count| rounds.set(count),
        ),
        button("button", label, run),
        view! { <div class="stack" role="status">{shown}</div> }.into_any(),
    ];
    group("section", "panel stack", parts)
}

fn results(trial: &Trial, outdated: bool) -> AnyView {
    let summary = &trial.summary;
    let per_round = |count: f64| count / f64::from(summary.rounds.max(1));
    let tile = |name: Text, value: String| {
        let parts = vec![text("dt", "soft small", name), text("dd", "figure", value)];
        group("div", "", parts)
    };
    let tiles = vec![
        tile(t("打了几局", "Rounds played"), summary.rounds.to_string()),
        tile(
            t("和局", "Draws"),
            format!("{:.1}%", 100.0 * per_round(summary.draws.into())),
        ),
        tile(
            t("每局步数", "Moves a round"),
            format!("{:.1}", per_round(summary.actions as f64)),
        ),
        tile(
            t("每局最高分的平均", "Top score, on average"),
            format!("{:.1}", summary.mean_top_score),
        ),
        tile(
            t("最高分", "Highest score"),
            summary.highest_score.to_string(),
        ),
    ];
    let notes = [
        (
            trial.cut_short,
            t(
                "时间到了，没有打满。",
                "The time ran out before all were played.",
            ),
        ),
        (
            outdated,
            t("试打之后，草稿又改过了。", "The draft has changed since."),
        ),
    ];
    let mut parts = vec![group("dl", "console-figures", tiles)];
    let notes = notes.into_iter().filter(|(holds, _)| *holds);
    parts.extend(notes.map(|(_, note)| text("p", "soft small", note)));
    several(parts)
}
