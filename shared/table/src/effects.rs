//! What a table asks of its driver, in order: store the rows, and then do the rest.

use std::sync::Arc;

use paizhuo_engine::{Absentee, ActError, Entry, Json, Outcome, Seat};
use paizhuo_progression::Played;
use paizhuo_protocol::refusals::Answer;
use paizhuo_protocol::{ApiError, RoomId, RoundId, UserId};

pub use crate::audience::Message;
use crate::audience::SocketId;
use crate::bots::Question;
use crate::host::Moment;
use crate::live_round::StoredRound;

pub struct Effects {
    /// If they cannot be stored, drop all the rest and give the table [`crate::Input::Lost`].
    pub rows: Rows,
    pub messages: Vec<Message>,
    /// The sockets that follow the table no longer, once they have had their messages.
    pub dismissed: Vec<SocketId>,
    /// Those who get back their place in quick match's queue, with when they had joined it.
    pub requeued: Vec<(UserId, u64)>,
    /// For a bot or a time-out. There is no other until its thought has come, or the table is stale.
    pub question: Option<Question>,
    /// When the table wants [`crate::Input::Tick`], in place of any earlier wish.
    pub wake: Moment,
    pub answer: Answer<()>,
    pub incidents: Vec<Incident>,
}

/// All of them are stored, or none.
#[derive(Default)]
pub struct Rows {
    /// Whether [`crate::Table::document`] is to be stored.
    pub document: bool,
    /// Whether each has a seat now, or `None` for one who is a member no longer.
    pub members: Vec<(UserId, Option<bool>)>,
    pub started: Vec<Arc<StoredRound>>,
    /// The round in play, if one of its seats has gone to the same person under another id.
    pub recast: Option<Arc<StoredRound>>,
    pub actions: Vec<NewAction>,
    pub ended: Vec<RoundEnd>,
    /// Only a cache of the round's state.
    pub snapshot: Option<(RoundId, Json)>,
}

impl Rows {
    /// Every other row comes with one of these.
    pub fn is_empty(&self) -> bool {
        !self.document && self.actions.is_empty()
    }
}

pub struct NewAction {
    pub round: RoundId,
    /// Set if the entry has an `action_id`.
    pub user: Option<UserId>,
    pub entry: Entry,
}

pub struct RoundEnd {
    pub round: Arc<StoredRound>,
    pub outcome: Outcome,
    pub absent: Vec<Absentee>,
    /// The number of its sitting's first round.
    pub sitting: Option<u32>,
    /// Whether the sitting has rounds still to play.
    pub goes_on: bool,
    /// Empty unless ratings are to move.
    pub rated: Vec<Side>,
    /// The site that opened the table, whose ladder `rated` is then for.
    pub site: Option<String>,
    pub earners: Vec<(UserId, Played)>,
    /// The room on whose score sheet it goes, unless it is void.
    pub room: Option<(RoomId, Vec<Tally>)>,
}

/// What a round adds to one line of a score sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    /// `None` for a bot.
    pub user: Option<UserId>,
    pub points: i64,
    pub won: bool,
}

/// A team, or a seat that plays for itself, in a rated result.
#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    pub players: Vec<(Seat, UserId)>,
    /// Only the order of the scores counts, and equal ones tie.
    pub score: i64,
}

/// For the host's log and metrics.
#[derive(Debug)]
pub enum Incident {
    /// The game has failed, and its round is void.
    Void(Option<RoundId>, ActError),
    /// The game could not be run just now, and the table waits.
    Unavailable(ActError),
    /// A limit was met. This is the refusal's `reason`.
    Limit(&'static str),
}

/// Why an input was not carried through.
pub(crate) enum Stop {
    /// It has changed nothing.
    Refused(ApiError),
    /// The game went wrong, and what is in memory cannot be trusted.
    Failed(ActError),
}

pub(crate) type Done<T = ()> = Result<T, Stop>;

impl From<ApiError> for Stop {
    fn from(refusal: ApiError) -> Self {
        Self::Refused(refusal)
    }
}

impl From<ActError> for Stop {
    fn from(error: ActError) -> Self {
        match error {
            ActError::Fault(_) | ActError::Unavailable(_) => Self::Failed(error),
            refusal => Self::Refused(refusal.into()),
        }
    }
}
