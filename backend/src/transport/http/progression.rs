//! Routes for profiles, leaderboards and the economy, the admin's among them.

use axum::Json;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use paizhuo_shared::progression::{Change, Economy};
use paizhuo_shared::protocol::{
    Code, EconomySheet, Edition, Grant, Granted, Leaderboards, LedgerRow, List, NewCode, Redeem,
    RuleId, SponsorPicture, SyncRequest, Synced,
};

use super::extract::{Admin, Auth, Body, Client, Id, Paging, Upload};
use super::routes::routes;
use super::{Failure, Reply, Routes, Use};
use crate::base::errors::not_found;
use crate::base::input;
use crate::base::rates::Rates;
use crate::services::progression::{Growth, PICTURE_PATH};
use crate::store::{Page, Store};
use crate::transport::site::Site;

pub(super) fn routes() -> Routes {
    routes![
        edition,
        sync,
        redeem,
        ledger,
        leaderboards,
        list_codes,
        add_code,
        withdraw_code,
        grant,
        economy,
        set_economy,
        set_picture
    ]
    .route(PICTURE_PATH, get(picture))
}

/// Gives the amounts of progression, the gear that can be raised, and the host's date.
#[utoipa::path(get, path = "/api/economy", tag = "progression", security(()), responses((status = OK, body = Edition)))]
async fn edition(site: Use<Site>, growth: Use<Growth>, headers: HeaderMap) -> Response {
    site.common_json(&growth.edition(), &headers)
}

/// Applies each operation once, in order, and gives the caller's profile.
#[utoipa::path(post, path = "/api/profile/sync", tag = "progression", request_body = Option<SyncRequest>, responses((status = OK, body = Synced)))]
async fn sync(
    growth: Use<Growth>,
    rates: Use<Rates>,
    Auth(caller): Auth,
    Upload(body): Upload,
) -> Reply<Synced> {
    let (user, request) = (&caller.user.id, input::body::<SyncRequest>(&body)?);
    Ok(Json(growth.sync(user, request, &rates, None).await?))
}

/// Redeems a code, and says what it gave.
#[utoipa::path(post, path = "/api/profile/redeem", tag = "progression", request_body = Redeem, responses((status = OK, body = Change)))]
async fn redeem(
    rates: Use<Rates>,
    growth: Use<Growth>,
    Client(client): Client,
    Auth(caller): Auth,
    Body(redeem): Body<Redeem>,
) -> Reply<Change> {
    rates.attempt(caller.user.id.as_str(), client)?;
    Ok(Json(growth.redeem(&caller.user.id, &redeem.code).await?))
}

/// Lists every change to the caller's gold and shards, newest first.
#[utoipa::path(get, path = "/api/profile/ledger", tag = "progression", params(Paging), responses((status = OK, body = List<LedgerRow>)))]
async fn ledger(store: Use<Store>, Auth(caller): Auth, page: Page) -> Reply<List<LedgerRow>> {
    Ok(Json(store.ledger(&caller.user.id, page).await?))
}

/// Gives a rule's three leaderboards, and with a token the caller's place on each.
#[utoipa::path(get, path = "/api/leaderboards/{id}", tag = "progression", security((), ("token" = [])), params(("id" = String, Path, description = "The rule's id")), responses((status = OK, body = Leaderboards)))]
async fn leaderboards(
    growth: Use<Growth>,
    auth: Option<Auth>,
    Id(rule): Id<RuleId>,
) -> Reply<Leaderboards> {
    let caller = auth.map(|Auth(caller)| caller.user.id);
    Ok(Json(growth.leaderboards(rule, caller.as_ref()).await?))
}

async fn picture(growth: Use<Growth>) -> Result<impl IntoResponse, Failure> {
    let (media_type, bytes) = growth.picture().ok_or_else(|| not_found("route"))?;
    Ok(([(header::CONTENT_TYPE, media_type)], bytes))
}

/// Lists the redeem codes, newest first.
#[utoipa::path(get, path = "/api/admin/codes", tag = "admin", params(Paging), responses((status = OK, body = List<Code>)))]
async fn list_codes(store: Use<Store>, _: Admin, page: Page) -> Reply<List<Code>> {
    Ok(Json(store.codes(page).await?))
}

/// Makes a redeem code.
#[utoipa::path(post, path = "/api/admin/codes", tag = "admin", request_body = NewCode, responses((status = OK, body = Code)))]
async fn add_code(
    growth: Use<Growth>,
    Admin(admin): Admin,
    Body(new): Body<NewCode>,
) -> Reply<Code> {
    Ok(Json(growth.add_code(&admin, new).await?))
}

/// Makes a redeem code expire now.
#[utoipa::path(post, path = "/api/admin/codes/{id}/withdraw", tag = "admin", params(("id" = String, Path)), responses((status = OK, body = Code)))]
async fn withdraw_code(store: Use<Store>, Admin(admin): Admin, Id(id): Id<String>) -> Reply<Code> {
    let deed = admin.deed("code.withdraw", &id);
    let code = store.withdraw_code(&id, &deed).await?;
    Ok(Json(code.ok_or_else(|| not_found("code"))?))
}

/// Gives a user gold, stamina or shards, beyond the caps if need be.
#[utoipa::path(post, path = "/api/admin/grants", tag = "admin", request_body = Grant, responses((status = OK, body = Granted)))]
async fn grant(
    growth: Use<Growth>,
    Admin(admin): Admin,
    Body(grant): Body<Grant>,
) -> Reply<Granted> {
    Ok(Json(growth.grant(&admin, grant).await?))
}

/// Gives the economy, with its JSON Schema.
#[utoipa::path(get, path = "/api/admin/economy", tag = "admin", responses((status = OK, body = EconomySheet)))]
async fn economy(growth: Use<Growth>, _: Admin) -> Json<EconomySheet> {
    Json(growth.sheet())
}

/// Replaces the economy. It holds from the next write on.
#[utoipa::path(put, path = "/api/admin/economy", tag = "admin", request_body = Economy, responses((status = OK, body = EconomySheet)))]
async fn set_economy(
    growth: Use<Growth>,
    Admin(admin): Admin,
    Body(economy): Body<Economy>,
) -> Reply<EconomySheet> {
    growth.set_economy(&admin, economy).await?;
    Ok(Json(growth.sheet()))
}

/// Replaces or removes the sponsor's picture.
#[utoipa::path(put, path = "/api/admin/economy/picture", tag = "admin", request_body = SponsorPicture, responses((status = OK, body = EconomySheet)))]
async fn set_picture(
    growth: Use<Growth>,
    Admin(admin): Admin,
    Upload(body): Upload,
) -> Reply<EconomySheet> {
    let picture: SponsorPicture = input::body(&body)?;
    growth.set_picture(&admin, picture.hex.as_deref()).await?;
    Ok(Json(growth.sheet()))
}
