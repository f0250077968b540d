//! Keeps the screen on, in browsers that can.

use js_sys::Promise;
use leptos::ev::Custom;
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::{call, property};

fn release(lock: &JsValue) {
    call(lock, "release", &JsValue::UNDEFINED);
}

/// Holds a screen wake lock for as long as the calling component lives.
pub(crate) fn keep_awake() {
    let held = StoredValue::new_local(JsValue::UNDEFINED);
    let request = move || {
        let locks = property(&window().navigator(), "wakeLock");
        let asked = call(&locks, "request", &"screen".into());
        let Some(promise) = asked.and_then(|value| value.dyn_into::<Promise>().ok()) else {
            return;
        };
        spawn_local(async move {
            // It is refused in a hidden tab or to save power, and play goes on without it.
            if let Ok(lock) = JsFuture::from(promise).await {
                let earlier = held.try_update_value(|held| std::mem::replace(held, lock.clone()));
                release(&earlier.unwrap_or(lock));
            }
        });
    };
    request();
    // The browser drops the lock whenever the tab is hidden.
    let listener = window_event_listener(
        Custom::<web_sys::Event>::new("visibilitychange"),
        move |_| request(),
    );
    on_cleanup(move || {
        listener.remove();
        held.try_with_value(release);
    });
}
