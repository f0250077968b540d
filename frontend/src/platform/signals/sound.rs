//! Short sounds, made on the device so that no recording is downloaded.

use std::cell::OnceCell;

use leptos::prelude::untrack;
use wasm_bindgen_futures::spawn_local;
use web_sys::{AudioContext, AudioContextState};

use super::{PART, synthesis};
use crate::platform::part::Part;
use crate::platform::prefs;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sound {
    Select,
    Deal,
    /// A card or a piece is put down.
    Place,
    Flip,
    /// Somebody claims or captures.
    Call,
    /// A bomb goes off.
    Blast,
    Rocket,
    /// A blow lands.
    Strike,
    Spell,
    Turn,
    Win,
    /// A round ends without the player winning it.
    End,
    Refused,
    Chat,
}

static SYNTHESIS: Part<fn(&AudioContext, Sound)> = Part::new(PART, synthesis::play);

thread_local! {
    static CONTEXT: OnceCell<Option<AudioContext>> = const { OnceCell::new() };
}

/// The audio context, if anything is to be heard and that is allowed. Safari starts one only during a tap.
pub(super) fn prepare() -> Option<AudioContext> {
    let prefs = untrack(prefs::get);
    if !(prefs.sound || prefs.calls()) || !super::is_unlocked() {
        return None;
    }
    let context = CONTEXT.with(|cell| cell.get_or_init(|| AudioContext::new().ok()).clone())?;
    if context.state() != AudioContextState::Running {
        let _ = context.resume();
    }
    Some(context)
}

/// What is given to a context that is not running would all sound at once when it starts.
pub(super) fn running() -> Option<AudioContext> {
    prepare().filter(|context| context.state() == AudioContextState::Running)
}

pub(crate) fn prefetch() {
    SYNTHESIS.prefetch();
}

pub(crate) fn play(sound: Sound) {
    if let Some(context) = running().filter(|_| untrack(prefs::get).sound) {
        spawn_local(async move {
            if let Ok(play) = SYNTHESIS.load().await {
                play(&context, sound);
            }
        });
    }
}
