//! What each sound is made of: bursts of filtered noise for paper, and notes for all else.

use std::cell::Cell;

use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioNode, OscillatorType};

use super::sound::Sound;

/// Pitches in hertz, the seconds from one to the next, how long each rings, and how loud.
type Score = (&'static [f32], f64, f64, f32);

const SILENCE: Score = (&[], 0.0, 0.0, 0.0);

/// For a rustle, a pitch is the highest that is left in the noise.
fn rustles(sound: Sound) -> Score {
    match sound {
        Sound::Select => (&[7000.0], 0.0, 0.035, 0.1),
        Sound::Deal => (
            &[
                6000.0, 4800.0, 6500.0, 5200.0, 5800.0, 4500.0, 6200.0, 5000.0, 6600.0, 4200.0,
            ],
            0.062,
            0.07,
            0.22,
        ),
        // It slides, and then it lands.
        Sound::Place | Sound::Call => (&[5500.0, 1400.0], 0.045, 0.11, 0.5),
        Sound::Flip => (&[3200.0, 7500.0], 0.04, 0.06, 0.25),
        Sound::Blast => (&[2400.0, 700.0, 260.0], 0.03, 0.7, 0.9),
        Sound::Rocket => (&[500.0, 900.0, 1700.0, 3200.0, 6000.0], 0.1, 0.4, 0.45),
        _ => SILENCE,
    }
}

/// The tunes keep to one pentatonic scale, so that any two sound well together.
fn notes(sound: Sound) -> Score {
    match sound {
        Sound::Select | Sound::Deal | Sound::Place | Sound::Flip => SILENCE,
        Sound::Call => (&[440.0, 659.0], 0.08, 0.25, 0.1),
        Sound::Blast => (&[110.0, 98.0, 73.0], 0.03, 0.5, 0.3),
        Sound::Rocket => (&[392.0, 523.0, 784.0, 1175.0], 0.1, 0.2, 0.08),
        Sound::Strike => (&[262.0, 147.0, 98.0], 0.015, 0.14, 0.3),
        Sound::Spell => (&[587.0, 784.0, 880.0, 1175.0], 0.045, 0.22, 0.1),
        Sound::Turn => (&[659.0, 880.0], 0.12, 0.4, 0.14),
        Sound::Win => (&[523.0, 587.0, 659.0, 784.0, 1047.0], 0.1, 0.55, 0.18),
        Sound::End => (&[523.0, 440.0, 392.0], 0.14, 0.45, 0.14),
        Sound::Refused => (&[220.0, 196.0], 0.11, 0.14, 0.2),
        Sound::Chat => (&[784.0], 0.0, 0.18, 0.1),
    }
}

pub(super) fn play(context: &AudioContext, sound: Sound) {
    /// In seconds. Several tables on one page each ask for a move's sound, which would add up.
    const TOGETHER: f64 = 0.03;
    thread_local! {
        static LAST: Cell<Option<(Sound, f64)>> = const { Cell::new(None) };
    }
    let now = context.current_time();
    if (LAST.get()).is_some_and(|(last, time)| last == sound && now - time < TOGETHER) {
        return;
    }
    LAST.set(Some((sound, now)));
    let _ = schedule(context, rustles(sound), rustle);
    let _ = schedule(context, notes(sound), note);
}

/// Sounds a pitch from a time on, for so long.
type Source = fn(&AudioContext, f32, f64, f64) -> Result<AudioNode, JsValue>;

fn schedule(context: &AudioContext, score: Score, source: Source) -> Result<(), JsValue> {
    let (pitches, spacing, ring, volume) = score;
    let mut start = context.current_time();
    for &pitch in pitches {
        let envelope = context.create_gain()?;
        let gain = envelope.gain();
        gain.set_value_at_time(0.0, start)?;
        gain.linear_ramp_to_value_at_time(volume, start + 0.005)?;
        gain.exponential_ramp_to_value_at_time(0.001, start + ring)?;
        source(context, pitch, start, ring)?.connect_with_audio_node(&envelope)?;
        envelope.connect_with_audio_node(&context.destination())?;
        start += spacing;
    }
    Ok(())
}

fn note(context: &AudioContext, pitch: f32, start: f64, ring: f64) -> Result<AudioNode, JsValue> {
    let oscillator = context.create_oscillator()?;
    oscillator.set_type(OscillatorType::Triangle);
    oscillator.frequency().set_value(pitch);
    oscillator.start_with_when(start)?;
    oscillator.stop_with_when(start + ring)?;
    Ok(oscillator.into())
}

fn rustle(context: &AudioContext, pitch: f32, start: f64, ring: f64) -> Result<AudioNode, JsValue> {
    let rate = context.sample_rate();
    let length = (f64::from(rate) * ring) as u32;
    let smoothing = pitch / (pitch + rate / std::f32::consts::TAU);
    let (mut state, mut level) = ((js_sys::Math::random() * 4e9) as u32, 0.0);
    let sample = |_| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        level += smoothing * (state as i32 as f32 / i32::MAX as f32 - level);
        // Smoothing makes it quieter.
        level * 0.6 / smoothing.sqrt()
    };
    let buffer = context.create_buffer(1, length, rate)?;
    buffer.copy_to_channel(&Vec::from_iter((0..length).map(sample)), 0)?;
    let source = context.create_buffer_source()?;
    source.set_buffer(Some(&buffer));
    source.start_with_when(start)?;
    Ok(source.into())
}
