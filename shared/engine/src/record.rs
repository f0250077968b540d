//! The log of a round, and the hash chain that runs through it.

use serde::{Deserialize, Serialize};

use super::{Action, Addressed, Digest, Outcome, Seat, Secret, Step};
use crate::Json;

/// The `format` of the records that this build writes.
pub const RECORD_FORMAT: u32 = 1;

/// One immutable revision of a rule: what a round pins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct RuleRevision {
    pub id: String,
    pub revision: u32,
    pub name: String,
    pub game: String,
    pub config_json: Json,
    /// The JavaScript of a game that is a logic file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

/// A round's inputs, apart from chance.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Setup {
    pub seats: u8,
    /// By seat. A `null` or missing one is the game's default.
    pub loadouts: Vec<Json>,
    /// What the table's last round handed on, or `null`.
    pub carry: Json,
}

impl Setup {
    /// A table's first round, with default loadouts.
    pub fn first(seats: u8) -> Self {
        Self {
            seats,
            loadouts: Vec::new(),
            carry: Json::null(),
        }
    }
}

/// Everything that is fixed before a round's deal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opening {
    pub rule: RuleRevision,
    pub logic_version: u32,
    pub setup: Setup,
    pub secret: Secret,
    /// By seat. It is empty for a seat that gave none.
    pub entropy: Vec<String>,
}

impl Opening {
    /// The first link of the chain.
    pub fn hash(&self) -> Digest {
        #[derive(Serialize)]
        struct Link<'a> {
            format: u32,
            rule: &'a RuleRevision,
            logic_version: u32,
            setup: &'a Setup,
            commitment: Digest,
            entropy: &'a [String],
        }
        let link = Link {
            format: RECORD_FORMAT,
            rule: &self.rule,
            logic_version: self.logic_version,
            setup: &self.setup,
            commitment: self.secret.commitment(),
            entropy: &self.entropy,
        };
        Digest::of(&[Json::canonical(&link).as_str().as_bytes()])
    }

    pub(super) fn seed(&self) -> Digest {
        self.secret.seed(&self.entropy)
    }
}

/// Who chose an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Actor {
    /// Whoever holds the seat.
    Player,
    /// One of the table's bots, in its own seat or standing in.
    Bot,
    /// The seat's time ran out.
    Timeout,
    /// Whoever runs the round. Such an action has no seat.
    Table,
}

/// One row of the log. Its JSON fields are in canonical form when a [`super::Round`] made it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Entry {
    pub sequence_number: u32,
    pub seat: Option<Seat>,
    pub by: Actor,
    pub action_type: String,
    pub action_data: Json,
    pub action_id: Option<String>,
    /// Each is `{event, to}`, where `to` is `"all"`, `"spectators"` or a list of seats.
    #[cfg_attr(feature = "schema", schema(value_type = Vec<Object>))]
    pub events: Vec<Addressed<Json>>,
    /// The round's open step after this action.
    pub next_step: Step,
    /// Set in a round's last entry.
    pub outcome: Option<Outcome>,
    pub hash: Digest,
}

impl Entry {
    pub fn action(&self) -> Action {
        Action {
            action_type: self.action_type.clone(),
            action_data: self.action_data.clone(),
        }
    }

    /// The events that a seat, or with `None` a spectator, is sent.
    pub fn events_for(&self, viewer: Option<Seat>) -> impl Iterator<Item = &Json> {
        self.events
            .iter()
            .filter(move |event| event.to.includes(viewer))
            .map(|addressed| &addressed.event)
    }

    /// What `hash` must be: the digest of the link before and this entry without its hash, in
    /// canonical form. `action_data` and the events must be in that form already.
    pub fn link(&self, previous: Digest) -> Digest {
        // The fields stand in the order of their names, which spares sorting them for every action.
        #[derive(Serialize)]
        struct Link<'a> {
            action_data: &'a Json,
            action_id: &'a Option<String>,
            action_type: &'a str,
            by: Actor,
            events: &'a [Addressed<Json>],
            next_step: Step,
            outcome: Option<Json>,
            seat: Option<Seat>,
            sequence_number: u32,
        }
        let link = Link {
            action_data: &self.action_data,
            action_id: &self.action_id,
            action_type: &self.action_type,
            by: self.by,
            events: &self.events,
            next_step: self.next_step,
            outcome: self.outcome.as_ref().map(Json::canonical),
            seat: self.seat,
            sequence_number: self.sequence_number,
        };
        Digest::of(&[&previous.0, &crate::json::written(&link)])
    }
}

/// A person who was dealt in, and did not play the whole round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Absentee {
    pub seat: Seat,
    pub cause: Lapse,
}

/// Where several are true, the last one stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Lapse {
    /// A bot made some of their moves. Those have the actor `bot`.
    BotPlayed,
    /// They were offline for too long, and so lost.
    Forfeited,
    /// They gave up their seat before the end.
    Left,
}

impl Lapse {
    pub fn of(absent: &[Absentee], seat: Seat) -> Option<Self> {
        Some(absent.iter().find(|it| it.seat == seat)?.cause)
    }
}

/// A finished round: all that `paizhuo verify` and the replay page need.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Record {
    pub format: u32,
    pub rule: RuleRevision,
    pub logic_version: u32,
    pub setup: Setup,
    pub commitment: Digest,
    pub secret: Secret,
    pub entropy: Vec<String>,
    pub actions: Vec<Entry>,
    pub outcome: Outcome,
    /// Nicknames by seat, empty for a bot. They are for show, and no hash covers them.
    #[serde(default)]
    pub players: Vec<String>,
    /// This too is for show.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub absent: Vec<Absentee>,
}

impl Record {
    /// `None` unless the last of `actions` ends the round.
    pub fn new(opening: Opening, actions: Vec<Entry>, players: Vec<String>) -> Option<Self> {
        Some(Self {
            format: RECORD_FORMAT,
            rule: opening.rule,
            logic_version: opening.logic_version,
            setup: opening.setup,
            commitment: opening.secret.commitment(),
            secret: opening.secret,
            entropy: opening.entropy,
            outcome: actions.last()?.outcome.clone()?,
            actions,
            players,
            absent: Vec::new(),
        })
    }

    pub fn opening(&self) -> Opening {
        Opening {
            rule: self.rule.clone(),
            logic_version: self.logic_version,
            setup: self.setup.clone(),
            secret: self.secret,
            entropy: self.entropy.clone(),
        }
    }
}
