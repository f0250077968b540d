//! What the page keeps between visits. Where the browser's storage is full or forbidden, values
//! last in memory until the page closes.

use std::cell::RefCell;

use leptos::prelude::*;
use paizhuo_shared::read_json;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::platform::{address, embed};

thread_local! {
    /// The values that the browser would not take. They hide any older ones that it still holds.
    static UNSAVED: RefCell<Vec<(String, String)>> = RefCell::default();
    static FAILING: ArcRwSignal<bool> = ArcRwSignal::new(device().is_none());
    /// Two sites under different base paths of one origin must not share a token.
    static PREFIX: String = format!("paizhuo{}.", address::base_path().trim_end_matches('/'));
}

/// The only way to the browser's storage. A frame has its own in its place.
fn device() -> Option<web_sys::Storage> {
    embed::storage().or_else(|| window().local_storage().ok().flatten())
}

fn full_name(key: &str) -> String {
    if embed::is_framed() {
        return key.to_owned();
    }
    PREFIX.with(|prefix| format!("{prefix}{key}"))
}

/// `None` also for a value that cannot be read as a `T`.
pub(crate) fn get<T: DeserializeOwned>(key: &str) -> Option<T> {
    read_json(&read(key)?).ok()
}

pub(crate) fn has(key: &str) -> bool {
    read(key).is_some()
}

/// Whether the value will outlast the page.
pub(crate) fn set<T: Serialize + ?Sized>(key: &str, value: &T) -> bool {
    serde_json::to_string(value).is_ok_and(|text| write(key, text))
}

pub(crate) fn remove(key: &str) {
    if let Some(device) = device() {
        let _ = device.remove_item(&full_name(key));
    }
    hold(key, None);
}

/// Whether something would be lost with the page. It is reactive.
pub(crate) fn failing() -> bool {
    FAILING.with(Get::get)
}

/// Calls `changed` whenever another window writes `key`, until the handle is removed.
pub(crate) fn watch(key: &str, changed: impl Fn() + 'static) -> WindowListenerHandle {
    let name = full_name(key);
    window_event_listener(leptos::ev::storage, move |event| {
        if event.key().as_ref() == Some(&name) {
            changed();
        }
    })
}

fn read(key: &str) -> Option<String> {
    UNSAVED
        .with_borrow(|unsaved| Some(unsaved.iter().find(|it| it.0 == key)?.1.clone()))
        .or_else(|| device()?.get_item(&full_name(key)).ok()?)
}

fn write(key: &str, text: String) -> bool {
    let saved = device().is_some_and(|device| device.set_item(&full_name(key), &text).is_ok());
    hold(key, (!saved).then_some(text));
    saved
}

fn hold(key: &str, text: Option<String>) {
    let failing = UNSAVED.with_borrow_mut(|unsaved| {
        unsaved.retain(|it| it.0 != key);
        unsaved.extend(text.map(|text| (key.to_owned(), text)));
        !unsaved.is_empty() || device().is_none()
    });
    FAILING.with(|signal| {
        if signal.get_untracked() != failing {
            signal.set(failing);
        }
    });
}
