//! The errors that several parts of the server give. `docs/api.md` lists every `reason`.

use paizhuo_shared::protocol::{ApiError, ErrorCode};

use crate::base::metrics::METRICS;

pub(crate) type Answer<T> = Result<T, ApiError>;

pub(crate) fn bad_request(field: &str, cause: impl std::fmt::Display) -> ApiError {
    ApiError::new(ErrorCode::BadRequest, format!("{field}: {cause}"))
}

pub(crate) fn forbidden(reason: &str, message: &str) -> ApiError {
    ApiError::new(ErrorCode::Forbidden, message).because(reason)
}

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

pub(crate) fn busy() -> ApiError {
    ApiError::new(
        ErrorCode::Unavailable,
        "the server could not do this just now; try again",
    )
    .because("busy")
}

pub(crate) fn unauthenticated() -> ApiError {
    ApiError::new(
        ErrorCode::Unauthenticated,
        "this needs a valid token, sent as `Authorization: Bearer TOKEN`",
    )
    .because("signed_out")
}

pub(crate) fn not_seated() -> ApiError {
    ApiError::new(ErrorCode::NotSeated, "you have no seat at this table")
}

pub(crate) fn round_in_play() -> ApiError {
    ApiError::new(ErrorCode::RoundInPlay, "the round has not ended")
}

pub(crate) fn password_required() -> ApiError {
    forbidden(
        "password_required",
        "this table has a password; join it or ask to watch it first",
    )
}

pub(crate) fn wrong_password() -> ApiError {
    ApiError::new(ErrorCode::WrongPassword, "that is not the table's password")
}

pub(crate) fn table_closed() -> ApiError {
    ApiError::new(ErrorCode::NotFound, "this table has closed").because("table_closed")
}
