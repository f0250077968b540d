//! Routes for tables.

use std::sync::Arc;

use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use paizhuo_shared::protocol::{
    AddBots, ChatLine, ErrorCode, Join, List, NextRule, Ready, Remove, Say, Swap, Switch, Table,
    TableId, TableSettings, TableStatus, User, Wait, Whom,
};
use paizhuo_shared::table::Request;
use serde::Deserialize;
use utoipa::IntoParams;

use super::extract::{Auth, Body, Client, Id, Paging, Params};
use super::routes::routes;
use super::{Failure, Reply, Routes, Use, Wired};
use crate::base::input;
use crate::base::rates::Rates;
use crate::services::accounts::{Accounts, Caller};
use crate::services::rooms::Rooms;
use crate::services::tables::Tables;
use crate::store::Page;

pub(super) fn routes() -> Routes {
    routes![
        list_tables,
        open_table,
        get_table,
        configure_table,
        join,
        watch,
        leave,
        ready,
        add_bots,
        remove,
        swap,
        readmit,
        pause,
        autoplay,
        wait,
        always_wait,
        rematch,
        change_rule,
        give_seat,
        queue,
        chat
    ]
}

/// A signed-in caller, and the table that the path names.
pub(super) struct AtTable {
    pub(super) tables: Arc<Tables>,
    pub(super) id: TableId,
    pub(super) user: User,
}

impl FromRequestParts<Wired> for AtTable {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, wiring: &Wired) -> Result<Self, Failure> {
        let Auth(Caller { user, .. }) = Auth::from_request_parts(parts, wiring).await?;
        let Id(id) = Id::from_request_parts(parts, wiring).await?;
        let tables = wiring.tables.clone();
        Ok(Self { tables, id, user })
    }
}

impl AtTable {
    async fn ask(self, request: Request) -> Reply<Table> {
        let answer = self.tables.request(&self.id, self.user, request);
        Ok(Json(answer.await?))
    }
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

/// Gives one table, private or not. A room's needs a member's token.
#[utoipa::path(get, path = "/api/collections/tables/records/{id}", tag = "tables", security((), ("token" = [])), params(("id" = String, Path)), responses((status = OK, body = Table)))]
async fn get_table(
    tables: Use<Tables>,
    auth: Result<Auth, Failure>,
    Id(id): Id<TableId>,
) -> Reply<Table> {
    // Any other table is given even for a token that has ended.
    let user = match auth {
        Err(failure) if failure.0.code == ErrorCode::Unavailable => return Err(failure),
        auth => auth.ok().map(|Auth(caller)| caller.user.id),
    };
    Ok(Json(tables.look_as(&id, user.as_ref()).await?))
}

/// Changes the settings that are given. For the owner, while no round is in play.
#[utoipa::path(patch, path = "/api/collections/tables/records/{id}", tag = "tables", params(("id" = String, Path)), request_body = Option<TableSettings>, responses((status = OK, body = Table)))]
async fn configure_table(
    rates: Use<Rates>,
    Client(client): Client,
    at: AtTable,
    Body(settings): Body<TableSettings>,
) -> Reply<Table> {
    if settings.password.is_some() {
        rates.attempt(at.user.id.as_str(), client)?;
    }
    Ok(Json(at.tables.configure(&at.id, at.user, settings).await?))
}

/// Takes a seat: an empty one, or else a bot's. In mid-round that is for the next deal.
#[utoipa::path(post, path = "/api/tables/{id}/join", tag = "tables", params(("id" = String, Path)), request_body = Option<Join>, responses((status = OK, body = Table)))]
async fn join(
    rates: Use<Rates>,
    Client(client): Client,
    at: AtTable,
    Body(join): Body<Join>,
) -> Reply<Table> {
    let who = at.user.id.clone();
    let attempt = || rates.attempt(who.as_str(), client);
    Ok(Json(at.tables.join(&at.id, at.user, join, attempt).await?))
}

/// Lets the caller watch a table that has a password.
#[utoipa::path(post, path = "/api/tables/{id}/watch", tag = "tables", params(("id" = String, Path)), request_body = Option<Join>, responses((status = OK, body = Table)))]
async fn watch(
    rates: Use<Rates>,
    Client(client): Client,
    at: AtTable,
    Body(join): Body<Join>,
) -> Reply<Table> {
    let who = at.user.id.clone();
    let attempt = || rates.attempt(who.as_str(), client);
    let let_in = at.tables.watch(&at.id, at.user, join.password, attempt);
    Ok(Json(let_in.await?))
}

/// Gives up the caller's seat.
#[utoipa::path(post, path = "/api/tables/{id}/leave", tag = "tables", params(("id" = String, Path)), responses((status = OK, body = Table)))]
async fn leave(at: AtTable) -> Reply<Table> {
    at.ask(Request::Leave).await
}

/// Says whether the caller is ready. The last one to be ready starts the round.
#[utoipa::path(post, path = "/api/tables/{id}/ready", tag = "tables", params(("id" = String, Path)), request_body = Option<Ready>, responses((status = OK, body = Table)))]
async fn ready(Client(client): Client, at: AtTable, Body(ready): Body<Ready>) -> Reply<Table> {
    at.ask(Request::Ready(ready, Some(client))).await
}

/// Puts a bot in every empty seat, or in the one named. For the owner.
#[utoipa::path(post, path = "/api/tables/{id}/bots", tag = "tables", params(("id" = String, Path)), request_body = Option<AddBots>, responses((status = OK, body = Table)))]
async fn add_bots(at: AtTable, Body(bots): Body<AddBots>) -> Reply<Table> {
    at.ask(Request::AddBots(bots)).await
}

/// Takes a player or a bot out of a seat. For the owner, while no round is in play.
#[utoipa::path(post, path = "/api/tables/{id}/remove", tag = "tables", params(("id" = String, Path)), request_body = Remove, responses((status = OK, body = Table)))]
async fn remove(at: AtTable, Body(remove): Body<Remove>) -> Reply<Table> {
    at.ask(Request::Remove(remove.seat)).await
}

/// Has two seats change places, while no round is in play. Only the owner may move other people.
#[utoipa::path(post, path = "/api/tables/{id}/swap", tag = "tables", params(("id" = String, Path)), request_body = Swap, responses((status = OK, body = Table)))]
async fn swap(at: AtTable, Body(swap): Body<Swap>) -> Reply<Table> {
    at.ask(Request::Swap(swap)).await
}

/// Lets everybody who was removed take a seat again. For the owner.
#[utoipa::path(post, path = "/api/tables/{id}/readmit", tag = "tables", params(("id" = String, Path)), responses((status = OK, body = Table)))]
async fn readmit(at: AtTable) -> Reply<Table> {
    at.ask(Request::Readmit).await
}

/// Stops or starts the clocks, the bots and all play.
#[utoipa::path(post, path = "/api/tables/{id}/pause", tag = "tables", params(("id" = String, Path)), request_body = Switch, responses((status = OK, body = Table)))]
async fn pause(at: AtTable, Body(switch): Body<Switch>) -> Reply<Table> {
    at.ask(Request::Pause(switch.on)).await
}

/// Has a bot play the caller's seat, or stop.
#[utoipa::path(post, path = "/api/tables/{id}/autoplay", tag = "tables", params(("id" = String, Path)), request_body = Switch, responses((status = OK, body = Table)))]
async fn autoplay(at: AtTable, Body(switch): Body<Switch>) -> Reply<Table> {
    at.ask(Request::Autoplay(switch.on)).await
}

/// Holds the open claim window, in everybody's sight, or lets it go on.
#[utoipa::path(post, path = "/api/tables/{id}/wait", tag = "tables", params(("id" = String, Path)), request_body = Option<Wait>, responses((status = OK, body = Table)))]
async fn wait(
    rates: Use<Rates>,
    Client(client): Client,
    at: AtTable,
    Body(wait): Body<Wait>,
) -> Reply<Table> {
    rates.action(&at.user.id, client)?;
    at.ask(Request::Wait(wait)).await
}

/// Has claim windows at this table wait whenever the caller has a claim, or stop.
#[utoipa::path(post, path = "/api/tables/{id}/always-wait", tag = "tables", params(("id" = String, Path)), request_body = Switch, responses((status = OK, body = Table)))]
async fn always_wait(at: AtTable, Body(switch): Body<Switch>) -> Reply<Table> {
    at.ask(Request::AlwaysWait(switch.on)).await
}

/// Returns a finished table to waiting, with the scores at zero.
#[utoipa::path(post, path = "/api/tables/{id}/rematch", tag = "tables", params(("id" = String, Path)), responses((status = OK, body = Table)))]
async fn rematch(at: AtTable) -> Reply<Table> {
    at.ask(Request::Rematch).await
}

/// Changes the game, and keeps the people. For the owner, while no round is in play.
#[utoipa::path(post, path = "/api/tables/{id}/rule", tag = "tables", params(("id" = String, Path)), request_body = NextRule, responses((status = OK, body = Table)))]
async fn change_rule(at: AtTable, Body(next): Body<NextRule>) -> Reply<Table> {
    Ok(Json(
        at.tables
            .change_rule(&at.id, at.user, &next.rule_id)
            .await?,
    ))
}

/// Gives the caller's seat to somebody who is watching a room's table, while no round is in play.
#[utoipa::path(post, path = "/api/tables/{id}/give-seat", tag = "tables", params(("id" = String, Path)), request_body = Whom, responses((status = OK, body = Table)))]
async fn give_seat(at: AtTable, Body(whom): Body<Whom>) -> Reply<Table> {
    Ok(Json(
        at.tables.give_seat(&at.id, at.user, &whom.user_id).await?,
    ))
}

/// Puts the caller in the queue for a loser's seat at a room's table, or takes them out.
#[utoipa::path(post, path = "/api/tables/{id}/queue", tag = "tables", params(("id" = String, Path)), request_body = Switch, responses((status = OK, body = Table)))]
async fn queue(at: AtTable, Body(switch): Body<Switch>) -> Reply<Table> {
    at.ask(Request::Queue(switch.on)).await
}

/// Says a line to everyone who follows the table, or its room.
#[utoipa::path(post, path = "/api/tables/{id}/chat", tag = "tables", params(("id" = String, Path)), request_body = Say, responses((status = OK, body = ChatLine)))]
async fn chat(
    rates: Use<Rates>,
    accounts: Use<Accounts>,
    rooms: Use<Rooms>,
    at: AtTable,
    Body(say): Body<Say>,
) -> Reply<ChatLine> {
    rates.chat.spend(&at.user.id)?;
    accounts.check_unmuted(&at.user.id).await?;
    let line = at.tables.say(&at.id, at.user, say).await?;
    // The table has heard it, so its speaker must not be told to say it again. A failure is logged.
    let _ = rooms.overhear(&line).await;
    Ok(Json(line))
}
