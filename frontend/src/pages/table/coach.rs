//! The strip in which a lesson's coach explains each hint, and the dialog that opens the lesson.

use leptos::prelude::*;
use paizhuo_shared::Json;

use super::Screen;
use crate::games::guide::{Lesson, Situation};
use crate::platform::i18n::t;
use crate::platform::route::Route;
use crate::widgets::{button, dialog, dynamic, group, link, nothing, several, text, when, words};

/// `afterwards` is where the learner goes to play unaided.
pub(super) fn coach(screen: Screen, lesson: Lesson, afterwards: Route) -> AnyView {
    let Screen {
        session, status, ..
    } = screen;
    status.coached.set(true);
    let config = Memo::new(move |_| Some(session.round.read().as_ref()?.rule.config_json.clone()));
    let remark_on = move |(view, advice): &(_, Option<_>)| {
        (lesson.coach)(&Situation {
            config: config.read().as_ref()?,
            seat: session.seat.get()?,
            view,
            advice: advice.as_ref(),
        })
    };
    // Where the coach has nothing new to say, the last remark stays, and still follows the language.
    let remarked = Memo::new(move |last: Option<&Option<_>>| {
        let present = status
            .shown
            .get()
            .filter(|shown| remark_on(shown).is_some());
        present.or_else(|| last.cloned().flatten())
    });
    let over = move || session.outcome.read().is_some();
    let remark = words(move || {
        if over() {
            let end = t(
                "一局打完了！可以再练一局，也可以自己玩。",
                "That was a whole round! Practise another, or play by yourself.",
            );
            return end.get().to_owned();
        }
        remarked
            .read()
            .as_ref()
            .and_then(remark_on)
            .unwrap_or_default()
    });
    let unaided = when(over, move || {
        let label = text("span", "", t("自己玩", "Play"));
        link("button primary", afterwards.href(), vec![label])
    });
    let strip = view! { <div class="coach"><p role="status">{remark}</p> {unaided}</div> };
    several(vec![strip.into_any(), opening(lesson, config)])
}

fn opening(lesson: Lesson, config: Memo<Option<Json>>) -> AnyView {
    let open = RwSignal::new(true);
    let close = move || _ = open.try_set(false);
    when(
        move || open.get() && config.read().is_some(),
        move || {
            let aim = dynamic(move || {
                let chapter = config.read().as_ref().and_then(lesson.opening);
                chapter.map_or_else(nothing, |chapter| group("div", "stack", chapter.body))
            });
            let promise = t(
                "按标准规则打一局，大约三分钟。每一步都有提示，不限时间。",
                "This round takes about three minutes, by the standard rules. Each step is explained, and there is no clock.",
            );
            let body = vec![
                aim,
                text("p", "soft", promise),
                button("button primary big", t("开始", "Begin"), close),
            ];
            dialog(t("第一局", "Your first round"), close, body)
        },
    )
}
