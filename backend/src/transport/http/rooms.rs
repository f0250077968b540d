//! Routes for rooms, their members and their chat.

use std::sync::Arc;

use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use paizhuo_shared::protocol::{
    Called, List, Role, Room, RoomCode, RoomDoor, RoomId, RoomLine, RoomSettings, Say, User,
    UserId, Whom,
};

use super::extract::{Auth, Body, Client, Id, Ids, Paging};
use super::routes::routes;
use super::users::Done;
use super::{Failure, Reply, Routes, Use, Wired, to_the_end};
use crate::base::rates::Rates;
use crate::services::accounts::{Accounts, Caller};
use crate::services::rooms::Rooms;
use crate::store::Page;

pub(super) fn routes() -> Routes {
    routes![
        found_room,
        list_rooms,
        room_door,
        join_room,
        get_room,
        change_room,
        replace_code,
        set_role,
        remove_member,
        room_chat,
        say_in_room,
        call_everyone,
        nudge
    ]
}

/// A signed-in caller, and the room that the path names. The service checks that they belong.
pub(super) struct InRoom {
    pub(super) rooms: Arc<Rooms>,
    pub(super) id: RoomId,
    pub(super) user: User,
}

impl FromRequestParts<Wired> for InRoom {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, wiring: &Wired) -> Result<Self, Failure> {
        let Auth(Caller { user, .. }) = Auth::from_request_parts(parts, wiring).await?;
        let Id(id) = Id::from_request_parts(parts, wiring).await?;
        let rooms = wiring.rooms.clone();
        Ok(Self { rooms, id, user })
    }
}

/// Makes a room, with the caller as its keeper.
#[utoipa::path(post, path = "/api/rooms", tag = "rooms", request_body = RoomSettings, responses((status = OK, body = Room)))]
async fn found_room(
    rates: Use<Rates>,
    rooms: Use<Rooms>,
    Client(client): Client,
    Auth(caller): Auth,
    Body(asked): Body<RoomSettings>,
) -> Reply<Room> {
    rates.new_table(&caller.user.id, client)?;
    Ok(Json(rooms.found(&caller.user.id, asked).await?))
}

/// Lists the caller's rooms, in the order in which they joined them.
#[utoipa::path(get, path = "/api/rooms", tag = "rooms", params(Paging), responses((status = OK, body = List<Room>)))]
async fn list_rooms(rooms: Use<Rooms>, Auth(caller): Auth, page: Page) -> Reply<List<Room>> {
    Ok(Json(rooms.of_user(&caller.user.id, page).await?))
}

/// Gives the name and the members of the room that a code is for, without joining it.
#[utoipa::path(post, path = "/api/rooms/door", tag = "rooms", security((), ("token" = [])), request_body = RoomCode, responses((status = OK, body = RoomDoor)))]
async fn room_door(
    rooms: Use<Rooms>,
    auth: Option<Auth>,
    Body(link): Body<RoomCode>,
) -> Reply<RoomDoor> {
    let user = auth.map(|Auth(caller)| caller.user.id);
    Ok(Json(rooms.door(&link.code, user.as_ref()).await?))
}

/// Joins the room that a code is for. Joining again changes nothing.
#[utoipa::path(post, path = "/api/rooms/join", tag = "rooms", request_body = RoomCode, responses((status = OK, body = Room)))]
async fn join_room(
    rooms: Use<Rooms>,
    Auth(caller): Auth,
    Body(link): Body<RoomCode>,
) -> Reply<Room> {
    Ok(Json(rooms.join(&link.code, &caller.user.id).await?))
}

/// Gives a room.
#[utoipa::path(get, path = "/api/rooms/{id}", tag = "rooms", params(("id" = String, Path)), responses((status = OK, body = Room)))]
async fn get_room(at: InRoom) -> Reply<Room> {
    Ok(Json(at.rooms.look(&at.id, &at.user.id).await?))
}

/// Changes a room's name or time zone. For a keeper.
#[utoipa::path(patch, path = "/api/rooms/{id}", tag = "rooms", params(("id" = String, Path)), request_body = Option<RoomSettings>, responses((status = OK, body = Room)))]
async fn change_room(at: InRoom, Body(asked): Body<RoomSettings>) -> Reply<Room> {
    Ok(Json(at.rooms.change(&at.id, &at.user.id, asked).await?))
}

/// Replaces a room's code, so that its old link lets nobody in. For a keeper.
#[utoipa::path(post, path = "/api/rooms/{id}/code", tag = "rooms", params(("id" = String, Path)), responses((status = OK, body = Room)))]
async fn replace_code(at: InRoom) -> Reply<Room> {
    Ok(Json(at.rooms.replace_code(&at.id, &at.user.id).await?))
}

/// Makes a member a keeper, or no longer one. For a keeper.
#[utoipa::path(patch, path = "/api/rooms/{id}/members/{userId}", tag = "rooms", params(("id" = String, Path), ("userId" = String, Path)), request_body = Role, responses((status = OK, body = Room)))]
async fn set_role(
    rooms: Use<Rooms>,
    Auth(caller): Auth,
    Ids(id, user): Ids<RoomId, UserId>,
    Body(role): Body<Role>,
) -> Reply<Room> {
    Ok(Json(
        rooms
            .set_role(&id, &caller.user.id, &user, role.keeper)
            .await?,
    ))
}

/// Has the caller leave a room, or a keeper remove a member. Their rounds stay on the sheet.
#[utoipa::path(delete, path = "/api/rooms/{id}/members/{userId}", tag = "rooms", params(("id" = String, Path), ("userId" = String, Path)), responses((status = OK, body = Done)))]
async fn remove_member(
    rooms: Use<Rooms>,
    Auth(caller): Auth,
    Ids(id, user): Ids<RoomId, UserId>,
) -> Reply<Done> {
    to_the_end(async move { rooms.remove(&id, &caller.user.id, &user).await }).await?;
    Ok(Json(Done {}))
}

/// Gives a room's last 200 lines, oldest first.
#[utoipa::path(get, path = "/api/rooms/{id}/chat", tag = "rooms", params(("id" = String, Path)), responses((status = OK, body = Vec<RoomLine>)))]
async fn room_chat(at: InRoom) -> Reply<Vec<RoomLine>> {
    Ok(Json(at.rooms.chat(&at.id, &at.user.id).await?))
}

/// Says a line to a room.
#[utoipa::path(post, path = "/api/rooms/{id}/chat", tag = "rooms", params(("id" = String, Path)), request_body = Say, responses((status = OK, body = RoomLine)))]
async fn say_in_room(
    rates: Use<Rates>,
    accounts: Use<Accounts>,
    at: InRoom,
    Body(say): Body<Say>,
) -> Reply<RoomLine> {
    rates.chat.spend(&at.user.id)?;
    accounts.check_unmuted(&at.user.id).await?;
    Ok(Json(at.rooms.say(&at.id, at.user, &say.text).await?))
}

/// Calls every member to play.
#[utoipa::path(post, path = "/api/rooms/{id}/call", tag = "rooms", params(("id" = String, Path)), responses((status = OK, body = Called)))]
async fn call_everyone(accounts: Use<Accounts>, at: InRoom) -> Reply<Called> {
    accounts.check_unmuted(&at.user.id).await?;
    Ok(Json(at.rooms.call(&at.id, &at.user, None).await?))
}

/// Calls one member.
#[utoipa::path(post, path = "/api/rooms/{id}/nudge", tag = "rooms", params(("id" = String, Path)), request_body = Whom, responses((status = OK, body = Called)))]
async fn nudge(
    rates: Use<Rates>,
    accounts: Use<Accounts>,
    at: InRoom,
    Body(whom): Body<Whom>,
) -> Reply<Called> {
    rates.chat.spend(&at.user.id)?;
    accounts.check_unmuted(&at.user.id).await?;
    Ok(Json(
        at.rooms.call(&at.id, &at.user, Some(&whom.user_id)).await?,
    ))
}
