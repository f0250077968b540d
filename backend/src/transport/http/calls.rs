//! Routes for the host's clips, which a page plays in place of its device's speech.

use axum::Json;
use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::header;
use axum::response::IntoResponse;
use paizhuo_shared::protocol::Clips;

use super::routes::routes;
use super::{Failure, Reply, Routes, Use};
use crate::base::errors::not_found;
use crate::services::calls::Calls;

pub(super) fn routes() -> Routes {
    routes![list_clips, clip]
}

/// Lists the calls that the host has a clip of.
#[utoipa::path(get, path = "/api/calls", tag = "site", security(()), responses((status = OK, body = Clips)))]
async fn list_clips(calls: Use<Calls>) -> Reply<Clips> {
    let calls = calls.list().await?;
    Ok(Json(Clips { calls }))
}

/// Gives one clip.
#[utoipa::path(get, path = "/api/calls/{call}", tag = "site", security(()), params(("call" = String, Path)), responses((status = OK, description = "The sound file")))]
async fn clip(
    calls: Use<Calls>,
    call: Result<Path<String>, PathRejection>,
) -> Result<impl IntoResponse, Failure> {
    let Path(call) = call.map_err(|_| not_found("clip"))?;
    let (kind, bytes) = calls.read(&call).await?;
    Ok(([(header::CONTENT_TYPE, kind)], bytes))
}
