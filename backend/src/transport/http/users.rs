//! Routes for guests, accounts and what belongs to them.

use axum::Json;
use axum::http::{HeaderMap, header};
use paizhuo_shared::protocol::{
    AcceptTransfer, BringGuest, Credentials, List, Naming, PlayedRound, SignedIn, Table, Transfer,
    User,
};
use serde::Serialize;
use utoipa::ToSchema;

use super::access::Invited;
use super::extract::{Auth, Body, Client, Paging};
use super::routes::routes;
use super::session::{Jar, SetCookie};
use super::{Failure, Reply, Routes, Use, to_the_end};
use crate::base::input;
use crate::base::rates::Rates;
use crate::services::accounts::{Accounts, Tongue};
use crate::services::progression::Growth;
use crate::services::rooms::Rooms;
use crate::services::tables::Tables;
use crate::store::{Page, Store};

pub(super) fn routes() -> Routes {
    routes![
        guest,
        register,
        login,
        logout,
        me,
        rename,
        offer_transfer,
        accept_transfer,
        bring_guest,
        my_tables,
        my_rounds
    ]
}

#[derive(Serialize, ToSchema)]
pub(super) struct Done {}

pub(super) fn tongue(headers: &HeaderMap) -> Tongue {
    let chinese = headers
        .get(header::ACCEPT_LANGUAGE)
        .is_some_and(|languages| languages.as_bytes().starts_with(b"zh"));
    if chinese {
        Tongue::Chinese
    } else {
        Tongue::English
    }
}

/// Makes a guest.
#[utoipa::path(post, path = "/api/users/guest", tag = "users", security(()), request_body = Option<Naming>, responses((status = OK, body = SignedIn)))]
async fn guest(
    rates: Use<Rates>,
    accounts: Use<Accounts>,
    Client(client): Client,
    invited: Invited,
    headers: HeaderMap,
    Body(naming): Body<Naming>,
) -> Reply<SignedIn> {
    rates.guests.spend(&client)?;
    let signed_in = accounts.guest(&naming, tongue(&headers)).await?;
    invited.admit(&signed_in.user).await?;
    Ok(Json(signed_in))
}

/// Makes an account. With a guest's token, that guest becomes it.
#[utoipa::path(post, path = "/api/users/register", tag = "users", security((), ("token" = [])), request_body = Credentials, responses((status = OK, body = SignedIn)))]
async fn register(
    rates: Use<Rates>,
    accounts: Use<Accounts>,
    tables: Use<Tables>,
    Client(client): Client,
    invited: Invited,
    auth: Option<Auth>,
    Body(credentials): Body<Credentials>,
) -> Reply<SignedIn> {
    let caller = auth.map(|Auth(caller)| caller.user);
    let who = (caller.as_ref()).map_or(&*credentials.username, |user| user.id.as_str());
    rates.sign_ups.spend(who, client)?;
    let signed_in = accounts.register(caller, &credentials).await?;
    // The account exists by now, so the answer must not be an error.
    let _ = invited.admit(&signed_in.user).await;
    if credentials.nickname.is_some() {
        let _ = tables.rename(&signed_in.user).await;
    }
    Ok(Json(signed_in))
}

/// Gives a new token for an account.
#[utoipa::path(post, path = "/api/users/login", tag = "users", security(()), request_body = Credentials, responses((status = OK, body = SignedIn)))]
async fn login(
    rates: Use<Rates>,
    accounts: Use<Accounts>,
    Client(client): Client,
    Body(credentials): Body<Credentials>,
) -> Reply<SignedIn> {
    rates.attempt(&input::folded(&credentials.username), client)?;
    Ok(Json(accounts.login(&credentials).await?))
}

/// Revokes the token, and closes the sockets that were opened with it.
#[utoipa::path(post, path = "/api/users/logout", tag = "users", responses((status = OK, body = Done)))]
async fn logout(
    accounts: Use<Accounts>,
    jar: Jar,
    Auth(caller): Auth,
) -> Result<(SetCookie, Json<Done>), Failure> {
    accounts.logout(&caller).await?;
    Ok((jar.end(caller.token), Json(Done {})))
}

/// Gives the caller.
#[utoipa::path(get, path = "/api/users/me", tag = "users", responses((status = OK, body = User)))]
async fn me(Auth(caller): Auth) -> Json<User> {
    Json(caller.user)
}

/// Changes the caller's nickname or face, at their tables too.
#[utoipa::path(patch, path = "/api/users/me", tag = "users", request_body = Option<Naming>, responses((status = OK, body = User)))]
async fn rename(
    accounts: Use<Accounts>,
    tables: Use<Tables>,
    rooms: Use<Rooms>,
    Auth(caller): Auth,
    Body(naming): Body<Naming>,
) -> Reply<User> {
    if naming == Naming::default() {
        return Ok(Json(caller.user));
    }
    let user = accounts.rename(caller.user, &naming).await?;
    tables.rename(&user).await?;
    rooms.touch_those_of(&user.id).await?;
    Ok(Json(user))
}

/// Gives a code that signs one other browser in as the caller.
#[utoipa::path(post, path = "/api/users/transfer", tag = "users", responses((status = OK, body = Transfer)))]
async fn offer_transfer(accounts: Use<Accounts>, Auth(caller): Auth) -> Reply<Transfer> {
    Ok(Json(accounts.offer_transfer(&caller.user).await?))
}

/// Exchanges a transfer code for a token.
#[utoipa::path(post, path = "/api/users/transfer/accept", tag = "users", security(()), request_body = AcceptTransfer, responses((status = OK, body = SignedIn)))]
async fn accept_transfer(
    rates: Use<Rates>,
    accounts: Use<Accounts>,
    Client(client): Client,
    Body(transfer): Body<AcceptTransfer>,
) -> Reply<SignedIn> {
    rates.transfer_attempt(client)?;
    Ok(Json(accounts.accept_transfer(&transfer.code).await?))
}

/// Makes a guest's seats, history and progress the caller's, and deletes the guest.
#[utoipa::path(post, path = "/api/users/me/bring", tag = "users", request_body = BringGuest, responses((status = OK, description = "Done", body = Done)))]
async fn bring_guest(
    accounts: Use<Accounts>,
    tables: Use<Tables>,
    growth: Use<Growth>,
    Auth(caller): Auth,
    Body(body): Body<BringGuest>,
) -> Reply<Done> {
    let bringing = to_the_end(async move {
        let (token, heir) = (&body.guest_token, &caller.user);
        accounts.bring_guest(token, heir, &tables, &growth).await
    });
    bringing.await?;
    Ok(Json(Done {}))
}

/// Lists the tables at which the caller has a seat.
#[utoipa::path(get, path = "/api/users/me/tables", tag = "users", params(Paging), responses((status = OK, body = List<Table>)))]
async fn my_tables(tables: Use<Tables>, Auth(caller): Auth, page: Page) -> Reply<List<Table>> {
    Ok(Json(tables.of_user(&caller.user.id, page).await?))
}

/// Lists the caller's finished rounds, newest first.
#[utoipa::path(get, path = "/api/users/me/rounds", tag = "users", params(Paging), responses((status = OK, body = List<PlayedRound>)))]
async fn my_rounds(store: Use<Store>, Auth(caller): Auth, page: Page) -> Reply<List<PlayedRound>> {
    Ok(Json(store.rounds_of_user(&caller.user.id, page).await?))
}
