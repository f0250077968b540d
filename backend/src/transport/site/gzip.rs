//! Compresses an answer once for as long as it stays the same.

use std::io::Write;
use std::sync::Mutex;

use axum::body::Bytes;
use flate2::Compression;
use flate2::write::GzEncoder;

/// A shorter answer is quick to compress again, and must not push a long one out.
const WORTH_KEEPING: usize = 16_384;

/// The bytes that were compressed last, and what came of them.
#[derive(Default)]
pub(super) struct Last(Mutex<Option<(Vec<u8>, Bytes)>>);

impl Last {
    pub(super) fn of(&self, plain: Vec<u8>) -> Option<Bytes> {
        if let Some((known, gzipped)) = &*self.0.lock().ok()?
            && *known == plain
        {
            return Some(gzipped.clone());
        }
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&plain).ok()?;
        let gzipped = Bytes::from(encoder.finish().ok()?);
        if plain.len() >= WORTH_KEEPING {
            *self.0.lock().ok()? = Some((plain, gzipped.clone()));
        }
        Some(gzipped)
    }
}
