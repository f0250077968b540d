//! The errors that both a table and the server around it give. `docs/api.md` lists every `reason`.

use std::fmt::Display;

use crate::{ApiError, ErrorCode};

pub type Answer<T> = Result<T, ApiError>;

pub fn bad_request(field: &str, cause: impl Display) -> ApiError {
    ApiError::new(ErrorCode::BadRequest, format!("{field}: {cause}"))
}

pub fn forbidden(reason: &str, message: &str) -> ApiError {
    ApiError::new(ErrorCode::Forbidden, message).because(reason)
}

pub fn busy() -> ApiError {
    let message = "the server could not do this just now; try again";
    ApiError::new(ErrorCode::Unavailable, message).because("busy")
}

pub fn not_seated() -> ApiError {
    ApiError::new(ErrorCode::NotSeated, "you have no seat at this table")
}

pub fn round_in_play() -> ApiError {
    ApiError::new(ErrorCode::RoundInPlay, "the round has not ended")
}

pub fn paused() -> ApiError {
    ApiError::new(ErrorCode::Paused, "the table is paused")
}

pub fn password_required() -> ApiError {
    let message = "this table has a password; join it or ask to watch it first";
    forbidden("password_required", message)
}

pub fn wrong_password() -> ApiError {
    ApiError::new(ErrorCode::WrongPassword, "that is not the table's password")
}

pub fn table_closed() -> ApiError {
    ApiError::new(ErrorCode::NotFound, "this table has closed").because("table_closed")
}

/// Also for a room's table, to anybody who is no member.
pub fn no_such_table() -> ApiError {
    ApiError::new(ErrorCode::NotFound, "there is no such table").because("no_such_table")
}

pub fn no_such_claim() -> ApiError {
    ApiError::new(ErrorCode::NotFound, "there is no such claim").because("no_such_claim")
}

pub fn still_online() -> ApiError {
    forbidden(
        "still_online",
        "only the place of somebody who is offline can be claimed",
    )
}

pub fn seated_together() -> ApiError {
    forbidden(
        "seated_together",
        "both have a seat at one table; leave yours first",
    )
}

pub fn cannot_confirm() -> ApiError {
    forbidden(
        "cannot_confirm",
        "only a keeper or the table's owner may answer a claim",
    )
}
