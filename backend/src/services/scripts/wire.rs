//! What the server and a child say to each other, as one line of JSON each, and a request's limits.

use std::sync::Arc;
use std::time::Duration;

use paizhuo_shared::Json;
use serde::{Deserialize, Serialize};

/// The command that a child is started with.
pub(super) const CHILD_COMMAND: &str = "run-scripts";

/// For all the calls of a request. It is processor time, so a busy machine fails no script.
pub(super) const TIME_LIMIT: Duration = Duration::from_secs(1);

/// Seeds a call's `random`.
pub(super) type Key = [u8; 32];

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub(super) source: Arc<str>,
    pub(super) calls: Vec<Call>,
    /// The calls share one copy of the module, where each would otherwise get a fresh one.
    pub(super) shared_realm: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Call {
    /// Gives `[meta, {NAME: LINE}]`, with a line for each exported function.
    Describe,
    Setup {
        config: Json,
        seats: u8,
        key: Key,
    },
    /// With a key, `random` follows the arguments.
    Function {
        name: String,
        arguments: Vec<Json>,
        key: Option<Key>,
    },
}

impl Call {
    pub(super) fn function(name: &str, arguments: &[&Json], key: Option<Key>) -> Self {
        Self::Function {
            name: name.to_owned(),
            arguments: arguments.iter().copied().cloned().collect(),
            key,
        }
    }

    pub(super) fn name(&self) -> Option<&str> {
        match self {
            Self::Describe => None,
            Self::Setup { .. } => Some("setup"),
            Self::Function { name, .. } => Some(name),
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Reply {
    /// In canonical form, for each call up to the one that failed.
    pub(super) results: Vec<Json>,
    pub(super) printed: Vec<Remark>,
    /// After one, the child is not used again.
    pub(super) failure: Option<Remark>,
}

/// A line that a script printed, or what went wrong in it.
#[derive(Serialize, Deserialize)]
pub(super) struct Remark {
    pub(super) line: Option<u32>,
    pub(super) message: String,
}

impl Remark {
    pub(super) fn new(message: impl ToString) -> Self {
        Self {
            line: None,
            message: message.to_string(),
        }
    }

    /// In QuickJS's words, or in those of its bindings.
    pub(super) fn is_about_memory(&self) -> bool {
        ["out of memory", "Allocation failed"]
            .iter()
            .any(|words| self.message.contains(words))
    }

    pub(super) fn crash() -> Self {
        Self::new("it crashed the process that ran it")
    }

    pub(super) fn overrun(line: Option<u32>) -> Self {
        let message = format!("ran for more than {TIME_LIMIT:?} and was stopped");
        Self { line, message }
    }
}
