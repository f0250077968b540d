//! Who this browser is. The token is in the page's storage, and outside a frame also in a cookie
//! that only the server can read, which outlasts the storage.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures_util::lock::Mutex;
use leptos::prelude::*;
use paizhuo_shared::protocol::{ApiError, ErrorCode, Naming, SignedIn, SiteSignIn, User};
use serde::de::DeserializeOwned;

use super::bringing;
use super::credentials::{NO_COOKIE, keep, kept, note_user, set_signed_out, signed_out, token};
use super::http::{Call, is_passing, is_settled, read};
use crate::platform::{embed, storage};

/// A token that has been logged out, until the server has heard so. The cookie may still hold it.
const LEAVING: &str = "leaving";
const SESSION: &str = "users/session";

thread_local! {
    /// Held while a user is being found or made, so that calls made together share one.
    static CHANGING: Rc<Mutex<()>> = Rc::default();
    /// The nickname and face of a guest whose token has expired, for the guest who follows.
    static FORMER: RefCell<Naming> = RefCell::default();
    static IS_NEW_GUEST: Cell<bool> = const { Cell::new(false) };
}

/// Whether this page has asked for a guest, of whom the server can have no profile yet.
pub(crate) fn is_new_guest() -> bool {
    IS_NEW_GUEST.get()
}

/// Finishes what an earlier visit left undone, and brings the user and the cookie up to date.
pub(super) async fn resume() {
    tell_of_leaving().await;
    let Some(identity) = kept() else {
        return drop(present().await);
    };
    if embed::is_framed() {
        if let Ok(user) = Call::get("users/me").by_anyone().await {
            note_user(&user);
        }
    } else if let Ok(Some(SignedIn { user, .. })) = Call::post(SESSION).by_anyone().await {
        note_user(&user);
        bringing::finish(&identity).await;
    }
}

/// The identity in storage, or else in the cookie.
pub(super) async fn present() -> Result<Option<SignedIn>, ApiError> {
    if !may_have_cookie() {
        return Ok(kept());
    }
    let changing = CHANGING.with(Rc::clone);
    let _alone = changing.lock().await;
    recall().await
}

fn may_have_cookie() -> bool {
    kept().is_none()
        && !embed::is_framed()
        && !NO_COOKIE.get()
        && storage::get::<String>(LEAVING).is_none()
}

/// A failure is an error and not nobody, or a new guest would take the cookie's place.
async fn recall() -> Result<Option<SignedIn>, ApiError> {
    if may_have_cookie() {
        match read(&Call::post(SESSION).send(None).await?)? {
            Some(identity) => keep(Some(&kept().unwrap_or(identity))),
            None => NO_COOKIE.set(true),
        }
    }
    Ok(kept())
}

/// If this fails, the next visit tries again.
async fn set_cookie(token: String) {
    if !embed::is_framed() {
        let _ = Call::post(SESSION).send(Some(&token)).await;
    }
}

/// Becomes the user who has signed in. With `bring`, what the present guest has becomes theirs.
pub(super) async fn adopt(identity: SignedIn, bring: bool) -> User {
    // The guest's token ends meanwhile, and a call that finds so must not make another guest.
    let changing = CHANGING.with(Rc::clone);
    let _alone = changing.lock().await;
    let is_other_guest = |it: &SignedIn| it.user.guest && it.user.id != identity.user.id;
    if let Some(guest) = kept().filter(|it| bring && is_other_guest(it)) {
        bringing::bring(&guest, &identity).await;
    }
    set_cookie(identity.token.clone()).await;
    keep(Some(&identity));
    identity.user
}

/// This browser forgets the user even if the server cannot be told yet.
pub(super) async fn leave() {
    if let Some(token) = token() {
        storage::set(LEAVING, &token);
        keep(None);
        tell_of_leaving().await;
    }
}

async fn tell_of_leaving() {
    if let Some(token) = storage::get::<String>(LEAVING)
        && is_settled(&Call::post("users/logout").send(Some(&token)).await)
    {
        storage::remove(LEAVING);
    }
}

/// The present identity, or else the user whom the site around a frame names, or else a new guest.
pub(super) async fn ensure() -> Result<SignedIn, ApiError> {
    let changing = CHANGING.with(Rc::clone);
    let _alone = changing.lock().await;
    if let Some(identity) = recall().await? {
        return Ok(identity);
    }
    if untrack(signed_out).is_some() {
        let message = "the account's sign-in has ended";
        return Err(ApiError::new(ErrorCode::Unauthenticated, message).because("signed_out"));
    }
    let call = if embed::signs_in() {
        by_site(false).await?
    } else {
        IS_NEW_GUEST.set(true);
        Call::post("users/guest").with(&FORMER.take())
    };
    let guest = read(&call.send(None).await?)?;
    // Another window, or a log-in, may have been quicker.
    let identity = kept().unwrap_or(guest);
    keep(Some(&identity));
    wasm_bindgen_futures::spawn_local(set_cookie(identity.token.clone()));
    Ok(identity)
}

async fn by_site(known_only: bool) -> Result<Call, ApiError> {
    let silent =
        || ApiError::new(ErrorCode::Unavailable, "token-url failed").because("no_site_token");
    let token = embed::site_token().await.ok_or_else(silent)?;
    Ok(Call::post("users/site").with(&SiteSignIn { token, known_only }))
}

/// Signs in the user whom the site around a frame names, if they have been here before. A token
/// that is refused is told of at the tap.
pub(crate) async fn recognise() -> Result<(), ApiError> {
    let changing = CHANGING.with(Rc::clone);
    let _alone = changing.lock().await;
    if embed::signs_in() && kept().is_none() {
        match by_site(true).await?.send(None).await {
            Ok(text) => keep(Some(&read(&text)?)),
            Err(error) if is_passing(error.code) => return Err(error),
            Err(_) => {}
        }
    }
    Ok(())
}

/// Forgets a token that the server no longer knows, unless it has been replaced meanwhile. A guest
/// goes on as a new one. An account's owner is asked first, except in a frame, which has no log-in.
pub(super) fn expire(token: &str) {
    let Some(SignedIn { user, .. }) = kept().filter(|kept| kept.token == token) else {
        return;
    };
    keep(None);
    if user.guest {
        let (nickname, face) = (Some(user.nickname), Some(user.face.into()));
        FORMER.set(Naming { nickname, face });
    } else if !embed::is_framed() {
        set_signed_out(user.username);
    }
}

/// Who makes a call.
#[derive(Clone, Copy, PartialEq)]
enum Caller {
    Nobody,
    /// The user if there is one.
    Anyone,
    /// The user, who is made as a guest if need be.
    User,
}

impl Call {
    /// Sends no token.
    pub(super) async fn anonymous<T: DeserializeOwned>(self) -> Result<T, ApiError> {
        read(&self.text(Caller::Nobody).await?)
    }

    /// Sends the token if there is one.
    pub(crate) async fn by_anyone<T: DeserializeOwned>(self) -> Result<T, ApiError> {
        read(&self.text(Caller::Anyone).await?)
    }

    /// Makes a guest first if there is no user.
    pub(super) async fn by_user<T: DeserializeOwned>(self) -> Result<T, ApiError> {
        read(&self.text(Caller::User).await?)
    }

    async fn text(&self, caller: Caller) -> Result<String, ApiError> {
        let token = token_of(caller).await?;
        match (self.send(token.as_deref()).await, token) {
            (Err(error), Some(token)) if error.code == ErrorCode::Unauthenticated => {
                expire(&token);
                self.send(token_of(caller).await?.as_deref()).await
            }
            (answer, _) => answer,
        }
    }
}

async fn token_of(caller: Caller) -> Result<Option<String>, ApiError> {
    Ok(match caller {
        Caller::Nobody => None,
        Caller::Anyone => present().await?.map(|identity| identity.token),
        Caller::User => Some(ensure().await?.token),
    })
}
