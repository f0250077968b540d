//! Where the built page comes from: the binary in a release build, and `dist/` in any other.

use std::collections::HashMap;

use axum::body::Bytes;

pub(super) struct Files {
    pub(super) build: String,
    pub(super) html: String,
    pub(super) by_url: HashMap<String, File>,
}

pub(super) struct File {
    pub(super) plain: Bytes,
    /// Content codings, the smallest first.
    pub(super) compressed: Vec<(&'static str, Bytes)>,
}

#[cfg(embedded_page)]
mod source {
    use std::sync::{Arc, LazyLock};

    use super::{Bytes, File, Files};

    struct Embedded {
        build: &'static str,
        html: &'static str,
        /// Each URL with its bytes: plain, in brotli and in gzip.
        files: &'static [(&'static str, [&'static [u8]; 3])],
    }

    static EMBEDDED: Embedded = include!(concat!(env!("OUT_DIR"), "/page.rs"));

    pub(in crate::transport::site) fn current() -> Option<Arc<Files>> {
        static FILES: LazyLock<Arc<Files>> = LazyLock::new(|| {
            let by_url = EMBEDDED.files.iter().map(|(url, bytes)| {
                let [plain, brotli, gzip] = bytes.map(Bytes::from_static);
                let mut compressed = vec![("br", brotli), ("gzip", gzip)];
                compressed.retain(|(_, bytes)| bytes.len() < plain.len());
                ((*url).to_owned(), File { plain, compressed })
            });
            Arc::new(Files {
                build: EMBEDDED.build.to_owned(),
                html: EMBEDDED.html.to_owned(),
                by_url: by_url.collect(),
            })
        });
        Some(FILES.clone())
    }
}

#[cfg(not(embedded_page))]
mod source {
    use std::path::Path;
    use std::sync::{Arc, Mutex};
    use std::time::SystemTime;

    use xtask::bundle;

    use super::{File, Files};

    /// `None` until Trunk has run. It is read again after each of its builds, and when a style changes.
    pub(in crate::transport::site) fn current() -> Option<Arc<Files>> {
        static LAST_READ: Mutex<Option<(SystemTime, Arc<Files>)>> = Mutex::new(None);
        let root = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
        let (dist, style) = (root.join("dist"), root.join("style"));
        let changed = bundle::last_change(&dist).ok()?;
        let changed = changed.max(bundle::last_change(&style).ok()?);
        let mut last_read = LAST_READ.lock().ok()?;
        if last_read.as_ref().is_none_or(|(read, _)| *read != changed) {
            let mut bundle = bundle::read(&dist, &style).ok()?;
            // scripts/dev sets it.
            if std::env::var_os("LIVE_PAGE").is_some() {
                bundle.make_live();
            }
            let by_url = bundle.files.into_iter().map(|(url, bytes)| {
                let (plain, compressed) = (bytes.into(), Vec::new());
                (url, File { plain, compressed })
            });
            let files = Files {
                build: bundle.build,
                html: bundle.html,
                by_url: by_url.collect(),
            };
            *last_read = Some((changed, Arc::new(files)));
        }
        last_read.as_ref().map(|(_, files)| files.clone())
    }
}

pub(super) use source::current;
