//! The time, for words that count.

use gloo_timers::callback::Interval;
use leptos::prelude::*;

/// [`crate::platform::clock::now`], brought up to date each second for as long as the calling component lasts.
pub(crate) fn seconds() -> RwSignal<f64> {
    let now = RwSignal::new(crate::platform::clock::now());
    StoredValue::new_local(Interval::new(1_000, move || {
        _ = now.try_set(crate::platform::clock::now())
    }));
    now
}
