//! The host's clips.

use paizhuo_shared::protocol::{ApiError, Clips};

use super::credentials;
use super::http::Call;
use crate::platform::address::segment;

pub(crate) async fn clips() -> Result<Clips, ApiError> {
    Call::get("calls").by_anyone().await
}

/// `None` if the host has taken it away.
pub(crate) async fn clip(call: &str) -> Result<Option<Vec<u8>>, gloo_net::Error> {
    let call = Call::get(&format!("calls/{}", segment(call)));
    let answer = call.request(credentials::token().as_deref()).send().await?;
    match answer.status() {
        200 => answer.binary().await.map(Some),
        404 => Ok(None),
        _ => Err(gloo_net::Error::GlooError(answer.status_text())),
    }
}
