//! The routes of `paizhuo dev`. `backend/src/cli/dev/wire.rs` has the other end of these types.

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Action, Actor, Digest, Level, Outcome, Seat, SeatRange, Step, Teams};
use paizhuo_shared::protocol::{ApiError, RoundHeader};
use serde::{Deserialize, Serialize};

use super::http::Call;

/// All that the workbench shows.
#[derive(Clone, PartialEq, Deserialize)]
pub(crate) struct Snapshot {
    /// It rises with each change.
    pub(crate) version: u64,
    pub(crate) file: String,
    pub(crate) fault: Option<Fault>,
    /// `None` until the file has loaded once.
    pub(crate) game: Option<Game>,
    pub(crate) terms: Terms,
    pub(crate) moves: Vec<Move>,
    /// How many of the moves the position has behind it.
    pub(crate) cursor: usize,
    pub(crate) misfit: Option<Misfit>,
    pub(crate) position: Option<Position>,
    pub(crate) printed: Vec<Printed>,
}

#[derive(Clone, PartialEq, Deserialize)]
pub(crate) struct Fault {
    pub(crate) line: Option<u32>,
    pub(crate) message: String,
    /// That line and its neighbours, each with its number.
    pub(crate) excerpt: Vec<(u32, String)>,
}

#[derive(Clone, PartialEq, Deserialize)]
pub(crate) struct Game {
    pub(crate) seats: SeatRange,
    pub(crate) levels: Vec<Level>,
    pub(crate) house_rules: Option<Json>,
    pub(crate) config_json: Json,
    /// Its rules page.
    pub(crate) page: Json,
}

#[derive(Clone, PartialEq, Deserialize)]
pub(crate) struct Terms {
    pub(crate) seed: u32,
    pub(crate) seats: u8,
    pub(crate) house_rules: Json,
}

#[derive(Clone, PartialEq, Deserialize)]
pub(crate) struct Move {
    pub(crate) seat: Seat,
    pub(crate) action: Action,
    pub(crate) by: Actor,
    pub(crate) action_id: Option<String>,
}

/// The first move that the code does not allow.
#[derive(Clone, PartialEq, Deserialize)]
pub(crate) struct Misfit {
    pub(crate) index: usize,
    pub(crate) error: ApiError,
}

#[derive(Clone, PartialEq, Deserialize)]
pub(crate) struct Position {
    pub(crate) round: RoundHeader,
    pub(crate) hash: Digest,
    /// That of the position one move earlier.
    pub(crate) previous: Option<Digest>,
    pub(crate) step: Step,
    pub(crate) state: Json,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) teams: Teams,
    pub(crate) viewers: Vec<Viewer>,
}

#[derive(Clone, PartialEq, Deserialize)]
pub(crate) struct Viewer {
    pub(crate) seat: Option<Seat>,
    pub(crate) view: Json,
    /// Those of the last move.
    pub(crate) events: Vec<Json>,
    pub(crate) legal: Vec<Action>,
}

#[derive(Clone, PartialEq, Deserialize)]
pub(crate) struct Printed {
    /// The number of the move, which is 0 for the deal.
    pub(crate) during: usize,
    pub(crate) line: Option<u32>,
    pub(crate) message: String,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Command {
    Act {
        seat: Seat,
        action: Action,
        action_id: Option<String>,
    },
    Bot {
        seat: Seat,
        level: Level,
    },
    Go(usize),
    Seed(u32),
    Seats(u8),
    HouseRules(Json),
    NextRound,
}

impl Snapshot {
    pub(crate) fn viewer(&self, seat: Option<Seat>) -> Option<&Viewer> {
        let mut viewers = self.position.as_ref()?.viewers.iter();
        viewers.find(|viewer| viewer.seat == seat)
    }
}

/// Waits some seconds for a later snapshot than this one.
pub(crate) async fn after(version: u64) -> Result<Option<Snapshot>, ApiError> {
    let call = Call::get(&format!("workbench?after={version}"));
    call.anonymous().await
}

pub(crate) async fn send(command: &Command) -> Result<Snapshot, ApiError> {
    Call::post("workbench").with(command).anonymous().await
}

pub(crate) async fn hint(seat: Seat) -> Result<Option<Action>, ApiError> {
    Call::post("workbench/hint").with(&seat).anonymous().await
}
