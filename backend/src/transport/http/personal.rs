//! Routes by which users take their data, change their password or key, and leave for good.

use axum::Json;
use paizhuo_shared::protocol::{
    Confirmation, KeySignIn, PasswordChange, PersonalKey, PlayedRound, SignedIn, User,
};
use serde::Serialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::extract::{Auth, Body, Client};
use super::routes::routes;
use super::users::Done;
use super::{Reply, Routes, Use, to_the_end};
use crate::base::rates::Rates;
use crate::base::wall_clock;
use crate::services::accounts::Accounts;
use crate::services::tables::Tables;
use crate::store::{Page, Store};

pub(super) fn routes() -> Routes {
    routes![
        export_user,
        change_password,
        own_key,
        make_key,
        sign_in_by_key,
        delete_user
    ]
}

#[derive(Serialize, ToSchema)]
pub(super) struct Export {
    exported: u64,
    user: User,
    rounds: Vec<PlayedRound>,
    /// Lists of rows, by what they are about.
    #[schema(value_type = Object)]
    data: Map<String, Value>,
}

/// Gives all that is kept about the caller.
#[utoipa::path(get, path = "/api/users/me/export", tag = "users", responses((status = OK, body = Export)))]
pub(super) async fn export_user(
    rates: Use<Rates>,
    store: Use<Store>,
    Auth(caller): Auth,
) -> Reply<Export> {
    let id = &caller.user.id;
    rates.exports.spend(id)?;
    Ok(Json(Export {
        exported: wall_clock::now(),
        rounds: store.rounds_of_user(id, Page::ALL).await?.items,
        data: store.export(id).await?,
        user: caller.user,
    }))
}

/// Changes the caller's password, and signs their other devices out.
#[utoipa::path(post, path = "/api/users/me/password", tag = "users", request_body = PasswordChange, responses((status = OK, body = Done)))]
async fn change_password(
    rates: Use<Rates>,
    accounts: Use<Accounts>,
    Client(client): Client,
    Auth(caller): Auth,
    Body(change): Body<PasswordChange>,
) -> Reply<Done> {
    rates.attempt(caller.user.id.as_str(), client)?;
    accounts.change_password(&caller, &change).await?;
    Ok(Json(Done {}))
}

/// Says when the caller's personal key was made.
#[utoipa::path(get, path = "/api/users/me/key", tag = "users", responses((status = OK, body = PersonalKey)))]
async fn own_key(store: Use<Store>, Auth(caller): Auth) -> Reply<PersonalKey> {
    let created = store.personal_key_made(&caller.user.id).await?;
    Ok(Json(PersonalKey { key: None, created }))
}

/// Makes the caller a personal key, in place of any that they had.
#[utoipa::path(post, path = "/api/users/me/key", tag = "users", request_body = Option<Confirmation>, responses((status = OK, body = PersonalKey)))]
async fn make_key(
    rates: Use<Rates>,
    accounts: Use<Accounts>,
    Client(client): Client,
    Auth(caller): Auth,
    Body(shown): Body<Confirmation>,
) -> Reply<PersonalKey> {
    rates.attempt(caller.user.id.as_str(), client)?;
    Ok(Json(
        accounts
            .make_key(&caller.user, shown.password.as_deref())
            .await?,
    ))
}

/// Exchanges a personal key for a token, and may set a new password.
#[utoipa::path(post, path = "/api/users/key", tag = "users", security(()), request_body = KeySignIn, responses((status = OK, body = SignedIn)))]
async fn sign_in_by_key(
    rates: Use<Rates>,
    accounts: Use<Accounts>,
    Client(client): Client,
    Body(asked): Body<KeySignIn>,
) -> Reply<SignedIn> {
    rates.transfer_attempt(client)?;
    Ok(Json(accounts.sign_in_by_key(&asked).await?))
}

/// Deletes the caller, who leaves their tables. Other people's replays stay, without the nickname.
#[utoipa::path(post, path = "/api/users/me/delete", tag = "users", request_body = Option<Confirmation>, responses((status = OK, body = Done)))]
async fn delete_user(
    rates: Use<Rates>,
    accounts: Use<Accounts>,
    tables: Use<Tables>,
    Client(client): Client,
    Auth(caller): Auth,
    Body(deletion): Body<Confirmation>,
) -> Reply<Done> {
    let user = &caller.user;
    rates.attempt(user.id.as_str(), client)?;
    accounts.confirm(user, deletion.password.as_deref()).await?;
    to_the_end(async move { accounts.delete(&caller.user, &tables).await }).await?;
    Ok(Json(Done {}))
}
