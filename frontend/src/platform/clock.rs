//! The page's time for waits and deadlines, which no change of the device's clock moves.

use std::cell::Cell;

use js_sys::Date;
use leptos::prelude::window;

thread_local! {
    static ORIGIN: f64 = Date::now() - since_load();
    /// How far the server's clock is ahead, by the last word of any socket.
    pub(crate) static SERVER_AHEAD: Cell<f64> = const { Cell::new(0.0) };
}

/// In milliseconds. It starts from `Date.now()`, and may stand still while the device sleeps.
pub(crate) fn now() -> f64 {
    ORIGIN.with(|origin| origin + since_load())
}

fn since_load() -> f64 {
    window().performance().map_or(0.0, |clock| clock.now())
}
