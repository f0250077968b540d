//! The latest errors and printed lines of each logic file, kept in memory for its host.

use std::collections::{HashMap, VecDeque};

use paizhuo_script::Failure;
use paizhuo_shared::engine::{Digest, brief};
use paizhuo_shared::protocol::ScriptNote;

use crate::base::locked::Locked;
use crate::base::wall_clock;

const KEPT: usize = 100;

#[derive(Default)]
pub(crate) struct Notes {
    pub(crate) errors: Latest,
    pub(crate) printed: Latest,
}

/// By file, each with the hash of the source that it came from.
#[derive(Default)]
pub(crate) struct Latest(Locked<HashMap<String, VecDeque<(Digest, ScriptNote)>>>);

impl Latest {
    pub(super) fn add(&self, source: Digest, note: ScriptNote) {
        let mut files = self.0.lock();
        let kept = files.entry(note.file.clone()).or_default();
        if kept.len() >= KEPT {
            kept.pop_front();
        }
        kept.push_back((source, note));
    }

    /// Those of one source, oldest first.
    pub(super) fn of(&self, file: &str, source: Digest) -> Vec<ScriptNote> {
        let files = self.0.lock();
        let own = files
            .get(file)
            .into_iter()
            .flatten()
            .filter(|it| it.0 == source);
        own.map(|(_, note)| note.clone()).collect()
    }

    /// Those of any source, which it forgets.
    pub(crate) fn take(&self, file: &str) -> Vec<ScriptNote> {
        let kept = self.0.lock().remove(file).unwrap_or_default();
        kept.into_iter().map(|(_, note)| note).collect()
    }
}

pub(super) fn of(failure: &Failure) -> ScriptNote {
    printed(&failure.file, failure.line, failure.message.clone())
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
