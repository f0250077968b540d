//! A table's round as one viewer sees it, and the rounds that have been played.

use paizhuo_engine::{
    Absentee, Action, Actor, Digest, Entry, Json, Outcome, RuleRevision, Seat, Step,
};
use serde::{Deserialize, Serialize};

use super::{RoundId, RuleId, TableId, TableStatus};

/// All that a seat or a spectator knows. Between rounds it shows the last one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct State {
    pub table_id: TableId,
    pub status: TableStatus,
    pub round_id: Option<RoundId>,
    /// 0 before the first round.
    pub round_number: u32,
    pub step: Step,
    /// `null` for a spectator.
    pub seat: Option<Seat>,
    pub view: Option<Json>,
    /// Empty exactly when this seat owes no answer.
    pub legal: Vec<Action>,
    /// What this seat may do without owing it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub asides: Vec<Action>,
    /// When the open step times out. `null` without clocks and in a pause.
    pub deadline: Option<u64>,
    /// How many milliseconds the open step's clock started with.
    pub time_limit: Option<u32>,
    /// Set while a claim window that keeps a beat is open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub window: Option<Window>,
    /// Set while a clock runs on a step that may draw on a time bank.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bank: Option<TimeBank>,
    /// Whether this seat has asked that windows wait for its claims. Nobody else is told.
    #[serde(default)]
    pub always_wait: bool,
    pub outcome: Option<Outcome>,
}

/// What everybody knows of an open claim window. It closes once the beat has ended, the seat on
/// turn has answered and no seat holds it, or else at the deadline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Window {
    pub beat_ends: u64,
    /// The seats that have said "wait".
    pub held_by: Vec<Seat>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct TimeBank {
    /// Milliseconds by seat, as they were before a draw that is under way.
    pub left: Vec<u32>,
    /// The seat whose turn is running on its bank. The deadline is when that will be empty.
    pub drawing: Option<Seat>,
}

/// The body of `wait`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Wait {
    /// True when left out. False lets the window go on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on: Option<bool>,
    /// The window's step, so that a late request cannot hold the next one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub step: Option<Step>,
}

/// What a client needs to fold a round's events.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct RoundHeader {
    pub id: RoundId,
    pub number: u32,
    pub seats: u8,
    /// As pinned, with the table's house rules in it and without any source.
    pub rule: RuleRevision,
    pub logic_version: u32,
    pub commitment: Digest,
}

/// The body of `POST /api/game/action`, and the socket's `action`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct ActionRequest {
    pub table_id: TableId,
    pub action_type: String,
    #[serde(default = "Json::empty_object")]
    pub action_data: Json,
    /// Up to 64 bytes. An action with a known id succeeds and is not applied again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub action_id: Option<String>,
    /// The step that the action answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub step: Option<Step>,
}

impl ActionRequest {
    pub fn action(&self) -> Action {
        Action {
            action_type: self.action_type.clone(),
            action_data: self.action_data.clone(),
        }
    }
}

/// An item of `GET /api/tables/{id}/rounds`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct RoundSummary {
    pub id: RoundId,
    pub round_number: u32,
    pub finished: bool,
    pub outcome: Option<Outcome>,
}

/// An item of `GET /api/users/me/rounds`: a finished round in which the caller had a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct PlayedRound {
    pub id: RoundId,
    pub table_id: TableId,
    pub rule_id: RuleId,
    pub seat: Seat,
    /// Nicknames by seat, empty for a bot.
    pub players: Vec<String>,
    pub outcome: Outcome,
    /// Those who did not play all of it. What a bot won for one who left is no win of theirs.
    pub absent: Vec<Absentee>,
    pub round_number: u32,
    /// The `round_number` at which its sitting began, if that is known.
    pub sitting: Option<u32>,
    /// Whether its sitting had rounds still to play.
    pub goes_on: bool,
    pub ended: u64,
}

/// An item of `GET /api/game/moves/{id}`: an action, as far as one viewer has been told of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct SeenMove {
    pub events: Vec<Json>,
    /// Set if it was the viewer's seat that acted.
    pub by: Option<Actor>,
}

impl SeenMove {
    /// `None` if the viewer was told nothing.
    pub fn of(entry: &Entry, viewer: Option<Seat>) -> Option<Self> {
        let events: Vec<_> = entry.events_for(viewer).cloned().collect();
        let by = (viewer.is_some() && entry.seat == viewer).then_some(entry.by);
        (!events.is_empty()).then_some(Self { events, by })
    }
}

/// How far a player's client has got with preparing a round. It is passed on, and never stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub table_id: TableId,
    /// The server fills it in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    pub percent: u8,
}

impl Progress {
    pub const DONE: u8 = 100;
}
