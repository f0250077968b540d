//! The controls that every screen is made of.
//!
//! Leptos compiles each distinct view type anew, and every closure is a distinct type. So these box
//! their closures and return `AnyView`, and a page pays for each control once.

mod art;
mod button;
mod dialog;
mod download;
mod element;
mod file;
mod form;
mod icon;
mod part;
mod share;
mod time;
mod toast;

use std::any::Any;
use std::cell::Cell;
use std::sync::Arc;

pub(crate) use art::{SHEET_SIDE, bot_face, emblem, emote, face, face_of, initial, portrait};
pub(crate) use button::{button, icon_button, language_button, link};
pub(crate) use dialog::{confirm, dialog, return_focus_afterwards};
pub(crate) use download::{save_from_server, save_json, save_query};
pub(crate) use element::{Element, element};
pub(crate) use file::{file_button, read_bytes, read_text};
pub(crate) use form::{Field, choice, choice_of_pictures, dropdown, form, number_field, switch};
pub(crate) use icon::{Icon, icon};
use leptos::either::Either;
use leptos::prelude::*;
use leptos::tachys::reactive_graph::OwnedView;

use crate::platform::effect::effect;
pub(crate) use share::{copy_from, copyable, qr_path, share_button, share_link};
pub(crate) use time::seconds;
pub(crate) use toast::{attempt, toasts};

/// A part of a view that is built again whenever a signal that it read changes.
pub(crate) fn dynamic(build: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    fn erased(build: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
        let build = move || {
            let owner = pausing_owner();
            OwnedView::new_with_owner(owner.with(&build), owner)
        };
        build.into_any()
    }
    erased(Box::new(build))
}

/// An owner whose effects stop before its signals are disposed. Leptos drops nested effects a few
/// tasks later than their signals, and one that was already woken would read those and panic.
fn pausing_owner() -> Owner {
    // Children are cleaned up in the order of their making.
    let (before, owner) = (Owner::new(), Owner::new());
    let paused = owner.clone();
    before.with(|| on_cleanup(move || paused.pause()));
    on_cleanup(move || drop(before));
    owner
}

/// `build(key)`, made afresh, with elements and state of its own, whenever the key changes.
pub(crate) fn keyed<K: Clone + PartialEq + Send + Sync + 'static>(
    key: impl Fn() -> K + Send + Sync + 'static,
    build: impl Fn(K) -> AnyView + Send + 'static,
) -> AnyView {
    type Key = Arc<dyn Any + Send + Sync>;
    fn erased(
        key: Box<dyn Fn() -> Key + Send + Sync>,
        same: fn(&Key, &Key) -> bool,
        build: Box<dyn Fn(Key) -> AnyView + Send>,
    ) -> AnyView {
        let key = Memo::new_owning(move |before: Option<Key>| {
            let now = key();
            let changed = before.is_none_or(|before| !same(&before, &now));
            (now, changed)
        });
        // Leptos would reuse the elements of a view of the same type, so the type alternates.
        let odd = Cell::new(false);
        dynamic(move || {
            let key = key.get();
            let built = untrack(|| build(key));
            if odd.replace(!odd.get()) {
                Either::Left(built)
            } else {
                Either::Right(built)
            }
            .into_any()
        })
    }
    erased(
        Box::new(move || Arc::new(key())),
        |one, other| one.downcast_ref::<K>() == other.downcast_ref::<K>(),
        Box::new(move |key| key.downcast_ref().cloned().map_or_else(nothing, &build)),
    )
}

/// `build()`, while `shown()` holds. It is not built again until `shown()` has been false.
pub(crate) fn when(
    shown: impl Fn() -> bool + Send + Sync + 'static,
    build: impl Fn() -> AnyView + Send + 'static,
) -> AnyView {
    fn erased(
        shown: Box<dyn Fn() -> bool + Send + Sync>,
        build: Box<dyn Fn() -> AnyView + Send>,
    ) -> AnyView {
        keyed(shown, move |shown| if shown { build() } else { nothing() })
    }
    erased(Box::new(shown), Box::new(build))
}

/// Words that follow the signals that they are made from, the language among them.
pub(crate) fn words(make: impl Fn() -> String + Send + Sync + 'static) -> Signal<String> {
    fn erased(make: Box<dyn Fn() -> String + Send + Sync>) -> Signal<String> {
        Signal::derive(make)
    }
    erased(Box::new(make))
}

/// `<tag class=class>children</tag>`
pub(crate) fn group(tag: &'static str, class: &'static str, children: Vec<AnyView>) -> AnyView {
    element(tag, class).holding(children)
}

/// `<tag class=class>words</tag>`
pub(crate) fn text(
    tag: &'static str,
    class: &'static str,
    words: impl Into<Signal<String>>,
) -> AnyView {
    element(tag, class).saying(words)
}

pub(crate) fn nothing() -> AnyView {
    ().into_any()
}

pub(crate) fn several(views: Vec<AnyView>) -> AnyView {
    views.into_any()
}

/// A `<div>` that takes the focus when it appears, so that a keyboard or a screen reader starts there.
/// It leaves the focus in a dialog, and in a line of chat that is being typed.
pub(crate) fn spotlight(class: &'static str, children: Vec<AnyView>) -> AnyView {
    let frame = NodeRef::<leptos::html::Div>::new();
    effect(move || {
        let is_busy = document()
            .query_selector("[aria-modal], .drawer input:focus")
            .is_ok_and(|found| found.is_some());
        if let Some(frame) = frame.get().filter(|_| !is_busy) {
            _ = frame.focus();
        }
    });
    let frame = element("div", class).known_as(frame);
    frame.attr("tabindex", "-1").holding(children)
}
