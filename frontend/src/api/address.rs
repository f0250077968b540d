//! Where this site is: for the page's own requests, and for links that go to other people.

use leptos::prelude::*;
use paizhuo_shared::protocol::Access;
use serde::Deserialize;

use super::http::Call;

thread_local! {
    static PUBLIC_URL: ArcRwSignal<Option<String>> = ArcRwSignal::new(None);
}

/// The site's root as this browser reaches it, ending in a slash.
fn base_url() -> String {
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

/// A link to share, under the host's public URL if there is one. It is reactive.
pub(crate) fn site_url(path: &str) -> String {
    under(&PUBLIC_URL.with(Get::get).unwrap_or_else(base_url), path)
}

fn under(root: &str, path: &str) -> String {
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

pub(super) async fn refresh_site() {
    #[derive(Deserialize)]
    struct Site {
        public_url: Option<String>,
        #[serde(default)]
        access: Access,
    }
    if let Ok(Site { public_url, access }) = Call::get("site").anonymous().await {
        PUBLIC_URL.with(|url| url.set(public_url));
        super::invite::note_access(access);
    }
}
