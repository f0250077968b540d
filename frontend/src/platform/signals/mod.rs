//! Reaches a player who is not looking: sounds, calls, vibration, the tab's title, and a screen that stays on.

mod sound;
mod synthesis;
mod voice;
mod wake_lock;

use std::cell::Cell;

use js_sys::{Function, Reflect};
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};

use crate::platform::i18n::t;
use crate::platform::prefs;

pub(crate) use sound::{Sound, play, prefetch};
pub(crate) use voice::speak;
pub(crate) use wake_lock::keep_awake;

/// What makes the sounds and the calls, which no first hand waits for.
const PART: &str = "sound";

thread_local! {
    static TOUCHED: Cell<bool> = const { Cell::new(false) };
}

/// Call it while handling a tap or a key: browsers allow sound and vibration only after one.
pub(crate) fn unlock() {
    TOUCHED.set(true);
    voice::prime();
    sound::prepare();
}

/// Starts the audio, if it is allowed yet, so that the first sound is not late.
pub(crate) fn warm_up() {
    sound::prepare();
}

fn is_unlocked() -> bool {
    let activation = property(&window().navigator(), "userActivation");
    TOUCHED.get() || property(&activation, "hasBeenActive").is_truthy()
}

/// `undefined` where this browser lacks it.
fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

/// Calls a method that this browser may lack.
fn call(object: &JsValue, method: &str, argument: &JsValue) -> Option<JsValue> {
    let method: Function = property(object, method).dyn_into().ok()?;
    method.call1(object, argument).ok()
}

/// Tells the player that their turn has come.
pub(crate) fn nudge() {
    play(Sound::Turn);
    if untrack(prefs::get).vibration && is_unlocked() {
        call(&window().navigator(), "vibrate", &60.into());
    }
}

/// Puts "Your turn" before the tab's title, or takes it away.
pub(crate) fn mark_title(my_turn: bool) {
    const OPEN: &str = "● ";
    const CLOSE: &str = " · ";
    let title = document().title();
    let marked = title
        .strip_prefix(OPEN)
        .and_then(|rest| rest.split_once(CLOSE));
    let plain = marked.map_or(title.as_str(), |(_, plain)| plain);
    if my_turn && prefs::get().title_alert {
        let notice = t("轮到你了", "Your turn").get();
        document().set_title(&format!("{OPEN}{notice}{CLOSE}{plain}"));
    } else if marked.is_some() {
        document().set_title(plain);
    }
}
