//! The routes of the caller's own user.

use paizhuo_shared::Json;
use paizhuo_shared::protocol::{
    AcceptTransfer, ApiError, Credentials, Deletion, GateKey, List, Naming, PasswordChange,
    PlayedRound, SignedIn, Table, Transfer, User,
};
use serde::de::{DeserializeOwned, IgnoredAny};

use super::http::Call;
use super::identity::{self, note_user};

/// The user, who is made as a guest if there is none.
pub(crate) async fn ensure_user() -> Result<User, ApiError> {
    Ok(identity::ensure().await?.user)
}

pub(super) async fn refresh_user() {
    if identity::token().is_some()
        && let Ok(user) = Call::get("users/me").by_anyone().await
    {
        note_user(&user);
    }
}

/// A guest keeps their seats and history.
pub(crate) async fn register(credentials: &Credentials) -> Result<User, ApiError> {
    let call = Call::post("users/register").with(credentials);
    call.by_anyone().await.map(adopt)
}

pub(crate) async fn login(credentials: &Credentials) -> Result<User, ApiError> {
    let call = Call::post("users/login").with(credentials);
    call.anonymous().await.map(adopt)
}

/// This browser forgets the token even if the server cannot be told.
pub(crate) async fn logout() -> Result<(), ApiError> {
    if let Some(token) = identity::token() {
        identity::keep(None);
        let _ = Call::post("users/logout").send(Some(&token)).await;
    }
    Ok(())
}

pub(crate) async fn rename(nickname: &str) -> Result<User, ApiError> {
    let nickname = Some(nickname.to_owned());
    let call = Call::patch("users/me").with(&Naming { nickname });
    call.by_user().await.inspect(note_user)
}

pub(crate) async fn change_password(change: &PasswordChange) -> Result<(), ApiError> {
    let call = Call::post("users/me/password").with(change);
    call.by_anyone::<IgnoredAny>().await.map(drop)
}

pub(crate) async fn export() -> Result<Json, ApiError> {
    Call::get("users/me/export").by_anyone().await
}

pub(crate) async fn delete_user(deletion: &Deletion) -> Result<(), ApiError> {
    let call = Call::post("users/me/delete").with(deletion);
    call.by_anyone::<IgnoredAny>().await?;
    identity::keep(None);
    Ok(())
}

pub(crate) async fn transfer() -> Result<Transfer, ApiError> {
    Call::post("users/transfer").by_user().await
}

pub(crate) async fn accept_transfer(code: &str) -> Result<User, ApiError> {
    let code = code.trim().to_owned();
    let call = Call::post("users/transfer/accept").with(&AcceptTransfer { code });
    call.anonymous().await.map(adopt)
}

pub(crate) async fn my_tables() -> Result<List<Table>, ApiError> {
    own_list("users/me/tables").await
}

pub(crate) async fn my_rounds(page: u32) -> Result<List<PlayedRound>, ApiError> {
    own_list(&format!("users/me/rounds?page={page}")).await
}

pub(crate) async fn gate_key() -> Result<GateKey, ApiError> {
    Call::post("gate/key").by_user().await
}

fn adopt(signed_in: SignedIn) -> User {
    identity::keep(Some(&signed_in));
    signed_in.user
}

/// A visitor who is nobody yet, or no longer, has an empty list.
async fn own_list<T: DeserializeOwned>(path: &str) -> Result<List<T>, ApiError> {
    if identity::token().is_some() {
        let answer = Call::get(path).by_anyone().await;
        if identity::token().is_some() {
            return answer;
        }
    }
    Ok(List {
        page: 1,
        per_page: 0,
        total_items: 0,
        items: Vec::new(),
    })
}
