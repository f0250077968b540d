//! What a client sends on the socket.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{ActionRequest, Progress, QueueRequest, RoomId, SyncRequest, TableId};

/// Read one by its [`Envelope`]: serde cannot hold raw JSON inside a tagged enum.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromClient {
    Hello(Hello),
    Subscribe(Subscription),
    Unsubscribe(Subscription),
    Action(ActionRequest),
    Progress(Progress),
    Queue(QueueRequest),
    Unqueue,
    Sync(SyncRequest),
    Ping,
}

/// The field that says what a socket message is.
#[derive(Clone, Debug, Deserialize)]
pub struct Envelope {
    #[serde(rename = "type")]
    pub kind: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    pub protocol: u32,
    #[serde(default)]
    pub key: String,
    /// The [`crate::compact::VERSION`] that the client reads. With any other it gets JSON alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub compact: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subscription {
    pub channel: Channel,
    /// Asks for `view` and `legal` in each update, for a client that does not fold events.
    #[serde(default)]
    pub views: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Channel {
    /// `lobby`
    Lobby,
    /// `tables:{id}:actions`
    Table(TableId),
    /// `rooms:{id}`
    Room(RoomId),
}

impl Channel {
    const LONGEST_ID: usize = 128;
}

impl fmt::Display for Channel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lobby => f.write_str("lobby"),
            Self::Table(id) => write!(f, "tables:{id}:actions"),
            Self::Room(id) => write!(f, "rooms:{id}"),
        }
    }
}

impl FromStr for Channel {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        if name == "lobby" {
            return Ok(Self::Lobby);
        }
        let table = name
            .strip_prefix("tables:")
            .and_then(|rest| rest.strip_suffix(":actions"));
        // A refusal names its channel, and must not repeat a long one.
        match (table, name.strip_prefix("rooms:")) {
            (Some(id), _) if id.len() <= Self::LONGEST_ID => Ok(Self::Table(id.into())),
            (_, Some(id)) if id.len() <= Self::LONGEST_ID => Ok(Self::Room(id.into())),
            _ => Err("expected \"lobby\", \"tables:{id}:actions\" or \"rooms:{id}\""),
        }
    }
}

impl From<Channel> for String {
    fn from(channel: Channel) -> Self {
        channel.to_string()
    }
}

impl TryFrom<String> for Channel {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        name.parse()
    }
}
