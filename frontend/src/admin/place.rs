//! Where in the console the admin is: the part of the address after `admin/`.

use leptos::prelude::*;
use web_sys::MouseEvent;

use crate::platform::{address, back};

thread_local! {
    static PARTS: ArcRwSignal<Vec<String>> = ArcRwSignal::new(in_address_bar());
}

pub(super) fn start() {
    back::start(follow_address_bar);
}

/// `rules`, then `four-color`, for `admin/rules/four-color`. Reactive.
pub(super) fn part(index: usize) -> Option<String> {
    PARTS.with(|parts| parts.read().get(index).cloned())
}

pub(super) fn go(path: &str) {
    _ = back::record(&href(path), false);
    follow_address_bar();
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

/// A link that is followed without a page load. `current` gives its `aria-current`.
pub(super) fn link(
    class: &'static str,
    path: String,
    current: impl Fn() -> Option<&'static str> + Send + 'static,
    children: Vec<AnyView>,
) -> AnyView {
    let address = href(&path);
    let follow = move |event: MouseEvent| {
        if !(event.ctrl_key() || event.meta_key() || event.shift_key()) {
            event.prevent_default();
            go(&path);
        }
    };
    view! { <a class=class href=address aria-current=current on:click=follow>{children}</a> }
        .into_any()
}

fn href(path: &str) -> String {
    address::own_url(&format!("admin/{path}"))
}

fn follow_address_bar() {
    let now = in_address_bar();
    PARTS.with(|parts| parts.maybe_update(|parts| std::mem::replace(parts, now) != *parts));
}

fn in_address_bar() -> Vec<String> {
    let path = window().location().pathname().unwrap_or_default();
    let below = path.strip_prefix(&address::base_path()).unwrap_or_default();
    let parts = below.split('/').filter(|part| !part.is_empty()).skip(1);
    parts
        .filter_map(|part| js_sys::decode_uri_component(part).ok())
        .map(String::from)
        .collect()
}
