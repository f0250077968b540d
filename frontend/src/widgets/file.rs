//! Opening a file of the user's.

use leptos::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, HtmlInputElement};

use super::{group, text};
use crate::platform::i18n::Text;

/// A button that asks for a file. `accept` lists the endings that the browser offers first.
pub(crate) fn file_button(
    label: Text,
    accept: &'static str,
    chosen: impl Fn(File) + 'static,
) -> AnyView {
    let on_change = move |event| {
        let input: HtmlInputElement = event_target(&event);
        input.files().and_then(|files| files.get(0)).map(&chosen);
        // Else the same file could not be chosen twice in a row.
        input.set_value("");
    };
    let input =
        view! { <input class="visually-hidden" type="file" accept=accept on:change=on_change /> };
    group(
        "label",
        "button primary file-button",
        vec![input.into_any(), text("span", "", label)],
    )
}

pub(crate) async fn read_bytes(file: &File) -> Option<Vec<u8>> {
    let buffer = JsFuture::from(file.array_buffer()).await.ok()?;
    Some(js_sys::Uint8Array::new(&buffer).to_vec())
}

/// A file's text, in any encoding that an editor saves, or the cause why it has none.
pub(crate) async fn read_text(file: &File, most_megabytes: u32) -> Result<String, String> {
    if file.size() > f64::from(most_megabytes << 20) {
        return Err(format!("> {most_megabytes} MB"));
    }
    let bytes = read_bytes(file).await.ok_or_else(|| file.name())?;
    let text = paizhuo_shared::typed::decode_text(&bytes).map_err(|cause| cause.to_string())?;
    Ok(text.to_string())
}
