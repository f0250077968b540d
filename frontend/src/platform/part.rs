//! Code that is downloaded when it is first needed.
//!
//! A release build moves all that can be reached only through a [`Part`] into a file of that part's
//! name (`xtask/src/page/split`). In any other build every part is there from the start. Code that
//! is also used in another way just stays in the core, so a slip costs bytes and breaks nothing.

use std::hint::black_box;

use js_sys::Promise;
use leptos::task::spawn_local;
use paizhuo_shared::protocol::{ApiError, ErrorCode};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// The part with all that surrounds a table and that no first deal needs.
pub(crate) const EXTRAS: &str = "extras";
/// The part that keeps the profile.
pub(crate) const GROWTH_PART: &str = "growth";

/// The splitter knows a part by these two.
const LABEL_SIZE: usize = 32;
const MARK: &str = "lazy part ";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = paizhuo, js_name = hasPart)]
    fn has_part(name: &str) -> bool;
    /// It is rejected with the HTTP status, if there was one.
    #[wasm_bindgen(js_namespace = paizhuo, js_name = loadPart)]
    fn load_part(name: &str) -> Promise;
}

/// `T` is a function pointer or a reference. Parts of one name share a file.
#[repr(C)]
pub(crate) struct Part<T> {
    label: Label,
    content: T,
}

/// Why a part did not load.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Missing {
    /// A server has only the files of its own build.
    Outdated,
    Unreachable,
}

impl From<Missing> for ApiError {
    fn from(missing: Missing) -> Self {
        Self::new(ErrorCode::Unavailable, "a part of the page did not load").because(
            match missing {
                Missing::Outdated => "outdated",
                Missing::Unreachable => "no_part",
            },
        )
    }
}

/// [`MARK`] and a name, filled up with spaces.
#[repr(transparent)]
pub(crate) struct Label([u8; LABEL_SIZE]);

impl<T: Copy + Sync> Part<T> {
    pub(crate) const fn new(name: &str, content: T) -> Self {
        let mut label = [b' '; LABEL_SIZE];
        let (mark, rest) = label.split_at_mut(MARK.len());
        mark.copy_from_slice(MARK.as_bytes());
        let (room, _) = rest.split_at_mut(name.len());
        room.copy_from_slice(name.as_bytes());
        let label = Label(label);
        Self { label, content }
    }

    /// `None` unless it has been loaded.
    pub(crate) fn get(&'static self) -> Option<T> {
        self.label().is_here().then(|| self.content())
    }

    pub(crate) async fn load(&'static self) -> Result<T, Missing> {
        self.label().load().await.map(|()| self.content())
    }

    /// Starts the download. Whoever needs the part tries again, and reports a failure.
    pub(crate) fn prefetch(&'static self) {
        self.label().prefetch();
    }

    /// If the optimiser saw through this, it would call the content directly and so keep it in the core.
    fn content(&'static self) -> T {
        black_box(self).content
    }

    pub(crate) fn label(&'static self) -> &'static Label {
        &black_box(self).label
    }
}

impl Label {
    fn name(&self) -> &str {
        str::from_utf8(self.0[MARK.len()..].trim_ascii_end()).unwrap_or_default()
    }

    pub(crate) fn is_here(&self) -> bool {
        has_part(self.name())
    }

    pub(crate) async fn load(&self) -> Result<(), Missing> {
        let loading = JsFuture::from(load_part(self.name()));
        loading
            .await
            .map(drop)
            .map_err(|status| match status.as_f64() {
                Some(404.0) => Missing::Outdated,
                _ => Missing::Unreachable,
            })
    }

    fn prefetch(&'static self) {
        spawn_local(async { _ = self.load().await });
    }
}
