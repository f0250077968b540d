//! Hands text to the browser as a file to keep.

use gloo_timers::callback::Timeout;
use leptos::prelude::document;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url};

/// How long the browser is given to start a download before its data is let go.
const DOWNLOAD_MS: u32 = 60_000;

pub(crate) fn save_json(name: &str, text: &str) -> Result<(), JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type("application/json");
    let parts = js_sys::Array::of1(&text.into());
    let blob = Blob::new_with_str_sequence_and_options(&parts, &options)?;
    let url = Url::create_object_url_with_blob(&blob)?;
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_download(name);
    link.set_href(&url);
    link.click();
    Timeout::new(DOWNLOAD_MS, move || _ = Url::revoke_object_url(&url)).forget();
    Ok(())
}
