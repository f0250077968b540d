//! What is asked of a logic file and what it answers, in a form that can cross to another process.

use std::sync::Arc;
use std::time::Duration;

use paizhuo_engine::{Digest, Json};
use serde::{Deserialize, Serialize};

/// For one call, and again for all that observe its result.
pub const TIME_LIMIT: Duration = Duration::from_secs(1);

/// Seeds a call's `random`.
pub(crate) type Key = [u8; 32];

#[derive(Clone, Serialize, Deserialize)]
pub struct Request {
    pub script: Digest,
    /// It may be left out until a reply says that it is needed.
    pub source: Option<Arc<str>>,
    /// Each call is made again on the module as the first left it, and must give the same result.
    pub doubting: bool,
    pub(crate) call: Call,
    /// The call returns a state of a round with this many seats. The results of `outcome`,
    /// `claimWindow` and a spectator's `view` follow it, and then each seat's `legal` and `view`.
    pub(crate) observe: Option<u8>,
}

impl Request {
    /// Whether it is a bot's, which may well use its time.
    pub fn is_thought(&self) -> bool {
        matches!(self.call.name(), "bot" | SEARCH)
    }
}

/// What errors call the tree search.
pub(crate) const SEARCH: &str = "the search";

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Call {
    /// Gives `[meta, {NAME: [LINE, PARAMETERS]}]`, with an entry for each exported function.
    Describe,
    /// `random` is added to the inputs.
    Setup { inputs: Json, key: Key },
    Function {
        name: String,
        arguments: Vec<Argument>,
    },
    /// Gives the index of the action that `search/choose.js` chooses.
    Search { question: Json, key: Key },
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Argument {
    Data(Json),
    Random(Key),
}

impl Argument {
    pub(crate) fn of(value: &impl Serialize) -> Self {
        Self::Data(Json::of(value))
    }
}

impl Call {
    pub(crate) fn function(name: &str, arguments: impl Into<Vec<Argument>>) -> Self {
        Self::Function {
            name: name.to_owned(),
            arguments: arguments.into(),
        }
    }

    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Describe => "meta",
            Self::Setup { .. } => "setup",
            Self::Function { name, .. } => name,
            Self::Search { .. } => SEARCH,
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Reply {
    /// Nothing was run, for want of the source.
    pub needs_source: bool,
    /// Each function that returned, with its result.
    pub results: Vec<(String, Json)>,
    pub printed: Vec<Remark>,
    /// The function that was called last, or none if the module did not load.
    pub function: Option<String>,
    pub failure: Option<Remark>,
    /// What the [`Clock`](crate::Clock) says now.
    pub clock: Duration,
}

/// A line that a script printed, or what went wrong in it.
#[derive(Serialize, Deserialize)]
pub struct Remark {
    pub line: Option<u32>,
    pub message: String,
}

impl Remark {
    pub fn new(message: impl ToString) -> Self {
        Self {
            line: None,
            message: message.to_string(),
        }
    }

    /// In QuickJS's words, or in those of its bindings.
    pub fn is_about_memory(&self) -> bool {
        ["out of memory", "Allocation failed"]
            .iter()
            .any(|words| self.message.contains(words))
    }

    /// Whether it ran out of something that another machine may have had more of.
    pub fn is_about_limits(&self) -> bool {
        let exhausted = self.message.contains("call stack size");
        exhausted || self.is_about_memory() || self.message == Self::overrun(None).message
    }

    pub fn overrun(line: Option<u32>) -> Self {
        let message = format!("ran for more than {TIME_LIMIT:?} and was stopped");
        Self { line, message }
    }
}
