//! The answer that the page gives for a player shortly before the table's clock would choose one.

use gloo_timers::callback::Timeout;
use leptos::prelude::*;

use super::Intent;
use super::director::Director;
use crate::platform::effect::effect;
use crate::session::Clock;

/// The time that the player really has. It is reactive.
pub(super) fn clock(director: Director) -> Option<Clock> {
    let Clock { ends, length } = director.session.clock.get()?;
    let after = director
        .overlay
        .read()
        .fallback
        .as_ref()
        .map_or(1.0, |fallback| fallback.after);
    Some(Clock {
        ends: ends - length * (1.0 - after),
        length: length * after,
    })
}

pub(super) fn keep_ready(director: Director) {
    // One try for each clock, so that a refusal is not met with the same answer again.
    let tried = StoredValue::new(None);
    // The effect keeps its timer until it runs again.
    effect(move |_: Option<Option<Timeout>>| {
        let action = director.overlay.read().fallback.clone()?.action;
        let ends = clock(director)
            .map(|clock| clock.ends)
            .filter(|ends| tried.get_value() != Some(*ends))?;
        let wait = (ends - crate::platform::clock::now()).max(0.0);
        Some(Timeout::new(wait as u32, move || {
            if tried
                .try_update_value(|tried| *tried = Some(ends))
                .is_some()
            {
                untrack(|| director.press(Intent::Act(action)));
            }
        }))
    });
}
