//! Who this browser is. The token is kept here and nowhere else.

use std::cell::RefCell;
use std::rc::Rc;

use futures_util::lock::Mutex;
use leptos::prelude::*;
use paizhuo_shared::protocol::{ApiError, Naming, SignedIn, SiteSignIn, User};

use super::http::{Call, read};
use crate::i18n::t;
use crate::widgets::toast;
use crate::{embed, storage};

const KEY: &str = "identity";

thread_local! {
    static USER: ArcRwSignal<Option<User>> = ArcRwSignal::new(kept().map(|kept| kept.user));
    /// Held while a guest is being made, so that calls made together share one.
    static MAKING_GUEST: Rc<Mutex<()>> = Rc::default();
    /// The nickname of a guest whose token has expired, for the guest who follows.
    static FORMER_NAME: RefCell<Option<String>> = RefCell::default();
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

fn kept() -> Option<SignedIn> {
    storage::get(KEY)
}

pub(super) fn keep(identity: Option<&SignedIn>) {
    match identity {
        Some(identity) => drop(storage::set(KEY, identity)),
        None => storage::remove(KEY),
    }
    publish();
}

fn publish() {
    let user = kept().map(|kept| kept.user);
    USER.with(|signal| {
        if signal.get_untracked() != user {
            signal.set(user);
        }
    });
}

pub(super) fn follow_other_windows() {
    storage::watch(KEY, publish);
}

pub(super) fn token() -> Option<String> {
    kept().map(|kept| kept.token)
}

/// The present identity, or else the user whom the site around a frame names, or else a new guest.
pub(super) async fn ensure() -> Result<SignedIn, ApiError> {
    let making = MAKING_GUEST.with(Rc::clone);
    let _alone = making.lock().await;
    if let Some(identity) = kept() {
        return Ok(identity);
    }
    let call = if embed::signs_in() {
        let token = embed::site_token().await.unwrap_or_default();
        Call::post("users/site").with(&SiteSignIn { token })
    } else {
        let nickname = FORMER_NAME.take();
        Call::post("users/guest").with(&Naming { nickname })
    };
    let guest = read(&call.send(None).await?)?;
    // Another window, or a log-in, may have been quicker.
    let identity = kept().unwrap_or(guest);
    keep(Some(&identity));
    Ok(identity)
}

/// Forgets a token that the server no longer knows, unless it has been replaced meanwhile.
pub(super) fn expire(token: &str) {
    let Some(SignedIn { user, .. }) = kept().filter(|kept| kept.token == token) else {
        return;
    };
    keep(None);
    if user.guest {
        FORMER_NAME.set(Some(user.nickname));
    } else {
        let notice = t(
            "登录已过期。请重新登录，找回你的座位和记录。",
            "Your sign-in has expired. Log in again to get your seats and history back.",
        );
        toast(untrack(|| notice.get()).to_owned());
    }
}
