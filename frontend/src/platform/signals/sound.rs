//! Short sounds made from oscillators, so that there is nothing to download.

use std::cell::OnceCell;

use leptos::prelude::untrack;
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioContextState, OscillatorType};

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

impl Sound {
    /// Its pitches in hertz, the seconds from one to the next, how long each rings, and how loud.
    /// The tunes keep to one pentatonic scale, so that any two sound well together.
    fn score(self) -> (&'static [f32], f64, f64, f32) {
        match self {
            Self::Select => (&[880.0], 0.0, 0.04, 0.06),
            Self::Deal => (
                &[330.0, 392.0, 330.0, 392.0, 330.0, 440.0],
                0.05,
                0.04,
                0.12,
            ),
            Self::Place => (&[294.0, 196.0], 0.012, 0.08, 0.25),
            Self::Flip => (&[392.0, 523.0], 0.03, 0.06, 0.14),
            Self::Call => (&[440.0, 659.0], 0.08, 0.25, 0.2),
            Self::Blast => (&[220.0, 147.0, 110.0, 98.0, 73.0], 0.03, 0.5, 0.3),
            Self::Strike => (&[262.0, 147.0, 98.0], 0.015, 0.14, 0.3),
            Self::Spell => (&[587.0, 784.0, 880.0, 1175.0], 0.045, 0.22, 0.1),
            Self::Turn => (&[659.0, 880.0], 0.12, 0.4, 0.14),
            Self::Win => (&[523.0, 587.0, 659.0, 784.0, 1047.0], 0.1, 0.55, 0.18),
            Self::End => (&[523.0, 440.0, 392.0], 0.14, 0.45, 0.14),
            Self::Refused => (&[220.0, 196.0], 0.11, 0.14, 0.2),
            Self::Chat => (&[784.0], 0.0, 0.18, 0.1),
        }
    }
}

thread_local! {
    static CONTEXT: OnceCell<Option<AudioContext>> = const { OnceCell::new() };
}

/// The audio context, if sounds are wanted and allowed. Safari starts one only during a tap.
pub(super) fn prepare() -> Option<AudioContext> {
    if !untrack(prefs::get).sound || !super::is_unlocked() {
        return None;
    }
    let context = CONTEXT.with(|cell| cell.get_or_init(|| AudioContext::new().ok()).clone())?;
    if context.state() != AudioContextState::Running {
        let _ = context.resume();
    }
    Some(context)
}

pub(crate) fn play(sound: Sound) {
    // Notes given to a context that is not running would all sound at once when it starts.
    if let Some(context) = prepare().filter(|context| context.state() == AudioContextState::Running)
    {
        let _ = schedule(&context, sound);
    }
}

fn schedule(context: &AudioContext, sound: Sound) -> Result<(), JsValue> {
    let (pitches, spacing, ring, volume) = sound.score();
    let mut start = context.current_time();
    for &pitch in pitches {
        let (oscillator, envelope) = (context.create_oscillator()?, context.create_gain()?);
        oscillator.set_type(OscillatorType::Triangle);
        oscillator.frequency().set_value(pitch);
        let gain = envelope.gain();
        gain.set_value_at_time(0.0, start)?;
        gain.linear_ramp_to_value_at_time(volume, start + 0.005)?;
        gain.exponential_ramp_to_value_at_time(0.001, start + ring)?;
        oscillator.connect_with_audio_node(&envelope)?;
        envelope.connect_with_audio_node(&context.destination())?;
        oscillator.start_with_when(start)?;
        oscillator.stop_with_when(start + ring)?;
        start += spacing;
    }
    Ok(())
}
