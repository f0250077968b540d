//! Notices new and changed files in the folder of logic files. It looks, since change events do not
//! cross every kind of mounted folder.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::MOST_SOURCE_BYTES;

/// Each file's length and time of change, by its name.
type Listing = BTreeMap<String, (u64, Option<SystemTime>)>;

pub(super) struct Folder {
    path: PathBuf,
    /// At the last look.
    seen: Listing,
    /// When each file was last read.
    read: Listing,
}

impl Folder {
    /// The first look finds every file new.
    pub(super) fn new(path: PathBuf) -> Self {
        Self {
            seen: list(&path),
            read: Listing::new(),
            path,
        }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        self.read.keys()
    }

    /// Each changed file with its bytes. One that is still being written waits for a later look.
    pub(super) fn changes(&mut self) -> Vec<(String, io::Result<Vec<u8>>)> {
        let before = std::mem::replace(&mut self.seen, list(&self.path));
        self.read.retain(|name, _| self.seen.contains_key(name));
        let mut changes = Vec::new();
        for (name, stamp) in &self.seen {
            let settled = before.get(name) == Some(stamp);
            if settled && self.read.insert(name.clone(), *stamp) != Some(*stamp) {
                changes.push((name.clone(), read(&self.path.join(name))));
            }
        }
        changes
    }

    /// Makes the next look find a file changed.
    pub(super) fn retry(&mut self, name: &str) {
        self.read.remove(name);
    }
}

/// A folder that is missing is empty. Editors' hidden copies are left out.
fn list(folder: &Path) -> Listing {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let stamped = entries.filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        let wanted = name.to_lowercase().ends_with(".js") && !name.starts_with('.');
        let file = wanted
            .then(|| fs::metadata(entry.path()))?
            .ok()
            .filter(fs::Metadata::is_file)?;
        Some((name, (file.len(), file.modified().ok())))
    });
    stamped.collect()
}

/// Enough of a file to tell whether it is too long.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(MOST_SOURCE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
