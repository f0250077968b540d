//! Strips of captioned numbers, such as a stake or a count of the cards.

use leptos::prelude::*;

use super::director::Director;
use super::{Figure, Tally, Tone, placed};
use crate::widgets::{dynamic, element, group, several, text};

pub(super) fn tallies(director: Director) -> AnyView {
    let tallies = Memo::new(move |_| director.overlay.read().tallies.clone());
    dynamic(move || several(tallies.read().iter().map(tally).collect()))
}

fn tally(tally: &Tally) -> AnyView {
    let figures = group("dl", "", tally.figures.iter().map(figure).collect());
    element("div", "stage-tally")
        .attr("role", "group")
        .attr("aria-label", tally.label)
        .attr("data-tally", tally.key)
        .style(placed(tally.rect))
        .holding(vec![figures])
}

fn figure(figure: &Figure) -> AnyView {
    let class = match figure.tone {
        Tone::Plain => "",
        Tone::Quiet => "quiet",
        Tone::Strong => "strong",
    };
    let caption = element("span", "")
        .attr("role", "img")
        .attr("aria-label", &figure.name)
        .saying(figure.label.clone());
    let parts = vec![
        group("dt", "", vec![caption]),
        text("dd", "", figure.value.clone()),
    ];
    group("div", class, parts)
}
