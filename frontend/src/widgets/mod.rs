//! The controls that every screen is made of.
//!
//! Leptos compiles each distinct view type anew, and every closure is a distinct type. So these box
//! their closures and return `AnyView`, and a page pays for each control once.

mod button;
mod dialog;
mod form;
mod icon;
mod share;
mod toast;

pub(crate) use button::{button, icon_button, language_button, link};
pub(crate) use dialog::{Dialog, confirm, dialog};
pub(crate) use form::{Field, choice, form, switch};
pub(crate) use icon::{Icon, icon};
use leptos::prelude::*;
pub(crate) use share::share_link;
pub(crate) use toast::{toast, toasts};

/// A part of a view that is built again whenever a signal that it read changes.
pub(crate) fn dynamic(build: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    fn erased(build: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
        build.into_any()
    }
    erased(Box::new(build))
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
        let shown = Memo::new(move |_| shown());
        dynamic(move || {
            if shown.get() {
                untrack(&build)
            } else {
                nothing()
            }
        })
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
    leptos::html::custom(tag)
        .class((!class.is_empty()).then_some(class))
        .child(children)
        .into_any()
}

/// `<tag class=class>words</tag>`
pub(crate) fn text(
    tag: &'static str,
    class: &'static str,
    words: impl Into<Signal<String>>,
) -> AnyView {
    group(tag, class, vec![words.into().into_any()])
}

pub(crate) fn nothing() -> AnyView {
    ().into_any()
}
