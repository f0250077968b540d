//! What `paizhuo dev` and its page tell each other.

use paizhuo_engine::{Action, Actor, Digest, Json, Level, Outcome, Seat, SeatRange, Step, Teams};
use serde::{Deserialize, Serialize};

use super::{ApiError, RoundHeader, ScriptNote};

/// Of a fault's excerpt.
const NEIGHBOURS: u32 = 1;
const LONGEST_LINE: usize = 240;

/// All that the workbench shows.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// It rises with each change, and from one run of the command to the next.
    pub version: u64,
    pub file: String,
    pub fault: Option<Fault>,
    /// A warning for each export that looks misspelt.
    pub slips: Vec<String>,
    /// `None` until the file has loaded once.
    pub game: Option<Game>,
    pub terms: Terms,
    pub moves: Vec<Move>,
    /// How many of the moves the position has behind it.
    pub cursor: usize,
    pub misfit: Option<Misfit>,
    pub position: Option<Position>,
    pub printed: Vec<Printed>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub line: Option<u32>,
    pub message: String,
    /// That line and its neighbours, each with its number.
    pub excerpt: Vec<(u32, String)>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub seats: SeatRange,
    pub levels: Vec<Level>,
    pub house_rules: Option<Json>,
    /// Without the chosen house rules.
    pub config_json: Json,
    /// Its rules page.
    pub page: Json,
}

/// What a round is dealt from.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub seed: u32,
    pub seats: u8,
    pub house_rules: Json,
    pub carry: Json,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub seat: Seat,
    pub action: Action,
    pub by: Actor,
    pub action_id: Option<String>,
}

/// The first move that the code does not allow.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Misfit {
    pub index: usize,
    pub error: ApiError,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub round: RoundHeader,
    pub hash: Digest,
    /// That of the position one move earlier.
    pub previous: Option<Digest>,
    pub step: Step,
    pub state: Json,
    pub outcome: Option<Outcome>,
    pub teams: Teams,
    pub viewers: Vec<Viewer>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Viewer {
    pub seat: Option<Seat>,
    pub view: Json,
    /// Those of the last move.
    pub events: Vec<Json>,
    pub legal: Vec<Action>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Printed {
    /// The number of the move, which is 0 for the deal.
    pub during: usize,
    pub line: Option<u32>,
    pub message: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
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

impl Snapshot {
    pub fn viewer(&self, seat: Option<Seat>) -> Option<&Viewer> {
        let mut viewers = self.position.as_ref()?.viewers.iter();
        viewers.find(|viewer| viewer.seat == seat)
    }
}

impl Fault {
    pub fn at(line: Option<u32>, message: String, source: &str) -> Self {
        let is_near = |number: u32| line.is_some_and(|it| it.abs_diff(number) <= NEIGHBOURS);
        let lines = (1..).zip(source.lines()).filter(|line| is_near(line.0));
        let cut = |(number, line): (u32, &str)| (number, line.chars().take(LONGEST_LINE).collect());
        Self {
            excerpt: lines.map(cut).collect(),
            line,
            message,
        }
    }

    pub fn whole(message: impl ToString) -> Self {
        Self {
            line: None,
            message: message.to_string(),
            excerpt: Vec::new(),
        }
    }
}

impl Printed {
    pub fn all(during: usize, notes: &[ScriptNote]) -> impl Iterator<Item = Self> {
        notes.iter().map(move |note| Self {
            during,
            line: note.line,
            message: note.message.clone(),
        })
    }
}
