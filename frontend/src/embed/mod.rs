//! The page as it runs under `/embed/`, inside another site's page.

use leptos::prelude::window;

use crate::api;

/// Whether this is an embedded table, which has no account, progression or admin screens.
pub(crate) fn is_framed() -> bool {
    let here = window().location().href().unwrap_or_default();
    here.starts_with(&api::own_url("embed/"))
}
