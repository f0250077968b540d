//! A table as a pure state machine: seats, readiness, rounds, matches, pauses, clocks and stand-ins.
//!
//! [`Table::handle`] takes the time and an [`Input`], and gives [`Effects`]. Whoever drives it stores
//! their rows, and only then lets out their messages. The server's task, the browser's worker and
//! the simulation in `tests/` are three such loops. Start at `table.rs`.

mod audience;
mod bank;
mod barrier;
mod bots;
mod claims;
mod clock;
mod deal;
mod document;
mod effects;
mod evening;
mod host;
mod input;
mod judging;
mod live_round;
mod locked;
mod members;
mod names;
mod presence;
mod quick_match;
mod recovery;
mod rematch;
mod requests;
mod results;
mod scene;
mod seating;
mod settings;
mod sheet;
mod table;
mod window;

pub use audience::{SocketId, Subscription};
pub use bots::{Question, Thought};
pub use claims::Plea;
pub use document::{Document, Holder, Occupant, Person, Settings, Terms};
pub use effects::{Effects, Incident, Message, NewAction, RoundEnd, Rows, Side, Tally};
pub use host::{Host, Limits, Moment, Now, Playable};
pub use input::{Input, Pass, Request, Stored};
pub use live_round::{LiveRound, Participant, StoredRound, consult};
pub use names::GONE;
pub use recovery::RETRY;
pub use settings::{Change, NewPassword};
pub use sheet::enter_round;
pub use table::Table;
