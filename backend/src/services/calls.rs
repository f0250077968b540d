//! The host's recordings of what is called at a table. Each is a file that is named after its words.

use std::path::{Path, PathBuf};

use paizhuo_shared::protocol::call_key;

use crate::base::errors::{Answer, busy, not_found};
use crate::base::input;

const LARGEST_CLIP: u64 = 1 << 20;
const KINDS: [(&str, &str); 8] = [
    ("aac", "audio/aac"),
    ("flac", "audio/flac"),
    ("m4a", "audio/mp4"),
    ("mp3", "audio/mpeg"),
    ("ogg", "audio/ogg"),
    ("opus", "audio/ogg"),
    ("wav", "audio/wav"),
    ("webm", "audio/webm"),
];

struct Clip {
    call: String,
    kind: &'static str,
    path: PathBuf,
}

/// The folder is read at each request, so a new clip needs no restart.
pub(crate) struct Calls(pub(crate) PathBuf);

impl Calls {
    pub(crate) async fn list(&self) -> Answer<Vec<String>> {
        let mut calls = Vec::from_iter(self.clips().await?.into_iter().map(|clip| clip.call));
        calls.dedup();
        Ok(calls)
    }

    /// Its media type and its bytes.
    pub(crate) async fn read(&self, call: &str) -> Answer<(&'static str, Vec<u8>)> {
        let (call, clips) = (key(call), self.clips().await?);
        let clip = clips.into_iter().find(|clip| clip.call == call);
        let Clip { kind, path, .. } = clip.ok_or_else(|| not_found("clip"))?;
        let bytes = off_thread(move || std::fs::read(path)).await?;
        Ok((kind, bytes.map_err(|_| not_found("clip"))?))
    }

    /// Says in the log which files will not be played, and why.
    pub(crate) fn report(&self) {
        for path in files(&self.0) {
            if let Err(cause) = clip(&path) {
                tracing::warn!(file = ?path, cause, "this file is not a clip");
            }
        }
    }

    async fn clips(&self) -> Answer<Vec<Clip>> {
        let folder = self.0.clone();
        let mut clips: Vec<_> =
            off_thread(move || files(&folder).flat_map(|path| clip(&path)).collect()).await?;
        clips.sort_by(|one, other| (&one.call, &one.path).cmp(&(&other.call, &other.path)));
        Ok(clips)
    }
}

async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Answer<T> {
    tokio::task::spawn_blocking(work).await.map_err(|_| busy())
}

fn key(words: &str) -> String {
    call_key(&input::folded(words))
}

/// Without the hidden ones, which a Mac leaves beside each file that it copies.
fn files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        .map(|entry| entry.path())
}

fn clip(path: &Path) -> Result<Clip, &'static str> {
    let ending = path.extension().unwrap_or_default();
    let known = KINDS.iter().find(|it| ending.eq_ignore_ascii_case(it.0));
    let (_, kind) = known.ok_or("it is not aac, flac, m4a, mp3, ogg, opus, wav or webm")?;
    let stem = path.file_stem().and_then(|stem| stem.to_str());
    let call = key(stem.ok_or("its name is not UTF-8")?);
    let file = path.metadata().ok().filter(|it| it.is_file());
    if file.ok_or("it is not a file that can be read")?.len() > LARGEST_CLIP {
        return Err("it is larger than 1 MiB");
    }
    if call.is_empty() {
        return Err("its name has no words");
    }
    let path = path.to_owned();
    Ok(Clip { call, kind, path })
}
