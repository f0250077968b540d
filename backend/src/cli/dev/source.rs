//! The file on disk: when it has been saved, and the lines around an error.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use paizhuo_shared::typed::decode_text;

use crate::services::scripts::MOST_SOURCE_BYTES;

/// Its bytes, or why they cannot be read.
type Content = Result<Vec<u8>, String>;

/// It compares contents, since editors save by renaming too, and a file's time may be coarse.
pub(super) struct Watched {
    path: PathBuf,
    told: Content,
    seen: Content,
}

impl Watched {
    pub(super) fn new(path: PathBuf, bytes: Vec<u8>) -> Self {
        let (told, seen) = (Ok(bytes.clone()), Ok(bytes));
        Self { path, told, seen }
    }

    /// A change counts once it has been seen twice, so that half a save is not taken for an error.
    pub(super) fn news(&mut self) -> Option<Content> {
        let now = read(&self.path).map_err(|error| format!("cannot read it: {error}"));
        let is_steady = now == self.seen;
        self.seen = now;
        (is_steady && self.seen != self.told).then(|| {
            self.told = self.seen.clone();
            self.seen.clone()
        })
    }
}

/// No more than it takes to find a file too large.
fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut start = File::open(path)?.take(MOST_SOURCE_BYTES as u64 + 1);
    start.read_to_end(&mut bytes).map(|_| bytes)
}

/// The text of a file that may not load.
pub(super) fn text_of(bytes: &[u8]) -> String {
    let text =
        decode_text(bytes).map_or_else(|_| String::from_utf8_lossy(bytes).into(), String::from);
    text.replace("\r\n", "\n").replace('\r', "\n")
}
