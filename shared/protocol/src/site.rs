//! Other sites, which sign their own users in at embedded tables.

use serde::{Deserialize, Serialize};

/// The body of `POST /api/users/site`.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct SiteSignIn {
    /// An HS256 JWT with `iss`, `sub`, `exp` and perhaps `name`.
    pub token: String,
    /// Answers `no_such_user` in place of making one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub known_only: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Site {
    /// The `iss` of its tokens.
    pub name: String,
    pub revoked: bool,
    /// When its latest secret was issued.
    pub issued: u64,
    /// How many of its users have signed in or been given a seat.
    pub users: u64,
    /// The origin to which its results are posted.
    pub hook: Option<String>,
}

/// The body of `POST /api/admin/sites`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct NewSite {
    pub name: String,
}

/// The answer to it. No route gives the secret again.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct SiteSecret {
    pub name: String,
    pub secret: String,
}
