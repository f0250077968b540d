//! The browser's history. Back closes whatever lies over a page before it leaves the page.
//!
//! An overlay adds one marked entry, with the same address. Taking that away again is not immediate,
//! and would race with a link. So it stays when the overlay is closed otherwise, and Back passes over it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use leptos::prelude::*;
use wasm_bindgen::JsValue;

use crate::platform::embed;

type Close = Rc<dyn Fn()>;

thread_local! {
    /// The topmost last, each with its number.
    static OVERLAYS: RefCell<Vec<(u32, Close)>> = RefCell::default();
    static OPENED: Cell<u32> = const { Cell::new(0) };
    /// Whether the present entry is a marked one, and if so its address.
    static MARKED: RefCell<Option<String>> = RefCell::new(is_marked().then(here));
    /// The address that is to replace the entry under the mark.
    static REDIRECT: RefCell<Option<String>> = RefCell::default();
}

fn here() -> String {
    window().location().href().unwrap_or_default()
}

fn is_marked() -> bool {
    (window().history().and_then(|history| history.state())).is_ok_and(|state| state.is_truthy())
}

/// Calls `moved` whenever Back or Forward may have changed the address.
pub(crate) fn start(moved: fn()) {
    MARKED.with(|_| ());
    window_event_listener(leptos::ev::popstate, move |_| {
        let under_mark = MARKED.replace(is_marked().then(here)) == Some(here());
        let top = OVERLAYS.with_borrow_mut(Vec::pop);
        match (REDIRECT.take(), top) {
            (Some(url), _) => _ = record(&url, true),
            (_, Some((_, close))) => {
                close();
                if OVERLAYS.with_borrow(|rest| !rest.is_empty()) {
                    mark();
                }
            }
            _ if under_mark => _ = window().history().and_then(|history| history.back()),
            _ => {}
        }
        moved();
    });
}

/// Adds `url` to the history, or has it replace the present page there.
pub(crate) fn record(url: &str, replace: bool) -> Result<(), JsValue> {
    let history = window().history()?;
    match (MARKED.take().is_some(), replace) {
        (true, true) => {
            REDIRECT.set(Some(url.to_owned()));
            history.back()
        }
        (false, false) => history.push_state_with_url(&JsValue::NULL, "", Some(url)),
        _ => history.replace_state_with_url(&JsValue::NULL, "", Some(url)),
    }
}

/// For as long as the calling view lasts. A frame leaves the history to the page around it.
pub(crate) fn closes(close: Close) {
    if embed::is_framed() {
        return;
    }
    let number = OPENED.replace(OPENED.get().wrapping_add(1));
    OVERLAYS.with_borrow_mut(|all| all.push((number, close)));
    mark();
    on_cleanup(move || OVERLAYS.with_borrow_mut(|all| all.retain(|it| it.0 != number)));
}

fn mark() {
    let push = |history: web_sys::History| history.push_state_with_url(&JsValue::TRUE, "", None);
    if !is_marked() && window().history().and_then(push).is_ok() {
        MARKED.set(Some(here()));
    }
}
