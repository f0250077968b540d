//! What the workbench and its page tell each other. `frontend/src/platform/api/workbench.rs` is the other end.

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Action, Actor, Digest, Level, Outcome, Seat, SeatRange, Step, Teams};
use paizhuo_shared::protocol::{ApiError, RoundHeader, RulesPage, ScriptNote};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Command {
    /// A move takes the place of those that have been rewound.
    Act {
        seat: Seat,
        action: Action,
        action_id: Option<String>,
    },
    Bot {
        seat: Seat,
        level: Level,
    },
    /// To the position after this many moves.
    Go(usize),
    Seed(u32),
    Seats(u8),
    HouseRules(Json),
    /// With the next seed, and the `carry` of the round that has ended.
    NextRound,
}

#[derive(Serialize)]
pub(super) struct Snapshot<'a> {
    /// It rises with each change, and from one run of the command to the next.
    pub(super) version: u64,
    pub(super) file: &'a str,
    pub(super) fault: Option<&'a Fault>,
    pub(super) game: Option<&'a Game>,
    pub(super) terms: &'a Terms,
    pub(super) moves: &'a [Move],
    /// How many of the moves the position has behind it.
    pub(super) cursor: usize,
    pub(super) misfit: Option<Misfit<'a>>,
    pub(super) position: Option<Position>,
    pub(super) printed: Vec<Printed<'a>>,
}

#[derive(Clone, Serialize)]
pub(super) struct Fault {
    pub(super) line: Option<u32>,
    pub(super) message: String,
    /// That line and its neighbours, each with its number.
    pub(super) excerpt: Vec<(u32, String)>,
}

#[derive(Serialize)]
pub(super) struct Game {
    pub(super) seats: SeatRange,
    pub(super) levels: &'static [Level],
    pub(super) house_rules: Option<Json>,
    /// Without the chosen house rules.
    pub(super) config_json: Json,
    pub(super) page: RulesPage,
}

/// What a round is dealt from.
#[derive(Clone, Serialize)]
pub(super) struct Terms {
    pub(super) seed: u32,
    pub(super) seats: u8,
    pub(super) house_rules: Json,
    pub(super) carry: Json,
}

#[derive(Clone, Serialize)]
pub(super) struct Move {
    pub(super) seat: Seat,
    pub(super) action: Action,
    pub(super) by: Actor,
    pub(super) action_id: Option<String>,
}

/// The first move that the code does not allow.
#[derive(Serialize)]
pub(super) struct Misfit<'a> {
    pub(super) index: usize,
    pub(super) error: &'a ApiError,
}

#[derive(Serialize)]
pub(super) struct Position {
    pub(super) round: RoundHeader,
    pub(super) hash: Digest,
    /// That of the position one move earlier.
    pub(super) previous: Option<Digest>,
    pub(super) step: Step,
    pub(super) state: Json,
    pub(super) outcome: Option<Outcome>,
    pub(super) teams: Teams,
    pub(super) viewers: Vec<Viewer>,
}

#[derive(Serialize)]
pub(super) struct Viewer {
    pub(super) seat: Option<Seat>,
    pub(super) view: Json,
    /// Those of the last move.
    pub(super) events: Vec<Json>,
    pub(super) legal: Vec<Action>,
}

#[derive(Serialize)]
pub(super) struct Printed<'a> {
    /// The number of the move, which is 0 for the deal.
    pub(super) during: usize,
    pub(super) line: Option<u32>,
    pub(super) message: &'a str,
}

impl<'a> Printed<'a> {
    pub(super) fn all(during: usize, notes: &'a [ScriptNote]) -> impl Iterator<Item = Self> {
        notes.iter().map(move |note| Self {
            during,
            line: note.line,
            message: &note.message,
        })
    }
}
