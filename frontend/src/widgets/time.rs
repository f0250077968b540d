//! The time, for words that count.

use gloo_timers::callback::Interval;
use js_sys::Date;
use leptos::prelude::*;

/// `Date.now()`, brought up to date each second for as long as the calling component lasts.
pub(crate) fn seconds() -> RwSignal<f64> {
    let now = RwSignal::new(Date::now());
    StoredValue::new_local(Interval::new(1_000, move || _ = now.try_set(Date::now())));
    now
}
