//! Strips of captioned numbers, such as a stake or a count of the cards.

use leptos::prelude::*;

use super::director::Director;
use super::{Figure, Tally, Tone, placed};
use crate::widgets::{dynamic, group, several, text};

pub(super) fn tallies(director: Director) -> AnyView {
    let tallies = Memo::new(move |_| director.overlay.read().tallies.clone());
    dynamic(move || several(tallies.read().iter().map(tally).collect()))
}

fn tally(tally: &Tally) -> AnyView {
    let figures = group("dl", "", tally.figures.iter().map(figure).collect());
    view! {
        <div class="stage-tally" role="group" aria-label=tally.label data-tally=tally.key prop:style=placed(tally.rect)>
            {figures}
        </div>
    }
    .into_any()
}

fn figure(figure: &Figure) -> AnyView {
    let class = match figure.tone {
        Tone::Plain => "",
        Tone::Quiet => "quiet",
        Tone::Strong => "strong",
    };
    let caption =
        view! { <span role="img" aria-label=figure.name.clone()>{figure.label.clone()}</span> };
    let parts = vec![
        group("dt", "", vec![caption.into_any()]),
        text("dd", "", figure.value.clone()),
    ];
    group("div", class, parts)
}
