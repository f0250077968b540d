//! The latest errors and printed lines of each logic file, kept in memory for its host.

use std::collections::{HashMap, VecDeque};

use paizhuo_shared::engine::brief;
use paizhuo_shared::protocol::ScriptNote;

use crate::base::locked::Locked;
use crate::base::wall_clock;

const KEPT: usize = 100;

#[derive(Default)]
pub(crate) struct Notes {
    pub(crate) errors: Latest,
    pub(crate) printed: Latest,
}

#[derive(Default)]
pub(crate) struct Latest(Locked<HashMap<String, VecDeque<ScriptNote>>>);

impl Latest {
    pub(super) fn add(&self, note: ScriptNote) {
        let mut files = self.0.lock();
        let kept = files.entry(note.file.clone()).or_default();
        if kept.len() >= KEPT {
            kept.pop_front();
        }
        kept.push_back(note);
    }

    /// Oldest first.
    pub(super) fn of(&self, file: &str) -> Vec<ScriptNote> {
        let files = self.0.lock();
        files.get(file).into_iter().flatten().cloned().collect()
    }

    /// The same, and forgets them.
    pub(crate) fn take(&self, file: &str) -> Vec<ScriptNote> {
        self.0.lock().remove(file).unwrap_or_default().into()
    }
}

pub(super) fn note(file: &str, line: Option<u32>, message: impl ToString) -> ScriptNote {
    printed(file, line, brief(&message.to_string()))
}

/// Keeps a script's own line as it is, which the child has bounded.
pub(super) fn printed(file: &str, line: Option<u32>, message: String) -> ScriptNote {
    ScriptNote {
        time: wall_clock::now(),
        file: brief(file),
        line,
        message,
    }
}
