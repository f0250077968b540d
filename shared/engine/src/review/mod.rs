//! The review of a finished round, and the reasons that hints give.
//!
//! A game that has them implements [`Coach`]. That is no part of [`crate::Rules`], so only a build
//! that names a game's [`Coaching`] holds its code.

mod coach;
mod walk;

use serde::{Deserialize, Serialize};

pub use coach::{Coach, Coaching, Remarks, Weighed};

use crate::{Action, Localised};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    pub action: Action,
    /// Short, as a player says it.
    pub words: Localised,
    /// What the seat can expect of the round, in hundredths of a point.
    pub points: i32,
}

/// One decision at which the seat had a real choice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judged {
    /// How many of the record's actions came before it.
    pub index: u32,
    /// In percent: that the seat comes out of the round ahead, after its choice.
    pub chance: u8,
    pub played: Choice,
    /// A choice that is better beyond noise, and by enough to matter.
    pub better: Option<Choice>,
    /// The natural alternative, if it is as clearly worse. Never set together with `better`.
    pub worse: Option<Choice>,
    /// What sets `played` apart from `better` or `worse`. "This" in it is `played`.
    pub reason: Option<Localised>,
}

/// A part of a review.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reviewed {
    pub moves: Vec<Judged>,
    /// The index from which the next part goes on.
    pub next: Option<u32>,
    /// How many actions the record has.
    pub actions: u32,
}

/// A hint.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advice {
    pub action: Action,
    pub reason: Option<Localised>,
}
