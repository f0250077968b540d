//! The console's calls to the server. A path is below `api/`.

use paizhuo_shared::Json;
use paizhuo_shared::protocol::ApiError;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::explain::worded;
pub(super) use crate::platform::address::segment;
use crate::platform::api::Call;

/// The answer that says nothing more.
#[derive(Deserialize, Serialize)]
pub(super) struct Done {}

pub(super) async fn get<T: DeserializeOwned>(path: &str) -> Result<T, ApiError> {
    send("GET", path, None).await
}

pub(super) async fn post<T: DeserializeOwned>(
    path: &str,
    body: &impl Serialize,
) -> Result<T, ApiError> {
    send("POST", path, Some(Json::of(body))).await
}

pub(super) async fn put<T: DeserializeOwned>(
    path: &str,
    body: &impl Serialize,
) -> Result<T, ApiError> {
    send("PUT", path, Some(Json::of(body))).await
}

pub(super) async fn patch<T: DeserializeOwned>(
    path: &str,
    body: &impl Serialize,
) -> Result<T, ApiError> {
    send("PATCH", path, Some(Json::of(body))).await
}

pub(super) async fn delete<T: DeserializeOwned>(path: &str) -> Result<T, ApiError> {
    send("DELETE", path, None).await
}

async fn send<T: DeserializeOwned>(
    method: &'static str,
    path: &str,
    body: Option<Json>,
) -> Result<T, ApiError> {
    Call::new(method, path, body)
        .by_anyone()
        .await
        .map_err(worded)
}
