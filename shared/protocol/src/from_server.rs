//! What the server sends on the socket. The worker and a replay speak to the page in the same terms.

use paizhuo_engine::{Action, Json, Outcome, Step, read_json};
use serde::{Deserialize, Serialize};

use super::{
    ApiError, Channel, ChatLine, Envelope, ErrorCode, Progress, Queued, RoomNews, RoundHeader,
    Seated, State, Synced, Table, TableId, TimeBank, User, Window,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromServer {
    Welcome(Welcome),
    VersionMismatch(VersionMismatch),
    /// The answer to `subscribe`. It comes again whenever the viewer's seat changes.
    State(Box<FullState>),
    Update(Box<Update>),
    Ack(Ack),
    Error(SocketError),
    Kicked(Kicked),
    Chat(ChatLine),
    Progress(Progress),
    Lobby(LobbyChange),
    /// The answer to `subscribe`, and again whenever the room changes.
    Room(RoomNews),
    Queued(Queued),
    Seated(Seated),
    /// This socket no longer holds a place in a queue.
    Unqueued,
    /// The answer to `sync`.
    Synced(Box<Synced>),
    SyncFailed(ApiError),
    /// Sync again. Only a socket that has synced gets it.
    ProfileChanged,
    Pong(Pong),
    /// The server is about to stop. Connect again.
    Restarting,
}

impl FromServer {
    /// `None` for a type of message from a later release.
    pub fn parse(text: &str) -> Result<Option<Self>, serde_json::Error> {
        if let known @ Some(_) = Self::parse_at_table(text)? {
            return Ok(known);
        }
        Ok(Some(match read_json::<Envelope>(text)?.kind.as_str() {
            "lobby" => Self::Lobby(read_json(text)?),
            "room" => Self::Room(read_json(text)?),
            "queued" => Self::Queued(read_json(text)?),
            "seated" => Self::Seated(read_json(text)?),
            "unqueued" => Self::Unqueued,
            _ => return Self::parse_of_profile(text),
        }))
    }

    /// The same for only those that follow a `sync`.
    pub fn parse_of_profile(text: &str) -> Result<Option<Self>, serde_json::Error> {
        Ok(Some(match read_json::<Envelope>(text)?.kind.as_str() {
            "synced" => Self::Synced(read_json(text)?),
            "sync_failed" => Self::SyncFailed(read_json(text)?),
            "profile_changed" => Self::ProfileChanged,
            _ => return Ok(None),
        }))
    }

    /// The same for only those that any socket gets, and those of a table. A page's first download
    /// has no reader for the others.
    pub fn parse_at_table(text: &str) -> Result<Option<Self>, serde_json::Error> {
        Ok(Some(match read_json::<Envelope>(text)?.kind.as_str() {
            "welcome" => Self::Welcome(read_json(text)?),
            "version_mismatch" => Self::VersionMismatch(read_json(text)?),
            "state" => Self::State(Box::new(FullState {
                state: read_json(text)?,
                context: read_json(text)?,
            })),
            "update" => Self::Update(read_json(text)?),
            "ack" => Self::Ack(read_json(text)?),
            "error" => Self::Error(read_json(text)?),
            "kicked" => Self::Kicked(read_json(text)?),
            "chat" => Self::Chat(read_json(text)?),
            "progress" => Self::Progress(read_json(text)?),
            "pong" => Self::Pong(read_json(text)?),
            "restarting" => Self::Restarting,
            _ => return Ok(None),
        }))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    pub user: User,
    /// Names the page that this server serves.
    pub build: String,
    pub now: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VersionMismatch {
    /// The one that the server speaks.
    pub protocol: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FullState {
    #[serde(flatten)]
    pub state: State,
    #[serde(flatten)]
    pub context: StateContext,
}

/// What the socket's `state` has beyond HTTP's, so that a page needs no other request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StateContext {
    pub table: Table,
    pub round: Option<RoundHeader>,
    /// The latest lines, oldest first.
    pub chat: Vec<ChatLine>,
}

/// A change that this viewer may see.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Update {
    pub table_id: TableId,
    /// The step that is open now.
    pub step: Step,
    pub events: Vec<Json>,
    /// As in the state. Left out when there is none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deadline: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_limit: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub window: Option<Window>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bank: Option<TimeBank>,
    /// Set for a seat whose claim the beat has just answered.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub missed: bool,
    /// Set when a round begins: fold `events` into a blank view.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<RoundHeader>,
    /// Set when the round ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// Set when the table has changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table: Option<Table>,
    /// Set for the sender of the action that caused this update, who gets the update before the `ack`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub action_id: Option<String>,
    /// Set for a subscription with `views`, and `null` there before the first round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub view: Option<Json>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub legal: Option<Vec<Action>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub asides: Vec<Action>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ack {
    pub action_id: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SocketError {
    /// Set when an action was refused.
    pub action_id: Option<String>,
    /// Set when a subscription was refused, or has been ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub channel: Option<Channel>,
    pub code: ErrorCode,
    pub message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl From<ApiError> for SocketError {
    fn from(
        ApiError {
            code,
            message,
            reason,
        }: ApiError,
    ) -> Self {
        Self {
            action_id: None,
            channel: None,
            code,
            message,
            reason,
        }
    }
}

impl From<SocketError> for ApiError {
    fn from(
        SocketError {
            code,
            message,
            reason,
            ..
        }: SocketError,
    ) -> Self {
        Self {
            code,
            message,
            reason,
        }
    }
}

/// Another socket of the same user has taken the seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kicked {
    pub table_id: TableId,
}

/// News of the lobby. The first one answers `subscribe`, and the list itself comes over HTTP.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LobbyChange {
    /// Users with a live socket.
    pub online: u32,
    /// Public tables that are new or have changed.
    pub tables: Vec<Table>,
    /// Tables that have closed or become private.
    pub gone: Vec<TableId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pong {
    pub now: u64,
}
