//! Downloads by a plain URL. A chat app's browser hands the URL to another program, which has
//! neither the page's token nor its `blob:`.

use axum::Json;
use axum::extract::rejection::PathRejection;
use axum::extract::{MatchedPath, Path};
use axum::http::header;
use axum::http::request::Parts;
use axum::response::IntoResponse;
use paizhuo_shared::engine::Record;
use paizhuo_shared::protocol::{DownloadKey, WantedFile};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::extract::{Auth, Body};
use super::personal::{Export, export_user};
use super::routes::routes;
use super::{Failure, Reply, Routes, Use};
use crate::base::errors::bad_request;
use crate::base::input;
use crate::base::rates::Rates;
use crate::services::tables::Tables;
use crate::store::Store;

const RECORD: &str = "/api/rounds/{id}/record/{name}";
const SCORES: &str = "/api/rooms/{id}/scores.csv";
pub(super) const EXPORT: &str = "/api/users/me/export/{name}";

pub(super) fn routes() -> Routes {
    routes![download_key, record_file, export_file]
}

/// The `key` in the query of a request for a file.
pub(super) fn key_in(parts: &Parts) -> Option<&str> {
    let route = parts.extensions.get::<MatchedPath>()?.as_str();
    let query = parts.uri.query();
    let query = query.filter(|_| [RECORD, SCORES, EXPORT].contains(&route))?;
    query.split('&').find_map(|pair| pair.strip_prefix("key="))
}

/// Gives a key that stands for the caller's token at one file's URL, for ten minutes.
#[utoipa::path(post, path = "/api/downloads", tag = "users", request_body = WantedFile, responses((status = OK, description = "The key", body = DownloadKey)))]
async fn download_key(Auth(caller): Auth, Body(file): Body<WantedFile>) -> Reply<DownloadKey> {
    if !file.path.starts_with("/api/") {
        return Err(bad_request("path", "expected a file's path, from /api/ on").into());
    }
    Ok(Json(caller.download_key(&file.path)))
}

/// Gives a finished round's record as a file. A table with a password needs a token or a `key`.
#[utoipa::path(get, path = "/api/rounds/{id}/record/{name}", tag = "play", security((), ("token" = [])), params(("id" = String, Path), ("name" = String, Path, description = "What to call the file"), ("key" = Option<String>, Query)), responses((status = OK, description = "The file", body = Record)))]
async fn record_file(
    tables: Use<Tables>,
    auth: Option<Auth>,
    path: Result<Path<(String, String)>, PathRejection>,
) -> Result<impl IntoResponse, Failure> {
    let Path((id, name)) = path.map_err(not_text)?;
    let saved = attachment(&name)?;
    let (id, user) = (input::folded(&id).into(), auth.map(|auth| auth.0.user.id));
    Ok((saved, Json(tables.record(&id, user.as_ref()).await?)))
}

/// Gives all that is kept about the caller as a file. It needs a token or a `key`.
#[utoipa::path(get, path = "/api/users/me/export/{name}", tag = "users", params(("name" = String, Path, description = "What to call the file"), ("key" = Option<String>, Query)), responses((status = OK, description = "The file", body = Export)))]
async fn export_file(
    rates: Use<Rates>,
    store: Use<Store>,
    auth: Auth,
    name: Result<Path<String>, PathRejection>,
) -> Result<impl IntoResponse, Failure> {
    let saved = attachment(&name.map_err(not_text)?)?;
    Ok((saved, export_user(rates, store, auth).await?))
}

fn not_text(_: PathRejection) -> Failure {
    bad_request("path", "expected UTF-8").into()
}

/// The name is in the URL too, since some download managers read only that. Its ending is fixed,
/// so that no link can pass a player's words off as a program.
fn attachment(name: &str) -> Result<[(header::HeaderName, String); 1], Failure> {
    const KEPT: &percent_encoding::AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
    let stem = name.strip_suffix(".json");
    let stem = stem.ok_or_else(|| bad_request("name", "must end in .json"))?;
    let stem = utf8_percent_encode(stem, KEPT);
    let value = format!("attachment; filename=\"{stem}.json\"");
    Ok([(header::CONTENT_DISPOSITION, value)])
}
