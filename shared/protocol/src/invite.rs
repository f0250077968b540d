//! Invites, without which a server in invite mode lets nobody in.

use serde::{Deserialize, Serialize};

/// Who may use a site.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Access {
    #[default]
    Open,
    Invite,
}

/// An invite as admins see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Invite {
    pub id: String,
    /// What a link carries as `?invite=`.
    pub code: String,
    /// Whom it is for.
    pub label: String,
    pub created: u64,
    /// From then on it lets nobody new in.
    pub expires: Option<u64>,
    /// From then on those who came by it are shut out too.
    pub revoked: Option<u64>,
    /// How many users came by it.
    pub users: u32,
}

impl Invite {
    pub fn lets_in_at(&self, time: u64) -> bool {
        self.revoked.is_none() && self.expires.is_none_or(|expires| time < expires)
    }
}

/// The body of `POST /api/admin/invites`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct NewInvite {
    #[serde(default)]
    pub label: String,
    /// For how many days it lets new people in. For ever unless given.
    #[serde(default)]
    pub days: Option<u32>,
}

/// The answer to `POST /api/users/me/invite`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct OwnInvite {
    /// For the caller's links to tables. `null` on an open site, and once their invite has expired.
    pub code: Option<String>,
    /// When that code stops letting people in, if it does.
    #[serde(default)]
    pub expires: Option<u64>,
}
