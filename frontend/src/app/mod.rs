//! The site's shell: it shows the page that the address names, and fades through paper to the next.

mod navigation;
mod route;

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
pub(crate) use navigation::{navigate, redirect};
pub(crate) use route::{Route, Topic};

use crate::widgets::{keyed, toasts};
use crate::{api, embed, growth, pages, prefs};

/// Half of the `--fade` token: the page changes when the paper has covered it.
const COVER_MS: u32 = 175;

/// Starts the page in `<body>`.
pub fn start_page() {
    prefs::start();
    embed::start();
    api::start();
    navigation::start();
    leptos::mount::mount_to_body(shell);
    if let Some(splash) = document().get_element_by_id("splash") {
        splash.remove();
    }
}

fn shell() -> AnyView {
    growth::start();
    let shown = RwSignal::new(untrack(navigation::route));
    let covered = RwSignal::new(false);
    // The effect keeps its timer until it runs again, so a second navigation cancels the first.
    Effect::new(move |_: Option<Option<Timeout>>| {
        let next = navigation::route();
        let changed = next != shown.get_untracked();
        let fades = changed && untrack(prefs::motion);
        covered.set(fades);
        let turn = move || {
            shown.set(next);
            covered.set(false);
            window().scroll_to_with_x_and_y(0.0, 0.0);
        };
        changed.then(|| Timeout::new(if fades { COVER_MS } else { 0 }, turn))
    });
    let page = keyed(move || shown.get(), pages::guarded_page);
    view! { {page} <div class="paper-fade" class:covering=covered></div> {toasts()} }.into_any()
}
