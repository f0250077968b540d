//! What this browser shows the server: a user's token and an invite's code.

use std::cell::Cell;

use leptos::prelude::*;
use paizhuo_shared::protocol::{ApiError, SignedIn, User, UserId};

use crate::platform::address::segment;
use crate::platform::storage;

const IDENTITY: &str = "identity";
pub(super) const INVITE: &str = "invite";
const SIGNED_OUT: &str = "signed_out";

thread_local! {
    static USER: ArcRwSignal<Option<User>> = ArcRwSignal::new(kept().map(|kept| kept.user));
    /// The username of an account whose sign-in has ended, until its owner has chosen how to go on.
    static FORMER: ArcRwSignal<Option<String>> = ArcRwSignal::new(storage::get(SIGNED_OUT));
    /// Whether the cookie has been asked for in vain, with no user here since.
    pub(super) static NO_COOKIE: Cell<bool> = const { Cell::new(false) };
    /// Why the server last turned this browser away, and who the browser was then.
    pub(super) static REFUSAL: ArcRwSignal<Option<(Option<UserId>, ApiError)>> = ArcRwSignal::default();
}

/// It is reactive.
pub(crate) fn user() -> Option<User> {
    USER.with(Get::get)
}

/// Takes in what the server last said of the present user.
pub(crate) fn note_user(user: &User) {
    if let Some(kept) = kept().filter(|kept| kept.user.id == user.id && kept.user != *user) {
        let user = user.clone();
        keep(Some(&SignedIn { user, ..kept }));
    }
}

pub(super) fn kept() -> Option<SignedIn> {
    storage::get(IDENTITY)
}

pub(super) fn keep(identity: Option<&SignedIn>) {
    match identity {
        Some(identity) => drop(storage::set(IDENTITY, identity)),
        None => storage::remove(IDENTITY),
    }
    publish();
}

/// It is reactive.
pub(crate) fn signed_out() -> Option<String> {
    FORMER.with(Get::get)
}

pub(crate) fn set_signed_out(username: Option<String>) {
    match &username {
        Some(name) => _ = storage::set(SIGNED_OUT, name),
        None => storage::remove(SIGNED_OUT),
    }
    FORMER.with(|former| former.set(username));
}

fn publish() {
    let user = kept().map(|kept| kept.user);
    if user.is_some() && untrack(signed_out).is_some() {
        set_signed_out(None);
    }
    NO_COOKIE.set(false);
    USER.with(|signal| {
        if signal.get_untracked() != user {
            signal.set(user);
        }
    });
}

pub(super) fn follow_other_windows() {
    storage::watch(IDENTITY, publish);
}

pub(super) fn token() -> Option<String> {
    kept().map(|kept| kept.token)
}

/// For the header of each request.
pub(super) fn shown_invite() -> Option<String> {
    storage::get::<String>(INVITE).map(|code| segment(&code))
}

pub(super) fn note_refusal(error: &ApiError) {
    if matches!(
        error.reason.as_deref(),
        Some("invite_required" | "invite_invalid")
    ) {
        let refused = untrack(user).map(|user| user.id);
        REFUSAL.with(|signal| signal.set(Some((refused, error.clone()))));
    }
}

/// Why the present user is not let in, if they are not. It is reactive.
pub(crate) fn refusal() -> Option<ApiError> {
    let (refused, error) = REFUSAL.with(Get::get)?;
    (refused == user().map(|user| user.id)).then_some(error)
}
