//! What progression sends over HTTP and the socket.

use paizhuo_engine::Json;
use paizhuo_progression::{Calendar, Change, Denial, Economy, Operation, Profile, Reward, Terms};
use serde::{Deserialize, Serialize};

use super::{ApiError, ErrorCode, RuleId, UserId};

/// In one [`SyncRequest`], of which at most one is an offline round.
pub const MOST_OPERATIONS: usize = 32;
/// The largest record of an offline round.
pub const MOST_RECORD_BYTES: usize = 900 << 10;

/// The answer to `GET /api/economy`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Edition {
    /// Changes whenever anything here but the calendar does.
    pub id: String,
    /// `None` while progression is off.
    pub terms: Option<Terms>,
    /// A path under the site's root.
    pub sponsor_picture: Option<String>,
    pub calendar: Calendar,
}

/// The body of `POST /api/profile/sync`, and the socket's `sync`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct SyncRequest {
    /// Whose operations they are. The request is refused if the caller is someone else.
    pub user_id: Option<UserId>,
    /// The newest version that the sender has been answered with.
    pub since: u64,
    /// They are applied in this order.
    pub operations: Vec<Identified>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Identified {
    /// 1 to 64 bytes. A known one gets its first result again, and applies nothing.
    pub id: String,
    pub operation: Operation,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Synced {
    pub user_id: UserId,
    /// As in the request. If the profile is older, the server has been restored from a backup.
    pub since: u64,
    pub results: Vec<Settled>,
    pub profile: Profile,
    /// The values that were saved after `since`.
    pub saved: Vec<SavedValue>,
    /// The id of the present [`Edition`].
    pub edition: String,
    pub calendar: Calendar,
}

/// The last word on one operation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Settled {
    pub id: String,
    /// `None` if it was applied.
    pub error: Option<ApiError>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct SavedValue {
    pub key: String,
    pub value: Json,
    pub at: u64,
}

/// The body of `POST /api/profile/redeem`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Redeem {
    pub code: String,
}

/// One change to one balance.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct LedgerRow {
    /// Of the profile that the change made.
    pub version: u64,
    /// `gold`, or the gear whose shards they are.
    pub currency: String,
    pub amount: i64,
    pub cause: String,
    pub at: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Leaderboards {
    pub rule_id: RuleId,
    pub rating: Leaderboard,
    /// Points against people. Like `bots`, it is `None` while progression is off.
    pub people: Option<Leaderboard>,
    pub bots: Option<Leaderboard>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Leaderboard {
    pub top: Vec<Ranked>,
    /// The caller, if they are on the board.
    pub me: Option<Ranked>,
    /// How many are on it.
    pub total: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Ranked {
    /// From 1. Equal scores share one.
    pub rank: u32,
    pub user_id: UserId,
    pub nickname: String,
    pub score: i64,
    pub rounds: u32,
}

/// The body of `POST /api/admin/codes`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct NewCode {
    /// The server makes one up unless it is given.
    pub code: Option<String>,
    pub reward: Reward,
    /// How many users may redeem it.
    pub most_uses: u32,
    /// Give either this or `days`.
    pub expires_at: Option<u64>,
    /// How long it lasts from now, by the server's clock.
    pub days: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Code {
    pub id: String,
    pub code: String,
    pub reward: Reward,
    pub uses: u32,
    pub most_uses: u32,
    pub expires_at: u64,
    /// Whether it has run out of time, or has been withdrawn.
    pub expired: bool,
}

/// The body of `POST /api/admin/grants`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Grant {
    /// A grant with a known id is not made again.
    pub id: Option<String>,
    /// A username or a user's id.
    pub user: String,
    pub reward: Reward,
    /// Why, for the audit log.
    pub note: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Granted {
    pub user_id: UserId,
    pub nickname: String,
    /// Empty if the grant had been made before.
    pub change: Change,
}

/// The answer to `GET` and `PUT /api/admin/economy`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct EconomySheet {
    /// Whether progression is on.
    pub on: bool,
    pub time_zone: String,
    pub terms: Terms,
    /// What a new server has.
    pub standard: Economy,
    /// The JSON Schema of an economy.
    pub schema: Json,
    pub sponsor_picture: Option<String>,
}

/// The body of `PUT /api/admin/economy/picture`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct SponsorPicture {
    /// A PNG, JPEG, GIF or WebP file in hex. `None` removes the picture.
    pub hex: Option<String>,
}

impl From<Denial> for ApiError {
    fn from(denial: Denial) -> Self {
        let reason = match denial {
            Denial::ProgressionOff => "progression_off",
            Denial::DayOver => "day_over",
            Denial::AlreadyDone => "already_done",
            Denial::NotReached => "not_reached",
            Denial::NotOffered => "not_offered",
            Denial::NotEnoughGold => "not_enough_gold",
            Denial::NotEnoughShards => "not_enough_shards",
            Denial::Unverified => "record_invalid",
            Denial::Breach(_) => "write_refused",
        };
        Self::new(ErrorCode::IllegalAction, denial.to_string()).because(reason)
    }
}
