//! A modal dialog that holds the focus, closes on Escape or Back, and gives the focus back. Safari 15 has no `<dialog>`.

use std::rc::Rc;

use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use super::{Icon, button, element, group, icon_button, text};
use crate::platform::back;
use crate::platform::effect::effect;
use crate::platform::i18n::{Text, t};

const FOCUSABLE: &str =
    "a[href],button:not([disabled]),input:not([disabled]),select,summary,[tabindex='0']";

/// Open for as long as it is in the view.
pub(crate) fn dialog(title: Text, close: impl Fn() + 'static, body: Vec<AnyView>) -> AnyView {
    modal(title, Rc::new(close), body)
}

/// Asks before something that cannot be undone. Either answer closes it.
pub(crate) fn confirm(
    title: Text,
    consequence: Text,
    close: impl Fn() + Copy + 'static,
    proceed: impl Fn() + 'static,
) -> AnyView {
    let answers = vec![
        button("button grow", t("取消", "Cancel"), close),
        button("button primary grow", title, move || {
            proceed();
            close();
        }),
    ];
    dialog(
        title,
        close,
        vec![text("p", "", consequence), group("div", "row", answers)],
    )
}

fn modal(title: Text, close: Rc<dyn Fn()>, body: Vec<AnyView>) -> AnyView {
    let frame = NodeRef::<Div>::new();
    return_focus_afterwards();
    back::closes(close.clone());
    effect(move || _ = frame.get().map(|frame| frame.focus()));

    // On the window, since the focus falls to the body when the control that had it is removed.
    let escape = close.clone();
    let keys = window_event_listener(leptos::ev::keydown, move |event| {
        match (event.key().as_str(), frame.get_untracked()) {
            ("Escape", _) if !event.is_composing() => escape(),
            ("Tab", Some(frame)) => keep_focus_in(&frame, &event),
            _ => {}
        }
    });
    on_cleanup(move || keys.remove());

    let outside = close.clone();
    let cross = icon_button(
        "button quiet wordless",
        Icon::CLOSE,
        t("关闭", "Close"),
        move || close(),
    );
    let head = group("div", "dialog-head", vec![text("h2", "grow", title), cross]);
    let dialog = element("div", "dialog")
        .attr("role", "dialog")
        .attr("aria-modal", "true")
        .label(title)
        .attr("tabindex", "-1")
        .known_as(frame)
        .holding(vec![head, group("div", "dialog-body stack", body)]);
    let tapped = move |event: web_sys::MouseEvent| {
        if event.target() == event.current_target() {
            outside();
        }
    };
    element("div", "scrim")
        .on(leptos::ev::click, tapped)
        .holding(vec![dialog])
}

/// Turns Tab round at either end of `frame`.
fn keep_focus_in(frame: &HtmlElement, event: &KeyboardEvent) {
    let Ok(stops) = frame.query_selector_all(FOCUSABLE) else {
        return;
    };
    let (first, last) = (stops.get(0), stops.get(stops.length().saturating_sub(1)));
    let (edge, next) = if event.shift_key() {
        (first, last)
    } else {
        (last, first)
    };
    let focused: Option<web_sys::Node> = document().active_element().map(Into::into);
    let inside = frame.contains(focused.as_ref()) && !frame.is_same_node(focused.as_ref());
    if let Some(next) = next.filter(|_| !inside || focused == edge) {
        event.prevent_default();
        _ = next.unchecked_ref::<HtmlElement>().focus();
    }
}

/// When the calling view ends, the focus goes back to where it is now.
pub(crate) fn return_focus_afterwards() {
    let opener = StoredValue::new_local(document().active_element());
    on_cleanup(move || {
        if let Some(opener) = opener.try_get_value().flatten() {
            _ = opener.unchecked_ref::<HtmlElement>().focus();
        }
    });
}
