//! Runs a round of any game. Nothing here names one.
//!
//! A game implements [`Game`] over its own types. [`Rules`] and [`Round`] are the same thing with
//! the types erased, which is all that the server and the worker see.
//!
//! The feature `testing` adds the conformance suite, which every game runs, and helpers for a game's own tests.

mod absent;
mod action;
mod built_in;
mod config;
#[cfg(any(test, feature = "testing"))]
pub mod conformance;
mod decision;
mod erased;
mod event;
mod fairness;
mod game;
mod gear;
mod house_rules;
mod json;
mod narrowing;
mod outcome;
mod pacing;
mod play;
mod record;
pub mod review;
mod rng;
mod round;
mod rule_file;
mod rules;
#[cfg(feature = "schema")]
mod schemas;
pub mod script;
mod seat;
mod self_play;
mod simulation;
mod teams;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
mod text;
pub mod typed;
mod verify;
mod view;
mod whole_numbers;

pub use action::{ActError, Action, Refusal};
pub use built_in::{BuiltInRule, FixedDeal};
pub use config::{Checked, ConfigError, between, read_config, require, within};
pub use decision::{Decision, State};
pub use erased::{erase, load};
pub use event::{Addressed, Audience};
pub use fairness::{Digest, Secret};
pub use game::{Data, Game, Level, Nothing, Rejection};
pub use gear::{Gear, GearKind};
pub use house_rules::HouseRulesError;
pub use json::{Json, read_json, without_position};
pub use outcome::{Ending, Outcome};
pub use pacing::{Pace, Pacing, Reserve, StepKind, Timer};
pub use play::{Events, Play};
pub use record::{
    Absentee, Actor, Entry, Lapse, Opening, RECORD_FORMAT, Record, RuleRevision, Setup,
};
pub use review::{Advice, Choice, Judged, Reviewed};
pub use rng::Rng;
pub use round::Round;
pub use rule_file::{RuleFile, RuleFileError};
pub use rules::{Machine, Playout, Rules, Viewer};
#[cfg(feature = "schema")]
pub use schemas::{Schemas, labels};
pub use seat::{MAX_SEATS, Seat, SeatRange, Step};
pub use simulation::{Simulation, SimulationError, Summary, Tally};
pub use teams::{Standing, Teams};
pub use text::{Localised, brief};
pub use verify::{RecordFault, Witness};
pub use view::{SeatView, View};
pub use whole_numbers::with_range;
