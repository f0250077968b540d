//! When the profile's code is loaded, and the core's way to it. A first-time visitor has no profile,
//! and needs none for a first hand. `boot.js` also loads it with each part that shows or changes one.

use std::cell::{Cell, RefCell};

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::protocol::FromServer;
use wasm_bindgen_futures::spawn_local;

use super::{courier, device};
use crate::platform::api;
use crate::platform::effect::effect;
use crate::platform::part::{GROWTH_PART, Missing, Part};
use crate::platform::prefs::{self, Prefs};

/// How long a first-time visitor's page has the network for other things.
const HEAD_START_MS: u32 = 1_500;

type Parsed = Result<Option<FromServer>, serde_json::Error>;

struct Growth {
    follow: fn(Prefs),
    send: fn(),
    save: fn(&str, Json),
    parse: fn(&str) -> Parsed,
    hear: fn(FromServer) -> Option<FromServer>,
}

static GROWTH: Part<&Growth> = Part::new(
    GROWTH_PART,
    &Growth {
        follow: super::follow,
        send: courier::send,
        save: super::save,
        parse: FromServer::parse_of_profile,
        hear: courier::hear,
    },
);

thread_local! {
    /// Until the profile is followed: the page's root view, and its first preferences.
    static ASLEEP: RefCell<Option<(Owner, Prefs)>> = const { RefCell::new(None) };
    static IS_AWAKE: Cell<bool> = const { Cell::new(false) };
}

/// Call it once, inside the page's root view.
pub(crate) fn start() {
    let first = untrack(prefs::get);
    ASLEEP.set(Owner::current().map(|root| (root, untrack(prefs::get))));
    effect(move || {
        let is_known = device::is_kept() || api::user().is_some() && !api::is_new_guest();
        if is_known || prefs::get() != first {
            load();
        }
    });
    Timeout::new(HEAD_START_MS, load).forget();
    window_event_listener(leptos::ev::online, |_| load());
    wake();
}

fn load() {
    spawn_local(async { _ = GROWTH.load().await.map(|_| wake()) });
}

/// Begins to follow the profile, if its code has come.
pub(super) fn wake() {
    if !IS_AWAKE.get()
        && let Some(growth) = GROWTH.get()
        && let Some((root, prefs)) = ASLEEP.take()
    {
        IS_AWAKE.set(true);
        root.with(|| untrack(|| (growth.follow)(prefs)));
    }
}

/// Waits until what this device keeps of the profile can be read.
pub(crate) async fn ready() -> Result<(), Missing> {
    if device::is_kept() {
        GROWTH.load().await?;
    }
    Ok(())
}

/// Keeps a value with the profile, at once if its code has come.
pub(super) fn save(key: &str, value: Json) {
    if let Some(growth) = GROWTH.get() {
        wake();
        return (growth.save)(key, value);
    }
    let key = key.to_owned();
    spawn_local(async move { _ = GROWTH.load().await.map(|_| save(&key, value)) });
}

/// Syncs over a socket that has just been welcomed, which from then on hears of changes.
pub(crate) fn use_socket(line: courier::Line) {
    courier::LINE.set(Some(line));
    match GROWTH.get() {
        Some(growth) if IS_AWAKE.get() => (growth.send)(),
        _ => wake(),
    }
}

/// Reads a socket's message if it is about the profile. Only a socket that has synced gets such.
pub(crate) fn parse(text: &str) -> Parsed {
    GROWTH.get().map_or(Ok(None), |it| (it.parse)(text))
}

/// Takes a socket's message if it is about the profile, and gives back any other.
pub(crate) fn hear(message: FromServer) -> Option<FromServer> {
    match GROWTH.get() {
        Some(growth) => (growth.hear)(message),
        None => Some(message),
    }
}
