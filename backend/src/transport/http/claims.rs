//! Routes for "that's me". A table that is in a room passes each on to the room.

use axum::Json;
use paizhuo_shared::protocol::{ClaimAnswer, Room, Table, Whom};
use paizhuo_shared::table::Request;

use super::extract::Body;
use super::rooms::InRoom;
use super::routes::routes;
use super::tables::AtTable;
use super::{Reply, Routes, Use, to_the_end};
use crate::base::errors::{Answer, no_such_table};
use crate::base::rates::Rates;
use crate::services::rooms::Rooms;

pub(super) fn routes() -> Routes {
    routes![
        claim_place,
        answer_place_claim,
        take_place_back,
        claim_seat,
        answer_seat_claim,
        take_seat_back
    ]
}

/// Asks for the seats and the line of a member who is offline.
#[utoipa::path(post, path = "/api/rooms/{id}/claim", tag = "rooms", params(("id" = String, Path)), request_body = Whom, responses((status = OK, body = Room)))]
async fn claim_place(rates: Use<Rates>, at: InRoom, Body(whom): Body<Whom>) -> Reply<Room> {
    rates.chat.spend(&at.user.id)?;
    Ok(Json(
        at.rooms.claim(&at.id, &at.user.id, whom.user_id).await?,
    ))
}

/// Confirms a claim in a room, or turns it down.
#[utoipa::path(post, path = "/api/rooms/{id}/answer-claim", tag = "rooms", params(("id" = String, Path)), request_body = ClaimAnswer, responses((status = OK, body = Room)))]
async fn answer_place_claim(at: InRoom, Body(answer): Body<ClaimAnswer>) -> Reply<Room> {
    Ok(Json(
        to_the_end(async move { at.rooms.answer_claim(&at.id, &at.user.id, answer).await }).await?,
    ))
}

/// Takes back the place in a room that was claimed from the caller.
#[utoipa::path(post, path = "/api/rooms/{id}/take-back", tag = "rooms", params(("id" = String, Path)), responses((status = OK, body = Room)))]
async fn take_place_back(at: InRoom) -> Reply<Room> {
    Ok(Json(
        to_the_end(async move { at.rooms.take_back(&at.id, &at.user).await }).await?,
    ))
}

/// Asks for the seat of somebody who is offline, at a private table.
#[utoipa::path(post, path = "/api/tables/{id}/claim", tag = "tables", params(("id" = String, Path)), request_body = Whom, responses((status = OK, body = Table)))]
async fn claim_seat(
    rates: Use<Rates>,
    rooms: Use<Rooms>,
    at: AtTable,
    Body(whom): Body<Whom>,
) -> Reply<Table> {
    rates.chat.spend(&at.user.id)?;
    Ok(Json(
        pass_on(rooms, at, Request::Claim(whom.user_id)).await?,
    ))
}

/// Confirms a claim to a seat, or turns it down.
#[utoipa::path(post, path = "/api/tables/{id}/answer-claim", tag = "tables", params(("id" = String, Path)), request_body = ClaimAnswer, responses((status = OK, body = Table)))]
async fn answer_seat_claim(
    rooms: Use<Rooms>,
    at: AtTable,
    Body(answer): Body<ClaimAnswer>,
) -> Reply<Table> {
    Ok(Json(
        to_the_end(pass_on(rooms, at, Request::AnswerClaim(answer))).await?,
    ))
}

/// Takes back the seat that was claimed from the caller.
#[utoipa::path(post, path = "/api/tables/{id}/take-back", tag = "tables", params(("id" = String, Path)), responses((status = OK, body = Table)))]
async fn take_seat_back(rooms: Use<Rooms>, at: AtTable) -> Reply<Table> {
    Ok(Json(
        to_the_end(pass_on(rooms, at, Request::TakeBack)).await?,
    ))
}

async fn pass_on(
    rooms: Use<Rooms>,
    AtTable { tables, id, user }: AtTable,
    request: Request,
) -> Answer<Table> {
    let Some(room) = tables.room_of(&id).await? else {
        return tables.request(&id, user, request).await;
    };
    let done = match request {
        Request::Claim(whose) => rooms.claim(&room, &user.id, whose).await,
        Request::AnswerClaim(answer) => rooms.answer_claim(&room, &user.id, answer).await,
        _ => rooms.take_back(&room, &user).await,
    };
    match done {
        Ok(_) => tables.look_as(&id, Some(&user.id)).await,
        Err(error) if error.reason.as_deref() == Some("no_such_room") => Err(no_such_table()),
        Err(error) => Err(error),
    }
}
