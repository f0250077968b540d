//! The routes of the caller's own user.

use paizhuo_shared::protocol::{
    AcceptTransfer, ApiError, Confirmation, Credentials, GateKey, KeySignIn, LadderLine, List,
    Naming, PasswordChange, PersonalKey, PlayedRound, RuleId, Table, Transfer, User,
};
use serde::de::{DeserializeOwned, IgnoredAny};

use super::credentials::{self, note_user};
use super::http::Call;
use super::identity;
use crate::platform::address::own_url;
use crate::platform::i18n::t;

/// The user, who is made as a guest if there is none.
pub(crate) async fn ensure_user() -> Result<User, ApiError> {
    Ok(identity::ensure().await?.user)
}

/// Whether this browser has a user, in its storage or its cookie.
pub(crate) async fn is_somebody() -> Result<bool, ApiError> {
    Ok(identity::present().await?.is_some())
}

/// A guest keeps their seats and history.
pub(crate) async fn register(credentials: &Credentials) -> Result<User, ApiError> {
    let call = Call::post("users/register").with(credentials);
    Ok(identity::adopt(call.by_anyone().await?, false).await)
}

/// With `bring`, the present guest's tables and history become the account's.
pub(crate) async fn login(credentials: &Credentials, bring: bool) -> Result<User, ApiError> {
    let call = Call::post("users/login").with(credentials);
    Ok(identity::adopt(call.anonymous().await?, bring).await)
}

pub(crate) async fn logout() -> Result<(), ApiError> {
    identity::leave().await;
    Ok(())
}

/// What is blank or left out stays as it is. Either way, the user has been asked for a name.
pub(crate) async fn introduce(nickname: &str, face: Option<u8>) -> Result<User, ApiError> {
    let nickname = Some(match nickname.trim() {
        "" => ensure_user().await?.nickname,
        _ => nickname.to_owned(),
    });
    let face = face.map(u32::from);
    let call = Call::patch("users/me").with(&Naming { nickname, face });
    call.by_user().await.inspect(note_user)
}

pub(crate) async fn change_password(change: &PasswordChange) -> Result<(), ApiError> {
    let call = Call::post("users/me/password").with(change);
    call.by_anyone::<IgnoredAny>().await.map(drop)
}

pub(crate) async fn delete_user(deletion: &Confirmation) -> Result<(), ApiError> {
    let call = Call::post("users/me/delete").with(deletion);
    call.by_anyone::<IgnoredAny>().await?;
    credentials::keep(None);
    Ok(())
}

pub(crate) async fn transfer() -> Result<Transfer, ApiError> {
    Call::post("users/transfer").by_user().await
}

/// `None` if the code is used, expired or wrong.
pub(crate) async fn accept_transfer(code: &str, bring: bool) -> Result<Option<User>, ApiError> {
    let code = code.trim().to_owned();
    let call = Call::post("users/transfer/accept").with(&AcceptTransfer { code });
    match call.anonymous().await {
        Ok(identity) => Ok(Some(identity::adopt(identity, bring).await)),
        Err(error) if super::is_passing(error.code) => Err(error),
        Err(_) => Ok(None),
    }
}

pub(crate) async fn personal_key() -> Result<PersonalKey, ApiError> {
    Call::get("users/me/key").by_user().await
}

pub(crate) async fn make_personal_key(password: Option<String>) -> Result<PersonalKey, ApiError> {
    Call::post("users/me/key")
        .with(&Confirmation { password })
        .by_user()
        .await
}

pub(crate) async fn sign_in_by_key(asked: &KeySignIn, bring: bool) -> Result<User, ApiError> {
    let answer = Call::post("users/key").with(asked).anonymous().await;
    let identity = answer.map_err(|error| {
        let words = match error.reason.as_deref() {
            Some("key_invalid") => t(
                "这把钥匙不完整，或者已经换掉了。可以请站长给你一个登录链接。",
                "This key is incomplete, or has been replaced. The site's admin can send you a sign-in link.",
            ),
            Some("no_account") => t("你是游客，不需要密码。把它留空就好。", "You are a guest, and need no password. Leave it empty."),
            _ => return error,
        };
        super::worded(error.code, words)
    })?;
    Ok(identity::adopt(identity, bring).await)
}

pub(crate) async fn my_tables() -> Result<List<Table>, ApiError> {
    own_list("users/me/tables").await
}

pub(crate) async fn my_ladder(rule: &RuleId) -> Result<List<LadderLine>, ApiError> {
    let path = format!(
        "users/me/ladders/{}?perPage=200",
        crate::platform::address::segment(rule.as_str())
    );
    Call::get(&path).by_user().await
}

pub(crate) async fn my_rounds(page: u32) -> Result<List<PlayedRound>, ApiError> {
    own_list(&format!("users/me/rounds?page={page}")).await
}

pub(crate) async fn gate_key() -> Result<GateKey, ApiError> {
    let mut gate: GateKey = Call::post("gate/key").by_user().await?;
    if gate.guessed {
        gate.url = own_url("api/socket").replacen("http", "ws", 1);
    }
    Ok(gate)
}

/// A visitor who is nobody yet, or no longer, has an empty list.
pub(super) async fn own_list<T: DeserializeOwned>(path: &str) -> Result<List<T>, ApiError> {
    if credentials::token().is_some() {
        let answer = Call::get(path).by_anyone().await;
        if credentials::token().is_some() {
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
