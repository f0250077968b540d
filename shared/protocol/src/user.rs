//! Users, and the ways to become one.

use serde::{Deserialize, Serialize};

use super::UserId;

/// How many portraits there are to choose from.
pub const FACES: u8 = 24;

/// The portrait of a user who has chosen none.
pub fn first_face(user: &UserId) -> u8 {
    let mix = |hash: u32, byte: u8| hash.wrapping_mul(31).wrapping_add(byte.into());
    (user.as_str().bytes().fold(0, mix) % u32::from(FACES)) as u8
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct User {
    pub id: UserId,
    pub nickname: String,
    /// The number of their portrait, from 0 to 23.
    #[serde(default)]
    pub face: u8,
    /// The server made the nickname up, and they have not been asked for one. It is left out if not.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unnamed: bool,
    pub guest: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub username: Option<String>,
    /// Whether they may use the console. It is left out if not.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub admin: bool,
}

impl User {
    pub fn guest(id: UserId, nickname: String) -> Self {
        Self {
            face: first_face(&id),
            id,
            nickname,
            unnamed: false,
            guest: true,
            username: None,
            admin: false,
        }
    }
}

/// The answer to becoming a guest, registering, logging in and using a transfer code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct SignedIn {
    pub token: String,
    pub user: User,
    /// In a cluster, the root URL of a live node with little load. Any other node answers too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub node: Option<String>,
}

/// The body of `POST /api/users/guest` and of `PATCH /api/users/me`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Naming {
    /// From 0 to 23.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub face: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nickname: Option<String>,
}

/// The body of `POST /api/users/register` and of `POST /api/users/login`, which ignores `nickname`.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Credentials {
    pub username: String,
    pub password: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nickname: Option<String>,
}

/// The body of `POST /api/users/me/password`.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct PasswordChange {
    pub current_password: String,
    pub password: String,
}

/// The body of `POST /api/users/me/delete` and `POST /api/users/me/key`.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Confirmation {
    /// A guest has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub password: Option<String>,
}

/// The answer to `POST /api/users/transfer`: a code that signs one other browser in as the caller.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Transfer {
    pub code: String,
    pub expires: u64,
}

/// The body of `POST /api/users/transfer/accept`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct AcceptTransfer {
    pub code: String,
}

/// A key that signs its user in on any device, until it is replaced.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct PersonalKey {
    /// Given only when it is made, since the server keeps just its hash.
    pub key: Option<String>,
    /// `null` if the user has none.
    pub created: Option<u64>,
}

/// The body of `POST /api/users/key`.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct KeySignIn {
    pub key: String,
    /// A new password for an account, whose other tokens then end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub password: Option<String>,
}

/// The answer to `POST /api/gate/key`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct GateKey {
    /// Where to open the socket.
    pub url: String,
    /// Good for one `hello` within 30 s.
    pub key: String,
    /// Whether `url` was made from the request's headers, which a proxy may have changed. A client
    /// that knows the site's address does better to use that.
    #[serde(default)]
    pub guessed: bool,
}

/// The body of `POST /api/users/me/bring`.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct BringGuest {
    pub guest_token: String,
}

/// The body of `POST /api/downloads`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct WantedFile {
    /// From `/api/` on, as the URL has it.
    pub path: String,
}

/// The answer to `POST /api/downloads`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct DownloadKey {
    /// To add to the file's URL as `?key=`.
    pub key: String,
    pub expires: u64,
}
