//! The host's clips.

use js_sys::ArrayBuffer;
use paizhuo_shared::protocol::{ApiError, Clips};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::credentials;
use super::http::Call;
use crate::platform::address::segment;

pub(crate) async fn clips() -> Result<Clips, ApiError> {
    Call::get("calls").by_anyone().await
}

/// `None` if the host has taken it away.
pub(crate) async fn clip(call: &str) -> Result<Option<ArrayBuffer>, JsValue> {
    let call = Call::get(&format!("calls/{}", segment(call)));
    let answer = call.fetch(credentials::token().as_deref(), None).await?;
    match answer.status() {
        200 => Ok(Some(
            JsFuture::from(answer.array_buffer()?)
                .await?
                .unchecked_into(),
        )),
        404 => Ok(None),
        status => Err(status.into()),
    }
}
