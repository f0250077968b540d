//! The short message that shows over any page, and goes away by itself.

use gloo_timers::callback::Timeout;
use leptos::prelude::*;

/// Long enough for a slow reader.
const SHOWN_MS: u32 = 5000;

thread_local! {
    static MESSAGE: ArcRwSignal<Option<String>> = ArcRwSignal::new(None);
    static EXPIRY: std::cell::Cell<Option<Timeout>> = const { std::cell::Cell::new(None) };
}

/// Shows `message` in place of the one before.
pub(crate) fn toast(message: String) {
    let show = |message| MESSAGE.with(|current| current.set(message));
    show(Some(message));
    EXPIRY.set(Some(Timeout::new(SHOWN_MS, move || show(None))));
}

/// Takes the message away, once what it was about has passed.
pub(crate) fn dismiss() {
    EXPIRY.take();
    MESSAGE.with(|current| current.set(None));
}

/// It is reactive.
pub(crate) fn shown() -> Option<String> {
    MESSAGE.with(Get::get)
}
