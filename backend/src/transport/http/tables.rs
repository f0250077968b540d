//! Routes for tables.

use axum::Json;
use paizhuo_shared::protocol::{
    AddBots, ChatLine, Join, List, Ready, Remove, Say, Switch, Table, TableId, TableSettings,
    TableStatus, Wait,
};
use paizhuo_shared::table::Request;
use serde::Deserialize;
use utoipa::IntoParams;

use super::extract::{Auth, Body, Client, Id, Paging, Params};
use super::routes::routes;
use super::{Reply, Routes, Use};
use crate::base::input;
use crate::base::rates::Rates;
use crate::services::accounts::Accounts;
use crate::services::tables::Tables;
use crate::store::Page;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_tables, open_table))
        .routes(routes!(get_table, configure_table))
        .routes(routes!(join))
        .routes(routes!(watch))
        .routes(routes!(leave))
        .routes(routes!(ready))
        .routes(routes!(add_bots))
        .routes(routes!(remove))
        .routes(routes!(pause))
        .routes(routes!(autoplay))
        .routes(routes!(wait))
        .routes(routes!(always_wait))
        .routes(routes!(rematch))
        .routes(routes!(chat))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Filter {
    /// A rule's id.
    rule: Option<String>,
    #[param(inline)]
    status: Option<TableStatus>,
}

/// Lists the public tables that are in use, newest first.
#[utoipa::path(get, path = "/api/collections/tables/records", tag = "tables", security(()), params(Filter, Paging), responses((status = OK, body = List<Table>)))]
async fn list_tables(
    tables: Use<Tables>,
    Params(filter): Params<Filter>,
    page: Page,
) -> Reply<List<Table>> {
    let rule = filter.rule.as_deref().map(input::folded);
    Ok(Json(
        tables.listed(rule.as_deref(), filter.status, page).await?,
    ))
}

/// Opens a table, with the caller in seat 0.
#[utoipa::path(post, path = "/api/collections/tables/records", tag = "tables", request_body = TableSettings, responses((status = OK, body = Table)))]
async fn open_table(
    rates: Use<Rates>,
    tables: Use<Tables>,
    Client(client): Client,
    Auth(caller): Auth,
    Body(settings): Body<TableSettings>,
) -> Reply<Table> {
    rates.new_table(&caller.user.id, client)?;
    Ok(Json(tables.open(&caller.user, client, settings).await?))
}

/// Gives one table, private or not.
#[utoipa::path(get, path = "/api/collections/tables/records/{id}", tag = "tables", security(()), params(("id" = String, Path)), responses((status = OK, body = Table)))]
async fn get_table(tables: Use<Tables>, Id(id): Id<TableId>) -> Reply<Table> {
    Ok(Json(tables.look(&id).await?))
}

/// Changes the settings that are given. For the owner, while no round is in play.
#[utoipa::path(patch, path = "/api/collections/tables/records/{id}", tag = "tables", params(("id" = String, Path)), request_body = Option<TableSettings>, responses((status = OK, body = Table)))]
async fn configure_table(
    rates: Use<Rates>,
    tables: Use<Tables>,
    Client(client): Client,
    Auth(caller): Auth,
    Id(id): Id<TableId>,
    Body(settings): Body<TableSettings>,
) -> Reply<Table> {
    if settings.password.is_some() {
        rates.attempt(caller.user.id.as_str(), client)?;
    }
    Ok(Json(tables.configure(&id, caller.user, settings).await?))
}

/// Takes a seat: an empty one, or else a bot's. In mid-round that is for the next deal.
#[utoipa::path(post, path = "/api/tables/{id}/join", tag = "tables", params(("id" = String, Path)), request_body = Option<Join>, responses((status = OK, body = Table)))]
async fn join(
    rates: Use<Rates>,
    tables: Use<Tables>,
    Client(client): Client,
    Auth(caller): Auth,
    Id(id): Id<TableId>,
    Body(join): Body<Join>,
) -> Reply<Table> {
    let who = caller.user.id.clone();
    let attempt = || rates.attempt(who.as_str(), client);
    Ok(Json(tables.join(&id, caller.user, join, attempt).await?))
}

/// Lets the caller watch a table that has a password.
#[utoipa::path(post, path = "/api/tables/{id}/watch", tag = "tables", params(("id" = String, Path)), request_body = Option<Join>, responses((status = OK, body = Table)))]
async fn watch(
    rates: Use<Rates>,
    tables: Use<Tables>,
    Client(client): Client,
    Auth(caller): Auth,
    Id(id): Id<TableId>,
    Body(join): Body<Join>,
) -> Reply<Table> {
    let who = caller.user.id.clone();
    let attempt = || rates.attempt(who.as_str(), client);
    Ok(Json(
        tables
            .watch(&id, caller.user, join.password, attempt)
            .await?,
    ))
}

/// Gives up the caller's seat.
#[utoipa::path(post, path = "/api/tables/{id}/leave", tag = "tables", params(("id" = String, Path)), responses((status = OK, body = Table)))]
async fn leave(tables: Use<Tables>, Auth(caller): Auth, Id(id): Id<TableId>) -> Reply<Table> {
    Ok(Json(
        tables.request(&id, caller.user, Request::Leave).await?,
    ))
}

/// Says whether the caller is ready. The last one to be ready starts the round.
#[utoipa::path(post, path = "/api/tables/{id}/ready", tag = "tables", params(("id" = String, Path)), request_body = Option<Ready>, responses((status = OK, body = Table)))]
async fn ready(
    tables: Use<Tables>,
    Client(client): Client,
    Auth(caller): Auth,
    Id(id): Id<TableId>,
    Body(ready): Body<Ready>,
) -> Reply<Table> {
    Ok(Json(
        tables
            .request(&id, caller.user, Request::Ready(ready, Some(client)))
            .await?,
    ))
}

/// Puts a bot in every empty seat, or in the one named. For the owner.
#[utoipa::path(post, path = "/api/tables/{id}/bots", tag = "tables", params(("id" = String, Path)), request_body = Option<AddBots>, responses((status = OK, body = Table)))]
async fn add_bots(
    tables: Use<Tables>,
    Auth(caller): Auth,
    Id(id): Id<TableId>,
    Body(bots): Body<AddBots>,
) -> Reply<Table> {
    Ok(Json(
        tables
            .request(&id, caller.user, Request::AddBots(bots))
            .await?,
    ))
}

/// Takes a player or a bot out of a seat. For the owner, while no round is in play.
#[utoipa::path(post, path = "/api/tables/{id}/remove", tag = "tables", params(("id" = String, Path)), request_body = Remove, responses((status = OK, body = Table)))]
async fn remove(
    tables: Use<Tables>,
    Auth(caller): Auth,
    Id(id): Id<TableId>,
    Body(remove): Body<Remove>,
) -> Reply<Table> {
    Ok(Json(
        tables
            .request(&id, caller.user, Request::Remove(remove.seat))
            .await?,
    ))
}

/// Stops or starts the clocks, the bots and all play.
#[utoipa::path(post, path = "/api/tables/{id}/pause", tag = "tables", params(("id" = String, Path)), request_body = Switch, responses((status = OK, body = Table)))]
async fn pause(
    tables: Use<Tables>,
    Auth(caller): Auth,
    Id(id): Id<TableId>,
    Body(switch): Body<Switch>,
) -> Reply<Table> {
    Ok(Json(
        tables
            .request(&id, caller.user, Request::Pause(switch.on))
            .await?,
    ))
}

/// Has a bot play the caller's seat, or stop.
#[utoipa::path(post, path = "/api/tables/{id}/autoplay", tag = "tables", params(("id" = String, Path)), request_body = Switch, responses((status = OK, body = Table)))]
async fn autoplay(
    tables: Use<Tables>,
    Auth(caller): Auth,
    Id(id): Id<TableId>,
    Body(switch): Body<Switch>,
) -> Reply<Table> {
    Ok(Json(
        tables
            .request(&id, caller.user, Request::Autoplay(switch.on))
            .await?,
    ))
}

/// Holds the open claim window, in everybody's sight, or lets it go on.
#[utoipa::path(post, path = "/api/tables/{id}/wait", tag = "tables", params(("id" = String, Path)), request_body = Option<Wait>, responses((status = OK, body = Table)))]
async fn wait(
    rates: Use<Rates>,
    tables: Use<Tables>,
    Client(client): Client,
    Auth(caller): Auth,
    Id(id): Id<TableId>,
    Body(wait): Body<Wait>,
) -> Reply<Table> {
    rates.action(&caller.user.id, client)?;
    let request = Request::Wait(wait);
    Ok(Json(tables.request(&id, caller.user, request).await?))
}

/// Has claim windows at this table wait whenever the caller has a claim, or stop.
#[utoipa::path(post, path = "/api/tables/{id}/always-wait", tag = "tables", params(("id" = String, Path)), request_body = Switch, responses((status = OK, body = Table)))]
async fn always_wait(
    tables: Use<Tables>,
    Auth(caller): Auth,
    Id(id): Id<TableId>,
    Body(switch): Body<Switch>,
) -> Reply<Table> {
    let request = Request::AlwaysWait(switch.on);
    Ok(Json(tables.request(&id, caller.user, request).await?))
}

/// Returns a finished table to waiting, with the scores at zero.
#[utoipa::path(post, path = "/api/tables/{id}/rematch", tag = "tables", params(("id" = String, Path)), responses((status = OK, body = Table)))]
async fn rematch(tables: Use<Tables>, Auth(caller): Auth, Id(id): Id<TableId>) -> Reply<Table> {
    Ok(Json(
        tables.request(&id, caller.user, Request::Rematch).await?,
    ))
}

/// Says a line to everyone who follows the table.
#[utoipa::path(post, path = "/api/tables/{id}/chat", tag = "tables", params(("id" = String, Path)), request_body = Say, responses((status = OK, body = ChatLine)))]
async fn chat(
    rates: Use<Rates>,
    accounts: Use<Accounts>,
    tables: Use<Tables>,
    Auth(caller): Auth,
    Id(id): Id<TableId>,
    Body(say): Body<Say>,
) -> Reply<ChatLine> {
    rates.chat.spend(&caller.user.id)?;
    accounts.check_unmuted(&caller.user.id).await?;
    Ok(Json(tables.say(&id, caller.user, &say.text).await?))
}
