//! Quick match: its queue, the tables that it makes, and ratings.

use paizhuo_engine::Seat;
use serde::{Deserialize, Serialize};

use super::{RuleId, TableId};

/// Asks for a table of this rule. Saying it again keeps the user's place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct QueueRequest {
    pub rule_id: RuleId,
    /// Takes up the offer of bots for the empty seats.
    #[serde(default)]
    pub bots: bool,
    /// A secret that two friends both send, to wait together and be partners.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pair: Option<String>,
}

/// The `reason` with which a third person is refused a pair's code.
pub const PAIR_FULL: &str = "pair_full";

/// How the user's wait stands. It is sent again whenever that changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Queued {
    pub rule_id: RuleId,
    pub since: u64,
    /// The people in this queue, the user included.
    pub waiting: u32,
    /// How many a table needs.
    pub needed: u8,
    pub rating: Rating,
    pub bots_offered: bool,
    pub bots_accepted: bool,
    /// The nickname of the other half of a pair, once they are there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub partner: Option<String>,
}

/// The user has a seat at this table, and should follow it and say `ready`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seated {
    pub table_id: TableId,
}

/// What a table has if quick match made it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Matched {
    /// Every seat is a person's, so a round moves their ratings.
    pub rated: bool,
    /// How long a player may be offline before they forfeit or a bot stands in.
    pub grace_seconds: u32,
    pub forfeit: Option<Forfeit>,
    /// The seats for whose absence the table was dissolved. It is empty otherwise.
    pub missing: Vec<Seat>,
    /// Play has not begun, so leaving dissolves the table and costs nothing.
    #[serde(default)]
    pub preparing: bool,
}

/// A player of a rated duel is offline, and loses unless they are back in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Forfeit {
    pub seat: Seat,
    pub at: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Rating {
    pub value: i32,
    /// It rests on few rounds.
    pub provisional: bool,
}

/// What a rated round did to one seat's rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct RatingChange {
    pub seat: Seat,
    pub before: i32,
    pub after: i32,
}
