//! Tables, and what people ask of them outside a round.

use paizhuo_engine::{Digest, Json, Level, Pace, Seat, SeatRange, Teams};
use serde::{Deserialize, Serialize};

use super::{Claim, Locked, Matched, RoomId, RuleId, Sheet, TableId, UserId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum TableStatus {
    Waiting,
    /// Between rounds too.
    Playing,
    Finished,
}

/// What a table does about a player who has lost their connection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Absence {
    /// After a grace period, a bot plays the seat until they return.
    #[default]
    StandIn,
    Wait,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Table {
    pub id: TableId,
    /// Empty if the owner gave none.
    pub name: String,
    pub rule_id: RuleId,
    pub owner: UserId,
    pub status: TableStatus,
    pub is_private: bool,
    pub has_password: bool,
    /// The digest of the secret for the round in play, or else for the next one.
    pub commitment: Digest,
    /// The filled seats, in order.
    pub players: Vec<Player>,
    pub seats: SeatRange,
    /// How many rounds the table plays, or 0 for no limit.
    pub rounds: u32,
    /// How many of them have ended. A rematch counts from 0 again.
    pub rounds_played: u32,
    /// `null` keeps the rule's clocks, and 0 switches them off.
    pub turn_seconds: Option<u32>,
    pub pace: Pace,
    pub absence: Absence,
    /// Keys that replace those of the rule's `config_json.house_rules` at this table.
    pub house_rules: Option<Json>,
    /// The seat that paused the table.
    pub paused_by: Option<Seat>,
    /// People who will each take a bot's seat at the next deal.
    pub newcomers: Vec<Newcomer>,
    /// Set if quick match made the table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub matched: Option<Matched>,
    /// Set if a site's server opened it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub locked: Option<Locked>,
    /// Set until the next deal, if the last round is void because it could not be taken up again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub voided: Option<Voided>,
    /// Set if the rule has partnerships.
    #[serde(default, skip_serializing_if = "Teams::is_empty")]
    pub teams: Teams,
    /// Set from the first deal, if the rule plays several rounds for one result.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub r#match: Option<Match>,
    /// This sitting's totals. After a rematch they stay until the next deal.
    #[serde(default, skip_serializing_if = "Sheet::is_empty")]
    pub sheet: Sheet,
    /// Whether the owner has removed somebody, who may not take a seat again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_removed: bool,
    /// The room whose members alone know of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room_id: Option<RoomId>,
    /// In a room: the members who follow it and have no seat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub watchers: Vec<UserId>,
    /// Whether each round's loser gives their seat to the first watcher in `queue`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rotates: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub queue: Vec<UserId>,
    /// Those at a room's table are the room's, and are not listed here.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub claims: Vec<Claim>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Match {
    /// For each team, and then for each seat that is in none.
    pub scores: Vec<i64>,
    /// `null` until it ends, and empty in a draw.
    pub winners: Option<Vec<Seat>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Voided {
    /// The game has changed, and cannot read what was played.
    Upgrade,
    /// What was stored of the round is damaged.
    Damage,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Player {
    pub seat: Seat,
    /// `null` for one of the table's own bots.
    pub user_id: Option<UserId>,
    pub nickname: String,
    /// The user's portrait.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub face: Option<u8>,
    /// Whether a program holds the seat: one of the table's own, or a user who says so.
    pub bot: bool,
    /// Set for one of the table's own bots.
    pub level: Option<Level>,
    pub ready: bool,
    pub online: bool,
    /// The running total of whoever holds the seat.
    pub score: i64,
    /// The player has asked a bot to play for them.
    pub autoplay: bool,
    /// A bot plays for them because they are absent.
    pub stand_in: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Newcomer {
    /// The seat that they will take.
    pub seat: Seat,
    pub user_id: UserId,
    pub nickname: String,
}

/// The body of `POST /api/collections/tables/records`, and of `PATCH …/{id}`, where a field that
/// is left out stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct TableSettings {
    /// Required for a new table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule_id: Option<RuleId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub is_private: Option<bool>,
    /// An empty one means none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub password: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rounds: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turn_seconds: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pace: Option<Pace>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub absence: Option<Absence>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub house_rules: Option<Json>,
    /// For a new table, which is then private and has no password.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room_id: Option<RoomId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rotates: Option<bool>,
}

/// The body of `rule`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct NextRule {
    pub rule_id: RuleId,
}

/// The body of `join`, and of `watch`, which reads only the password.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Join {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub password: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    /// Labels the caller as a program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Ready {
    /// Toggles when left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ready: Option<bool>,
    /// Up to 64 bytes that go into the seed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entropy: Option<String>,
    /// The commitment that the sender saw before choosing `entropy`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commitment: Option<Digest>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub loadout: Option<Json>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct AddBots {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    /// Every empty seat when left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
}

/// The body of `remove`: the owner takes somebody out of a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Remove {
    pub seat: Seat,
}

/// The body of `swap`: whoever has one seat, if anybody, changes places with whoever has the other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Swap {
    pub seat: Seat,
    pub with: Seat,
}

/// The body of `pause`, `autoplay`, `always-wait`, `queue` and `strike`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Switch {
    pub on: bool,
}

/// The body of `chat`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Say {
    pub text: String,
    /// The seat that it is meant for. Everybody sees it all the same.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<Seat>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct ChatLine {
    pub table_id: TableId,
    /// Rises with each line at a table.
    pub id: u64,
    pub user_id: UserId,
    pub nickname: String,
    /// `null` for a spectator.
    pub seat: Option<Seat>,
    /// A quick phrase or an emote is its key between colons, such as `:well_played:`.
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<Seat>,
}
