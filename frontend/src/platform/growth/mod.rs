//! The profile as this device knows it. A change shows at once, and goes to the server when it can.
//!
//! Everything that reads here is reactive, and works with no network.

mod courier;
mod device;
pub(crate) mod saved;
mod standing;
mod waking;

use gloo_timers::callback::Interval;
use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::engine::{Digest, Outcome, Seat};
use paizhuo_shared::progression::{
    Cause, Change, Company, Denial, Finish, Operation, Played, gear_key,
};
use paizhuo_shared::protocol::{ApiError, MOST_RECORD_BYTES};
use serde::Deserialize;

pub(crate) use self::courier::{is_stuck, send};
pub(crate) use self::device::{calendar, standing};
pub(crate) use self::standing::Standing;
pub(crate) use self::waking::{hear, parse, ready, start, use_socket};
use crate::platform::effect::effect;
use crate::platform::prefs::{self, Prefs};
use crate::platform::route::{Route, Section};
use crate::platform::{api, embed};

const MIDNIGHT_CHECK_MS: u32 = 5_000;
const PREFS: &str = "prefs";

/// Keeps the profile up to date from now on. `prefs` are those with which the page began.
fn follow(prefs: Prefs) {
    device::start();
    let user = Memo::new(|_| api::user().map(|user| user.id));
    let shut_out = Memo::new(|_| api::refusal().is_some());
    effect(move |before: Option<Option<_>>| {
        let now = user.get();
        shut_out.track();
        untrack(|| {
            if let Some(gone) = before.flatten().filter(|it| Some(it) != now.as_ref()) {
                device::forget(&gone);
            }
            device::publish();
            send();
        });
        now
    });
    for event in ["online", "visibilitychange"] {
        window_event_listener(leptos::ev::Custom::new(event), |_: leptos::ev::Event| {
            if !document().hidden() {
                send();
            }
        });
    }
    let turn_day = || {
        if untrack(standing).is_some_and(|standing| standing.day != calendar().day) {
            device::publish();
            send();
        }
    };
    Interval::new(MIDNIGHT_CHECK_MS, turn_day).forget();
    if !embed::is_framed() {
        share_prefs(prefs);
    }
}

/// Preferences follow the user from the first time that they change one.
fn share_prefs(first: Prefs) {
    // A choice that was made before this code came is later than any that it could find.
    if prefs::get() != first {
        saved::set(PREFS, &prefs::get());
    }
    let shared = Memo::new(|_| saved::get::<Prefs>(PREFS));
    effect(move || {
        if let Some(shared) = shared.get().filter(|it| *it != untrack(prefs::get)) {
            prefs::update(|prefs| *prefs = shared);
        }
    });
    effect(move |before: Option<Prefs>| {
        let now = prefs::get();
        if before.is_some_and(|before| before != now) {
            saved::set(PREFS, &now);
        }
        now
    });
}

/// Keeps a value with the profile, whether progression is on or not.
fn save(key: &str, value: Json) {
    let known = device::load().saved().into_iter().find(|it| it.key == key);
    if known.as_ref().is_some_and(|known| known.value == value) {
        return;
    }
    // It must pass for later than the value that it replaces, whatever the clocks say.
    let at = calendar().now.max(known.map_or(0, |known| known.at + 1));
    let key = key.to_owned();
    queue(Operation::Save { key, value, at }, None);
}

/// Refuses what the server would refuse. Anything else is done here and now, and sent on.
pub(crate) fn ask(operation: Operation) -> Result<Change, ApiError> {
    let change = foresee(Cause::Operation(&operation))?;
    queue(operation, None);
    Ok(change)
}

/// Asks to be paid for a round that has just ended on this device, if it earns anything.
pub(crate) fn report_round(record: &Json) {
    #[derive(Deserialize)]
    struct Summary {
        commitment: Digest,
        outcome: Outcome,
        actions: Vec<serde::de::IgnoredAny>,
    }
    let played = record.parse().ok().and_then(|summary: Summary| {
        Some(Played {
            commitment: summary.commitment,
            company: Company::Offline,
            finish: Finish::of(&summary.outcome, Seat(0))?,
            actions: summary.actions.len() as u32,
        })
    });
    let wanted = !embed::is_framed() && record.as_str().len() <= MOST_RECORD_BYTES;
    let Some(played) = played.filter(|_| wanted) else {
        return;
    };
    match foresee(Cause::Round(&played)) {
        Ok(change) if change == Change::default() => device::note_unpaid(played),
        Ok(_) => {
            let record = record.clone();
            queue(Operation::OfflineRound { record }, Some(played));
        }
        Err(_) => {}
    }
}

fn foresee(cause: Cause<'_>) -> Result<Change, Denial> {
    device::publish();
    let standing = untrack(standing).ok_or(Denial::ProgressionOff)?;
    let step = (standing.profile).after(cause, Some(&standing.terms), calendar().moment())?;
    Ok(step.change)
}

fn queue(operation: Operation, round: Option<Played>) {
    device::queue(operation, round);
    send();
}

/// `None` while it is locked. With progression off, everything is at level 0.
pub(crate) fn level(game: &str, item: &str) -> Option<u8> {
    standing().map_or(Some(0), |it| {
        it.profile.level(&it.terms, &gear_key(game, item))
    })
}

/// Whether the reward screens can be reached: not in an embed, nor if the host hides them.
pub(crate) fn is_in_sight() -> bool {
    !embed::is_framed() && super::appearance::shows_rewards()
}

/// Where gear is unlocked and raised. `None` with progression off, or out of sight.
pub(crate) fn upgrade_href() -> Option<String> {
    let shown = standing().is_some() && is_in_sight();
    shown.then(|| Route::Rewards(Section::Gear).href())
}

/// Whether it deserves a red dot.
pub(crate) fn can_upgrade(game: &str, item: &str) -> bool {
    standing().filter(|_| is_in_sight()).is_some_and(|it| {
        let gear = it.terms.collectible(&gear_key(game, item));
        gear.is_some_and(|gear| it.profile.can_raise(&it.terms, gear))
    })
}
