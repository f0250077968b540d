//! The errors that several parts of the server give. `docs/api.md` lists every `reason`.

pub(crate) use paizhuo_shared::protocol::refusals::*;
use paizhuo_shared::protocol::{ApiError, ErrorCode};

use crate::base::metrics::METRICS;

/// `thing` is a word such as `table` or `round`.
pub(crate) fn not_found(thing: &str) -> ApiError {
    ApiError::new(ErrorCode::NotFound, format!("there is no such {thing}"))
        .because(format!("no_such_{thing}"))
}

pub(crate) fn illegal(reason: &str, message: impl Into<String>) -> ApiError {
    ApiError::new(ErrorCode::IllegalAction, message).because(reason)
}

pub(crate) fn too_many(reason: &str, message: impl Into<String>) -> ApiError {
    METRICS.note_limit(reason);
    ApiError::new(ErrorCode::RateLimited, message).because(reason)
}

pub(crate) fn too_large(what: &str, limit: usize) -> ApiError {
    ApiError::new(
        ErrorCode::TooLarge,
        format!("{what} may have at most {limit} bytes"),
    )
}

pub(crate) fn unauthenticated() -> ApiError {
    ApiError::new(
        ErrorCode::Unauthenticated,
        "this needs a valid token, sent as `Authorization: Bearer TOKEN`",
    )
    .because("signed_out")
}
