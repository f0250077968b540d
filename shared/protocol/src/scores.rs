//! A room's score sheet. Dates are those of evenings, as `2026-01-31`.

use serde::{Deserialize, Serialize};

use super::{RoundId, RuleId, UserId};

/// One person's figures over a span.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct ScoreLine {
    /// For a user who has been deleted, an id that names only their line.
    pub user_id: UserId,
    pub nickname: String,
    pub face: Option<u8>,
    pub rounds: u64,
    pub wins: u64,
    pub points: i64,
    pub games: Vec<GameScore>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct GameScore {
    /// Empty for entered rounds of a game that the site does not have.
    pub rule_id: RuleId,
    pub rounds: u64,
    pub wins: u64,
    pub points: i64,
}

/// The answer to `GET /api/rooms/{id}/sheet`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct ScoreSheet {
    /// The most points first.
    pub lines: Vec<ScoreLine>,
    /// The points of all bots together.
    pub bots: i64,
    pub chart: Chart,
    /// `null` unless all the points add up to 0.
    pub payments: Option<Vec<Payment>>,
    /// The last 20 rounds that a keeper entered, struck or put back.
    pub corrections: Vec<RoomRound>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Chart {
    /// Years, months or dates, or within one evening the time at which each round ended.
    pub steps: Vec<String>,
    /// For each of the sheet's lines, its points before the first step and after each.
    pub running: Vec<Vec<i64>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Payment {
    /// `null` for the bots, here and in `to`.
    pub from: Option<UserId>,
    pub to: Option<UserId>,
    pub points: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct RoomRound {
    pub id: RoundId,
    pub rule_id: RuleId,
    pub date: String,
    pub ended: u64,
    pub scores: Vec<RoundScore>,
    /// Whether the server has its record.
    pub has_record: bool,
    /// The nickname of the keeper who entered it, if it was played with real cards.
    pub entered_by: Option<String>,
    /// It counts for nothing.
    pub struck: bool,
    /// That of the keeper who last struck it or put it back.
    pub marked_by: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct RoundScore {
    /// `null` for the bots.
    pub user_id: Option<UserId>,
    pub nickname: String,
    pub points: i64,
    pub won: bool,
}

/// The body of `POST /api/rooms/{id}/rounds`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct EnteredRound {
    #[serde(default)]
    pub rule_id: Option<RuleId>,
    /// Tonight's unless given.
    #[serde(default)]
    pub date: Option<String>,
    /// Whoever has more than 0 has won.
    pub scores: Vec<EnteredScore>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct EnteredScore {
    pub user_id: UserId,
    pub points: i32,
}
