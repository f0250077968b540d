//! Routes by which users take their data, change their password and leave for good.

use axum::Json;
use paizhuo_shared::protocol::{Deletion, PasswordChange, PlayedRound, User};
use serde::Serialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::extract::{Auth, Body, Client};
use super::routes::routes;
use super::users::Done;
use super::{Reply, Routes, Use};
use crate::base::errors::busy;
use crate::base::rates::Rates;
use crate::base::wall_clock;
use crate::services::accounts::Accounts;
use crate::services::tables::Tables;
use crate::store::{Page, Store};

pub(super) fn routes() -> Routes {
    routes![export_user, change_password, delete_user]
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

/// Deletes the caller, who leaves their tables. Other people's replays stay, without the nickname.
#[utoipa::path(post, path = "/api/users/me/delete", tag = "users", request_body = Option<Deletion>, responses((status = OK, body = Done)))]
async fn delete_user(
    rates: Use<Rates>,
    accounts: Use<Accounts>,
    tables: Use<Tables>,
    Client(client): Client,
    Auth(caller): Auth,
    Body(deletion): Body<Deletion>,
) -> Reply<Done> {
    let user = &caller.user;
    rates.attempt(user.id.as_str(), client)?;
    accounts.confirm(user, deletion.password.as_deref()).await?;
    // In a task of its own, which goes on to the end if the client hangs up.
    let deleting = tokio::spawn(async move { accounts.delete(&caller.user, &tables).await });
    deleting.await.unwrap_or_else(|_| Err(busy()))?;
    Ok(Json(Done {}))
}
