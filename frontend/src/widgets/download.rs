//! Hands the browser a file to keep.

use gloo_timers::callback::Timeout;
use leptos::prelude::document;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url};

use super::attempt;
use crate::platform::{address, api};

/// How long the browser is given to start a download before its data is let go.
const DOWNLOAD_MS: u32 = 60_000;

/// Saves what the route at `path`, below `api/`, gives.
pub(crate) fn save_from_server(path: &str, name: String) {
    let path = format!("{path}/{}", address::segment(&name));
    attempt(async move {
        _ = follow(&api::file_url(&path).await?, &name);
        Ok(())
    });
}

/// The same for a route that names its file itself, and needs a user. `query` is what follows `?`.
pub(crate) fn save_query(path: String, query: String) {
    attempt(async move {
        _ = follow(&format!("{}&{query}", api::file_url(&path).await?), "");
        Ok(())
    });
}

/// Only for what the server does not have, since chat apps' browsers cannot save a `blob:`.
pub(crate) fn save_json(name: &str, text: &str) -> Result<(), JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type("application/json");
    let parts = js_sys::Array::of1(&text.into());
    let blob = Blob::new_with_str_sequence_and_options(&parts, &options)?;
    let url = Url::create_object_url_with_blob(&blob)?;
    follow(&url, name)?;
    Timeout::new(DOWNLOAD_MS, move || _ = Url::revoke_object_url(&url)).forget();
    Ok(())
}

fn follow(url: &str, name: &str) -> Result<(), JsValue> {
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_download(name);
    link.set_href(url);
    link.click();
    Ok(())
}
