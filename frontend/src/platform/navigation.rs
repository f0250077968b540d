//! Keeps the route in step with the address bar, and follows the site's own links without a page load.

use gloo_timers::callback::Timeout;
use js_sys::Date;
use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlAnchorElement, MouseEvent};

use crate::platform::route::Route;
use crate::platform::{back, embed, prefs};

/// How long the paper waits for a page that was announced, before it shows the present one again.
const LONGEST_COVER_MS: u32 = 600;

thread_local! {
    /// When the paper began to cover the page, if that was before the address changed.
    static COVERING_SINCE: ArcRwSignal<Option<f64>> = ArcRwSignal::new(None);
    static ROUTE: ArcRwSignal<Route> = ArcRwSignal::new(in_address_bar());
}

/// Reactive.
pub(crate) fn route() -> Route {
    ROUTE.with(Get::get)
}

pub(crate) fn navigate(route: &Route) {
    visit(&route.href(), false);
}

/// Goes to `route`, leaving no trace of the present address for the back button.
pub(crate) fn redirect(route: &Route) {
    visit(&route.href(), true);
}

pub(crate) fn start() {
    back::start(follow_address_bar);
    window_event_listener(ev::click, |event| {
        if let Some(url) = own_link(&event) {
            event.prevent_default();
            visit(
                &url,
                window().location().href().is_ok_and(|here| here == url),
            );
        }
    });
}

fn visit(url: &str, replace: bool) {
    // A frame keeps its address: it shares the back button with the page around it, and no other
    // address may be framed.
    if embed::is_framed() {
        let whole = web_sys::Url::new_with_base(url, &crate::platform::address::own_url(""));
        return go_to(whole.map_or(Route::NotFound, |url| route_of(&url.href())));
    }
    match back::record(url, replace) {
        Ok(()) => follow_address_bar(),
        Err(_) => _ = window().location().assign(url),
    }
}

fn follow_address_bar() {
    go_to(in_address_bar());
}

fn go_to(next: Route) {
    if next != untrack(route) {
        ROUTE.with(|route| route.set(next));
    }
}

fn in_address_bar() -> Route {
    route_of(&window().location().href().unwrap_or_default())
}

fn route_of(url: &str) -> Route {
    let base = document().base_uri().ok().flatten().unwrap_or_default();
    url.strip_prefix(base.trim_end_matches('/'))
        .and_then(|rest| rest.split(['?', '#']).next())
        .filter(|path| path.is_empty() || path.starts_with('/'))
        .map(|path| js_sys::decode_uri(path).map_or_else(|_| path.to_owned(), String::from))
        .map_or(Route::NotFound, |path| Route::parse(&path))
}

/// The address of the link under a plain click, if it is one of this page's routes.
fn own_link(event: &MouseEvent) -> Option<String> {
    let modified = event.meta_key() || event.ctrl_key() || event.shift_key() || event.alt_key();
    if event.default_prevented() || event.button() != 0 || modified {
        return None;
    }
    let clicked: Element = event.target()?.dyn_into().ok()?;
    let link = clicked
        .closest("a[href]:not([target]):not([download])")
        .ok()??;
    let url = link.dyn_into::<HtmlAnchorElement>().ok()?.href();
    (route_of(&url) != Route::NotFound).then_some(url)
}

/// Starts the fade, for a caller that will navigate as soon as the server has answered.
pub(crate) fn announce_navigation() {
    if untrack(prefs::motion) {
        set_covering_since(Some(Date::now()));
        Timeout::new(LONGEST_COVER_MS, || set_covering_since(None)).forget();
    }
}

/// Reactive.
pub(crate) fn covering_since() -> Option<f64> {
    COVERING_SINCE.with(Get::get)
}

pub(crate) fn set_covering_since(time: Option<f64>) {
    COVERING_SINCE.with(|since| since.set(time));
}
