//! Where this site is, as this browser reaches it.

use leptos::prelude::document;

/// The site's root as this browser reaches it, ending in a slash.
pub(super) fn base_url() -> String {
    document().base_uri().ok().flatten().unwrap_or_default()
}

/// `/`, or `/PREFIX/`.
pub(crate) fn base_path() -> String {
    web_sys::Url::new(&base_url()).map_or_else(|_| "/".to_owned(), |url| url.pathname())
}

/// `path` as this browser reaches it.
pub(crate) fn own_url(path: &str) -> String {
    under(&base_url(), path)
}

pub(super) fn under(root: &str, path: &str) -> String {
    format!(
        "{}/{}",
        root.trim_end_matches('/'),
        path.trim_start_matches('/')
    )
}

/// An id as one segment of a path, whatever the address bar held.
pub(crate) fn segment(id: &str) -> String {
    js_sys::encode_uri_component(id).into()
}
