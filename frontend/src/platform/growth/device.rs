//! What this browser keeps of the profile and the economy. Storage is the truth, which its windows
//! share, and the signals follow it.

use std::cell::RefCell;
use std::sync::Arc;

use js_sys::Date;
use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::Json;
use paizhuo_shared::progression::{Calendar, Cause, Moment, Operation, Played, Profile, Terms};
use paizhuo_shared::protocol::{ApiError, Edition, Identified, Replica, Synced, UserId};
use serde::{Deserialize, Serialize};

use super::Standing;
use super::waking::wake;
use crate::platform::part::{EXTRAS, Part};
use crate::platform::{api, embed, random, storage};

const ECONOMY: &str = "economy";
/// For someone who is no user yet.
const VISITOR: &str = "profile";

#[derive(Default, Serialize, Deserialize)]
struct Known {
    edition: Edition,
    /// How many milliseconds the server's clock is ahead of this device's.
    clock_offset: i64,
}

thread_local! {
    static KNOWN: RefCell<Known> = RefCell::new(storage::get(ECONOMY).unwrap_or_default());
    /// The last round on this device that earned nothing, of which the server need not hear.
    static UNPAID: RefCell<Option<Played>> = RefCell::default();
    static STANDING: ArcRwSignal<Option<Arc<Standing>>> = ArcRwSignal::new(None);
    static SAVED: ArcRwSignal<Vec<(String, Json)>> = ArcRwSignal::default();
    static UNSAVED: ArcRwSignal<bool> = ArcRwSignal::new(false);
}

pub(super) fn start() {
    window_event_listener(leptos::ev::storage, |event| {
        let key = event.key().unwrap_or_default();
        if key.ends_with(ECONOMY) {
            KNOWN.set(storage::get(ECONOMY).unwrap_or_default());
        }
        if key.ends_with(ECONOMY) || key.contains(VISITOR) {
            publish();
        }
    });
    publish();
}

/// `None` while progression is off, and until the page has heard of the economy.
pub(crate) fn standing() -> Option<Arc<Standing>> {
    wake();
    STANDING.with(Get::get)
}

pub(crate) fn saved(key: &str) -> Option<Json> {
    wake();
    let saved = SAVED.with(Read::read);
    let (_, value) = saved.iter().find(|(known, _)| known == key)?;
    Some(value.clone())
}

/// Whether the outbox holds anything.
pub(crate) fn is_unsaved() -> bool {
    UNSAVED.with(Get::get)
}

/// The server's time and date, as well as this device can tell. It is not reactive.
pub(crate) fn calendar() -> Calendar {
    KNOWN.with_borrow(|known| {
        let now = (Date::now() as u64).saturating_add_signed(known.clock_offset);
        known.edition.calendar.at(now)
    })
}

pub(super) fn user_id() -> Option<UserId> {
    untrack(api::user).map(|user| user.id)
}

fn key_of(user: Option<&UserId>) -> String {
    user.map_or(VISITOR.to_owned(), |user| format!("{VISITOR}.{user}"))
}

/// Whether there is a copy for the present user, or for a visitor.
pub(super) fn is_kept() -> bool {
    storage::has(VISITOR) || storage::has(&key_of(user_id().as_ref()))
}

/// The present user's copy, which takes in whatever they did as a visitor.
pub(super) fn load() -> Replica {
    let key = key_of(user_id().as_ref());
    let mut replica: Replica = storage::get(&key).unwrap_or_default();
    if let Some(visitor) = storage::get(VISITOR).filter(|_| key != VISITOR) {
        replica.adopt(visitor);
        storage::set(&key, &replica);
        storage::remove(VISITOR);
    }
    replica
}

fn keep(replica: &Replica) {
    storage::set(&key_of(user_id().as_ref()), replica);
    publish();
}

/// Drops the copy of a user who has left this browser, unless the server lacks some of it.
pub(super) fn forget(user: &UserId) {
    let key = key_of(Some(user));
    if storage::get(&key).is_none_or(|replica: Replica| replica.unsaved().next().is_none()) {
        storage::remove(&key);
    }
}

pub(super) fn queue(operation: Operation, round: Option<Played>) {
    let (mut replica, id) = (load(), random::random_id());
    if round.is_some() {
        UNPAID.take();
    }
    replica.queue(Identified { id, operation }, round);
    keep(&replica);
}

pub(super) fn note_unpaid(round: Played) {
    UNPAID.set(Some(round));
    publish();
}

/// Returns the refusals that are news, and whether the economy has changed.
pub(super) fn accept(answer: Synced) -> (Vec<ApiError>, bool) {
    if Some(&answer.user_id) != user_id().as_ref() {
        return (Vec::new(), false);
    }
    let outdated = KNOWN.with_borrow(|known| known.edition.id != answer.edition);
    learn(answer.calendar, None);
    let mut replica = load();
    if answer.profile.last_round != replica.confirmed().last_round {
        UNPAID.take();
    }
    let refusals = replica.accept(answer);
    keep(&replica);
    (refusals, outdated)
}

/// Takes in the server's calendar, and perhaps its economy.
pub(super) fn learn(calendar: Calendar, edition: Option<Edition>) {
    KNOWN.with_borrow_mut(|known| {
        if let Some(edition) = edition {
            known.edition = edition;
        }
        known.edition.calendar = calendar;
        known.clock_offset = calendar.now as i64 - Date::now() as i64;
        // Until its visitor has tapped, a frame leaves nothing in the page around it.
        if !embed::is_framed() || user_id().is_some() {
            storage::set(ECONOMY, known);
        }
    });
}

/// The profile with all that the server has not confirmed.
fn predict(replica: &Replica, terms: &Terms, moment: Moment) -> Profile {
    let mut profile = replica.predicted(Some(terms), moment);
    let unpaid = UNPAID.with_borrow(Clone::clone).and_then(|round| {
        let step = profile.after(Cause::Round(&round), Some(terms), moment);
        let last = step.ok()?.profile.last_round;
        last.filter(|it| it.unpaid.is_some())
    });
    profile.last_round = unpaid.or(profile.last_round);
    profile
}

/// Brings the signals up to date with storage and the clock.
pub(super) fn publish() {
    static PREDICT: Part<fn(&Replica, &Terms, Moment) -> Profile> = Part::new(EXTRAS, predict);
    let (replica, moment) = (load(), calendar().moment());
    let edition = KNOWN.with_borrow(|known| known.edition.clone());
    if PREDICT.get().is_none()
        && (replica.unsaved().next().is_some() || UNPAID.with_borrow(Option::is_some))
    {
        spawn_local(async { _ = PREDICT.load().await.map(|_| publish()) });
    }
    let standing = edition.terms.map(|terms| {
        let profile = match PREDICT.get() {
            Some(predict) => predict(&replica, &terms, moment),
            None => replica.confirmed().clone(),
        };
        Arc::new(Standing {
            terms,
            profile,
            day: moment.day,
            sponsor_picture: edition.sponsor_picture,
        })
    });
    STANDING.with(|signal| change(signal, standing));
    SAVED.with(|signal| change(signal, values(&replica)));
    UNSAVED.with(|signal| change(signal, replica.unsaved().next().is_some()));
}

fn values(replica: &Replica) -> Vec<(String, Json)> {
    let saved = replica.saved().into_iter();
    saved.map(|it| (it.key, it.value)).collect()
}

pub(super) fn change<T: PartialEq + 'static>(signal: &ArcRwSignal<T>, value: T) {
    if signal.with_untracked(|old| *old != value) {
        signal.set(value);
    }
}
