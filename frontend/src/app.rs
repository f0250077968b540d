//! The site's shell: it shows the page that the address names, and fades through paper to the next.

use gloo_timers::callback::Timeout;
use js_sys::Date;
use leptos::prelude::*;

use crate::pages;
use crate::platform::effect::effect;
use crate::platform::navigation::{self, covering_since, set_covering_since};
use crate::platform::route::Route;
use crate::platform::{api, appearance, embed, growth, prefs, taps};
use crate::widgets::{element, keyed, several, toasts};

/// Half of the `--fade` token: the page changes when the paper has covered it.
const COVER_MS: u32 = 175;

/// Starts the page in `<body>`.
pub fn start_page() {
    prefs::start();
    taps::start();
    let root: fn() -> AnyView = if appearance::chosen("workbench").is_some() {
        pages::workbench
    } else {
        embed::raise("ready", &paizhuo_shared::Json::empty_object());
        api::start();
        navigation::start();
        shell
    };
    leptos::mount::mount_to_body(root);
    if let Some(splash) = document().get_element_by_id("splash") {
        splash.remove();
    }
}

fn shell() -> AnyView {
    growth::start();
    let shown = RwSignal::new(untrack(navigation::route));
    let covered = RwSignal::new(false);
    // The effect keeps its timer until it runs again, so a second navigation cancels the first.
    effect(move |_: Option<Option<Timeout>>| {
        let next = navigation::route();
        pages::prefetch(&next);
        let changed = next != shown.get_untracked();
        let fades = changed && untrack(prefs::motion);
        covered.set(fades);
        let turn = move || {
            shown.set(next);
            covered.set(false);
            set_covering_since(None);
            window().scroll_to_with_x_and_y(0.0, 0.0);
        };
        let since = untrack(covering_since);
        let left = COVER_MS.saturating_sub(since.map_or(0, |since| (Date::now() - since) as u32));
        changed.then(|| Timeout::new(if fades { left } else { 0 }, turn))
    });
    let page = keyed(move || shown.get(), pages::guarded_page);
    let covering = move || covered.get() || covering_since().is_some();
    let has_purse = move || matches!(*shown.read(), Route::Rewards(_));
    several(vec![
        pages::rated_game(),
        page,
        element("div", "paper-fade")
            .class_while("covering", covering)
            .empty(),
        element("div", "")
            .class_while("over-purse", has_purse)
            .holding(vec![toasts()]),
    ])
}
