//! Routes for playing a round, reading finished ones, and opening the socket.

use axum::Json;
use axum::extract::Request;
use axum::http::HeaderMap;
use axum::response::Response;
use axum::routing::get;
use paizhuo_shared::engine::Record;
use paizhuo_shared::protocol::{
    ActionRequest, GateKey, List, RatingChange, RoundId, RoundSummary, SeenMove, Sheet, State,
};
use tungstenite::handshake::server::create_response_with_body;

use super::extract::{Auth, Body, Client, Id, Paging};
use super::routes::routes;
use super::tables::AtTable;
use super::{Failure, Reply, Routes, Use};
use crate::base::address::Address;
use crate::base::errors::bad_request;
use crate::base::rates::Rates;
use crate::services::cluster::Cluster;
use crate::services::tables::Tables;
use crate::store::Page;
use crate::transport::socket::{self, Sockets};

const SOCKET: &str = "/api/socket";

pub(super) fn routes() -> Routes {
    routes![state, moves, act, rounds, record, ratings, sheet, gate_key].route(SOCKET, get(upgrade))
}

/// Gives all that the caller knows of a table's round.
#[utoipa::path(get, path = "/api/game/state/{id}", tag = "play", params(("id" = String, Path, description = "The table's id")), responses((status = OK, body = State)))]
async fn state(at: AtTable) -> Reply<State> {
    Ok(Json(at.tables.state(&at.id, at.user.id).await?))
}

/// Gives the events of a table's newest round that the caller may see, action by action.
#[utoipa::path(get, path = "/api/game/moves/{id}", tag = "play", params(("id" = String, Path, description = "The table's id")), responses((status = OK, body = Vec<SeenMove>)))]
async fn moves(at: AtTable) -> Reply<Vec<SeenMove>> {
    Ok(Json(at.tables.moves(&at.id, &at.user.id).await?))
}

/// Gives the totals of the sitting that a finished round was part of.
#[utoipa::path(get, path = "/api/rounds/{id}/sheet", tag = "play", security((), ("token" = [])), params(("id" = String, Path)), responses((status = OK, body = Sheet)))]
async fn sheet(tables: Use<Tables>, auth: Option<Auth>, Id(id): Id<RoundId>) -> Reply<Sheet> {
    let user = auth.map(|Auth(caller)| caller.user.id);
    Ok(Json(tables.sheet(&id, user.as_ref()).await?))
}

/// Takes an action, and answers once it is stored.
#[utoipa::path(post, path = "/api/game/action", tag = "play", request_body = ActionRequest, responses((status = OK, body = State)))]
async fn act(
    rates: Use<Rates>,
    tables: Use<Tables>,
    Client(client): Client,
    Auth(caller): Auth,
    Body(request): Body<ActionRequest>,
) -> Reply<State> {
    rates.action(&caller.user.id, client)?;
    Ok(Json(tables.act(caller.user.id, request).await?))
}

/// Lists a table's rounds, oldest first.
#[utoipa::path(get, path = "/api/tables/{id}/rounds", tag = "play", params(("id" = String, Path), Paging), responses((status = OK, body = List<RoundSummary>)))]
async fn rounds(at: AtTable, page: Page) -> Reply<List<RoundSummary>> {
    Ok(Json(at.tables.rounds(&at.id, &at.user.id, page).await?))
}

/// Gives a finished round's record. It needs a token only if the table has a password.
#[utoipa::path(get, path = "/api/rounds/{id}/record", tag = "play", security((), ("token" = [])), params(("id" = String, Path)), responses((status = OK, body = Record)))]
async fn record(tables: Use<Tables>, auth: Option<Auth>, Id(id): Id<RoundId>) -> Reply<Record> {
    let user = auth.map(|Auth(caller)| caller.user.id);
    Ok(Json(tables.record(&id, user.as_ref()).await?))
}

/// Lists what a finished round did to its players' ratings: nothing, unless it was rated.
#[utoipa::path(get, path = "/api/rounds/{id}/ratings", tag = "play", security((), ("token" = [])), params(("id" = String, Path), Paging), responses((status = OK, body = List<RatingChange>)))]
async fn ratings(
    tables: Use<Tables>,
    auth: Option<Auth>,
    Id(id): Id<RoundId>,
    page: Page,
) -> Reply<List<RatingChange>> {
    let user = auth.map(|Auth(caller)| caller.user.id);
    let changes = tables.rating_changes(&id, user.as_ref()).await?;
    Ok(Json(page.of(changes)))
}

/// Says where to open the socket, and gives a key for its `hello`.
#[utoipa::path(post, path = "/api/gate/key", tag = "play", responses((status = OK, body = GateKey)))]
async fn gate_key(
    cluster: Option<Use<Cluster>>,
    address: Use<Address>,
    sockets: Use<Sockets>,
    Auth(caller): Auth,
    headers: HeaderMap,
) -> Reply<GateKey> {
    let root = match &cluster {
        Some(cluster) => cluster.lightest(1).1,
        None => address.root(&headers),
    };
    let url = root.replacen("http", "ws", 1) + SOCKET;
    Ok(Json(GateKey {
        url,
        key: sockets.gate.issue(caller.token).await?,
        guessed: cluster.is_none() && address.public_url().is_none(),
    }))
}

async fn upgrade(
    rates: Use<Rates>,
    sockets: Use<Sockets>,
    Client(client): Client,
    mut request: Request,
) -> Result<Response, Failure> {
    let response = create_response_with_body(&request, axum::body::Body::empty);
    let response = response.map_err(|error| bad_request("headers", error))?;
    let place = rates.sockets.enter(client)?;
    tokio::spawn(socket::serve(
        sockets.0,
        hyper::upgrade::on(&mut request),
        place,
    ));
    Ok(response)
}
