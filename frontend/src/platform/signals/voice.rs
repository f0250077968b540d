//! Calls a play aloud: with the host's clip if there is one, and else in the device's own speech.

use std::cell::{Cell, RefCell};

use js_sys::{Array, Function, Reflect};
use leptos::prelude::{untrack, window};
use paizhuo_shared::engine::{Localised, Seat};
use paizhuo_shared::protocol::call_key;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::AudioBuffer;

use super::{PART, call, is_unlocked, property, sound};
use crate::platform::i18n::{Language, language, localised};
use crate::platform::part::Part;
use crate::platform::{api, prefs};

/// By seat, so that seats differ on a device with one voice too.
const PITCHES: [f64; 6] = [1.0, 0.72, 1.35, 0.86, 1.6, 1.16];
/// How the names of Apple's joke voices begin, in English.
const JOKES: &str = "Albert Bad Bahh Bells Boing Bubbles Cellos Good Jester Organ Superstar Trinoids Whisper Wobble Zarvox";

static SPEAKER: Part<fn(Seat, Localised)> = Part::new(PART, |seat, words| {
    spawn_local(call_out(seat, words));
});

enum Clip {
    Listed,
    Ready(AudioBuffer),
    Broken,
}

thread_local! {
    /// `None` until the server has been asked which it has.
    static CLIPS: RefCell<Option<Vec<(String, Clip)>>> = RefCell::default();
    static CALLS: Cell<u32> = const { Cell::new(0) };
    static PRIMED: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn speak(seat: Seat, words: Localised) {
    if untrack(prefs::get).calls() && is_unlocked() {
        spawn_local(async move {
            if let Ok(speak) = SPEAKER.load().await {
                speak(seat, words);
            }
        });
    }
}

/// For a tap. iOS speaks only once it has been asked to during one, and others list their voices late.
pub(super) fn prime() {
    if untrack(prefs::get).calls() && !PRIMED.replace(true) {
        call(&speech(), "getVoices", &JsValue::UNDEFINED);
        utterance("").and_then(|nothing| call(&speech(), "speak", &nothing));
    }
}

fn speech() -> JsValue {
    property(&window(), "speechSynthesis")
}

fn utterance(words: &str) -> Option<JsValue> {
    let class = property(&window(), "SpeechSynthesisUtterance");
    Reflect::construct(class.dyn_ref::<Function>()?, &Array::of1(&words.into())).ok()
}

async fn call_out(seat: Seat, words: Localised) {
    let number = CALLS.get().wrapping_add(1);
    CALLS.set(number);
    let clip = clip_of(&words).await;
    // Play may have gone on while it was fetched.
    if CALLS.get() == number && clip.and_then(|clip| play(&clip)).is_none() {
        untrack(|| say(seat, localised(&words)));
    }
}

/// A clip that is named in either language is played in both.
async fn clip_of(words: &Localised) -> Option<AudioBuffer> {
    if CLIPS.with_borrow(Option::is_none) && window().navigator().on_line() {
        // Later calls are spoken meanwhile, however slow the server is.
        CLIPS.set(Some(Vec::new()));
        let listed = api::clips().await.unwrap_or_default().calls.into_iter();
        CLIPS.set(Some(listed.map(|call| (call, Clip::Listed)).collect()));
    }
    for key in [&words.zh, &words.en].map(|words| call_key(words)) {
        if with_clip(&key, |clip| matches!(clip, Clip::Listed)) == Some(true)
            && let Some(fetched) = fetch(&key).await
        {
            with_clip(&key, |clip| *clip = fetched);
        }
        let ready = |clip: &mut Clip| match clip {
            Clip::Ready(buffer) => Some(buffer.clone()),
            _ => None,
        };
        if let Some(buffer) = with_clip(&key, ready).flatten() {
            return Some(buffer);
        }
    }
    None
}

fn with_clip<T>(key: &str, work: impl FnOnce(&mut Clip) -> T) -> Option<T> {
    CLIPS.with_borrow_mut(|clips| {
        let (_, clip) = clips.iter_mut().flatten().find(|it| it.0 == key)?;
        Some(work(clip))
    })
}

/// `None` if it is worth another try.
async fn fetch(key: &str) -> Option<Clip> {
    let context = sound::prepare()?;
    let Some(bytes) = api::clip(key).await.ok()? else {
        return Some(Clip::Broken);
    };
    let decoded = JsFuture::from(context.decode_audio_data(&bytes).ok()?).await;
    Some(decoded.map_or(Clip::Broken, |it| Clip::Ready(it.unchecked_into())))
}

fn play(clip: &AudioBuffer) -> Option<()> {
    let context = sound::running()?;
    let source = context.create_buffer_source().ok()?;
    source.set_buffer(Some(clip));
    (source.connect_with_audio_node(&context.destination())).ok()?;
    source.start_with_when(0.0).ok()
}

/// Those that speak the language on screen with no network, Mandarin before other Chinese.
fn voices() -> Vec<JsValue> {
    let all = call(&speech(), "getVoices", &JsValue::UNDEFINED);
    let all = all.map_or_else(Vec::new, |all| Array::from(&all).to_vec());
    let text = |voice: &JsValue, field| property(voice, field).as_string().unwrap_or_default();
    let speaking = |tag: &&str| {
        let suits = |voice: &&JsValue| {
            let name = text(voice, "name");
            text(voice, "lang").replace('_', "-").starts_with(tag)
                && property(voice, "localService").is_truthy()
                && !JOKES.split(' ').any(|joke| name.starts_with(joke))
        };
        Vec::from_iter(all.iter().filter(suits).cloned())
    };
    let tags: &[&str] = match language() {
        Language::Zh => &["zh-CN", "zh"],
        Language::En => &["en"],
    };
    let mut lists = tags.iter().map(speaking);
    lists.find(|it| !it.is_empty()).unwrap_or_default()
}

fn say(seat: Seat, words: &str) -> Option<JsValue> {
    let voices = voices();
    let voice = &voices[seat.index().checked_rem(voices.len())?];
    let pitch = PITCHES[seat.index() / voices.len() % PITCHES.len()];
    let utterance = utterance(words)?;
    for (field, value) in [
        ("voice", voice.clone()),
        ("lang", property(voice, "lang")),
        ("pitch", pitch.into()),
        ("rate", 1.15.into()),
    ] {
        Reflect::set(&utterance, &field.into(), &value).ok()?;
    }
    // Or else calls would queue up behind the play.
    call(&speech(), "cancel", &JsValue::UNDEFINED);
    call(&speech(), "speak", &utterance)
}
