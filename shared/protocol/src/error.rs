//! The one shape of every error, over HTTP and on the socket.

use paizhuo_engine::{ActError, brief};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    BadRequest,
    Unauthenticated,
    Forbidden,
    WrongPassword,
    NotSeated,
    NotFound,
    TableFull,
    NotYourTurn,
    StaleStep,
    RoundInPlay,
    NameTaken,
    /// The `commitment` of a `ready` is not the table's.
    StaleCommitment,
    /// A rule has a newer revision than the one that was edited.
    StaleRevision,
    Paused,
    TooLarge,
    IllegalAction,
    RateLimited,
    Unavailable,
    /// A code from a later release.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[error("{message}")]
pub struct ApiError {
    pub code: ErrorCode,
    /// In English, for programmers. It is one line of at most 600 bytes.
    pub message: String,
    /// A key that the page translates. `illegal_action` always has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl ApiError {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self {
            code,
            message: brief(&message.into()),
            reason: None,
        }
    }

    pub fn because(self, reason: impl Into<String>) -> Self {
        Self {
            reason: Some(reason.into()),
            ..self
        }
    }
}

impl From<ActError> for ApiError {
    fn from(error: ActError) -> Self {
        let message = error.to_string();
        match error {
            ActError::Malformed(_) => Self::new(ErrorCode::BadRequest, message),
            ActError::NotYourTurn => Self::new(ErrorCode::NotYourTurn, message),
            ActError::Illegal(refusal) => {
                Self::new(ErrorCode::IllegalAction, message).because(refusal.reason)
            }
            // The cause may name a hidden card.
            ActError::Fault(_) => {
                Self::new(ErrorCode::Unavailable, "the game failed").because("game_failed")
            }
            ActError::Unavailable(_) => {
                let message = "the server could not run the game just now; try again";
                Self::new(ErrorCode::Unavailable, message).because("busy")
            }
        }
    }
}

/// The body of an HTTP answer that is an error.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct ErrorBody {
    pub error: ApiError,
}
