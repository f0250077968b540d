//! What the host has said of the site: its public URL, and who may come in.

use leptos::prelude::*;
use paizhuo_shared::protocol::Access;
use serde::Deserialize;

use super::http::Call;
use crate::platform::address::{base_url, under};

thread_local! {
    static PUBLIC_URL: ArcRwSignal<Option<String>> = ArcRwSignal::new(None);
}

/// A link to share, under the host's public URL if there is one. It is reactive.
pub(crate) fn site_url(path: &str) -> String {
    under(&PUBLIC_URL.with(Get::get).unwrap_or_else(base_url), path)
}

pub(crate) async fn host_notice() -> Option<String> {
    #[derive(Deserialize)]
    struct Appearance {
        notice: String,
    }
    let Appearance { notice } = Call::get("appearance").by_anyone().await.ok()?;
    Some(notice).filter(|notice| !notice.is_empty())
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
