//! A moment's show for a rare event. It is all CSS, and with reduced motion nothing of it appears.

use leptos::prelude::*;

use super::director::Director;
use super::{Flair, Flourish, placed};
use crate::widgets::{keyed, nothing};

const PARTICLES: usize = 18;

pub(super) fn flourish(director: Director) -> AnyView {
    let current = move || director.overlay.read().flourish;
    // A resize moves it, and does not start it again.
    let which = move || current().map(|Flourish { flair, count, .. }| (flair, count));
    keyed(which, move |which| {
        let class = match which {
            Some((Flair::Blast, _)) => "stage-flourish blast",
            Some((Flair::Petals, _)) => "stage-flourish petals",
            None => return nothing(),
        };
        let particle = |index: usize| {
            let scattered = index * 7 % PARTICLES;
            view! { <i prop:style=format!("--nth:{index};--scattered:{scattered}")></i> }
        };
        let particles: Vec<_> = (0..PARTICLES).map(particle).collect();
        let place = move || placed(current().map(|it| it.rect).unwrap_or_default());
        view! { <div class=class aria-hidden="true" prop:style=place>{particles}</div> }.into_any()
    })
}
