//! A room: a standing group of people, with one link, its tables and its chat.

use std::collections::BTreeMap;

use paizhuo_engine::Json;
use serde::{Deserialize, Serialize};

use super::{Claim, RoomId, Table, TableId, UserId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Room {
    pub id: RoomId,
    pub name: String,
    /// It ends the room's link, `/r/{id}/{code}`.
    pub code: String,
    pub time_zone: String,
    /// The date of the present evening, which lasts until 5:00 the next day.
    pub tonight: String,
    /// In the order in which they joined.
    pub members: Vec<Member>,
    /// Those in use or changed in the last 12 hours, oldest first.
    pub tables: Vec<Table>,
    /// By rule: what its next table gets.
    pub house_rules: BTreeMap<String, Json>,
    pub claims: Vec<Claim>,
    /// It rises whenever the score sheet changes.
    pub sheet_version: u64,
}

impl Room {
    pub fn member(&self, user: &UserId) -> Option<&Member> {
        self.members.iter().find(|it| it.user_id == *user)
    }

    pub fn is_keeper(&self, user: &UserId) -> bool {
        self.member(user).is_some_and(|it| it.keeper)
    }

    /// A keeper may, and so may whoever could at a table where the claimed person sits.
    pub fn may_confirm(&self, user: &UserId, claim: &Claim) -> bool {
        let is_party = [&claim.claimant, &claim.user_id].contains(&user);
        let at_a_table = || self.tables.iter().any(|it| it.may_confirm(user, claim));
        !is_party && (self.is_keeper(user) || at_a_table())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Member {
    pub user_id: UserId,
    pub nickname: String,
    pub face: u8,
    pub keeper: bool,
    /// Whether they have a page of the site open.
    pub online: bool,
}

/// The body of `POST /api/rooms`, and of `PATCH /api/rooms/{id}`, where what is left out stays.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct RoomSettings {
    /// Required for a new room.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Such as `Asia/Shanghai`. A new room has the server's unless it is given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_zone: Option<String>,
}

/// The body of `POST /api/rooms/join` and `POST /api/rooms/door`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct RoomCode {
    /// The whole link does too.
    pub code: String,
}

/// What somebody who has a room's link sees before they join.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct RoomDoor {
    pub id: RoomId,
    pub name: String,
    pub members: Vec<Member>,
}

/// The body of `PATCH /api/rooms/{id}/members/{userId}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Role {
    pub keeper: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct RoomLine {
    /// Counted from 1.
    pub id: u64,
    /// For a line that was said at a table, it is that line's `id`.
    pub at: u64,
    pub kind: LineKind,
    pub user_id: UserId,
    pub nickname: String,
    /// Empty unless it was `said`.
    pub text: String,
    /// Who was nudged, or was confirmed to be themselves.
    pub about: Option<UserId>,
    /// Where it was said.
    pub table_id: Option<TableId>,
}

/// What the line's user did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum LineKind {
    Said,
    Called,
    Nudged,
    Confirmed,
    TookBack,
}

/// A message on a room's channel. Both parts stay text until a page that shows rooms reads them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomNews {
    /// The [`Room`].
    pub room: Json,
    /// Each [`RoomLine`] that this socket has not had, oldest first.
    pub chat: Json,
}
