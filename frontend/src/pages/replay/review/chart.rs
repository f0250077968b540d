//! A seat's chance to come out ahead, after each of its decisions.

use leptos::prelude::*;
use paizhuo_shared::engine::review::Judged;

use super::findings::Finding;
use crate::platform::i18n::t;
use crate::widgets::{group, nothing, text};

/// Each finding is a dot on it, and the one that is `shown` a large one.
pub(super) fn chart(moves: &[Judged], findings: &[Finding], shown: RwSignal<usize>) -> AnyView {
    if moves.len() < 2 {
        return nothing();
    }
    // In percent, from the top left.
    let place = |nth: usize| {
        (
            nth * 100 / (moves.len() - 1),
            100 - moves[nth].chance.min(100),
        )
    };
    let line = String::from_iter(
        (0..moves.len())
            .map(place)
            .map(|(x, y)| format!("{x},{y} ")),
    );
    let markup = format!(
        "<polygon points='0,100 {line}100,100'/><path d='M0 50H100'/><polyline points='{line}'/>"
    );
    let dot = |(number, finding): (usize, &Finding)| {
        let (x, y) = place(moves.iter().position(|it| it.index == finding.index)?);
        let (style, is_best) = (format!("left:{x}%;top:{y}%"), finding.is_best());
        let dot = view! { <i class:best=is_best class:shown=move || shown.get() == number prop:style=style></i> };
        Some(dot.into_any())
    };
    let dots = Vec::from_iter(findings.iter().enumerate().filter_map(dot));
    let chances = Vec::from_iter(moves.iter().map(|it| format!("{}%", it.chance))).join(", ");
    let caption = t("整局胜算的起落", "Chance to win, through the round");
    let label = move || {
        format!(
            "{}: {chances}",
            t("每步之后的胜算", "The chance after each move").get()
        )
    };
    let plot = view! {
        <div class="review-plot" role="img" aria-label=label>
            <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true" inner_html=markup></svg>
            {dots}
        </div>
    };
    let parts = vec![text("figcaption", "soft", caption), plot.into_any()];
    group("figure", "review-chart", parts)
}
