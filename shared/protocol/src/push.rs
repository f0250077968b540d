//! Web Push, by which the server reaches a player whose page is closed.

use serde::{Deserialize, Serialize};

/// The answer to `GET /api/push`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct PushKey {
    /// The browser's `applicationServerKey`, in base64url.
    pub public_key: String,
}

/// A browser's `PushSubscription`, as its `toJSON` gives it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct PushSubscription {
    pub endpoint: String,
    pub keys: PushKeys,
    /// Notices are in Chinese if it begins with `zh`, and else in English.
    #[serde(default)]
    pub language: String,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct PushKeys {
    pub p256dh: String,
    pub auth: String,
}

/// The answer to `call` and `nudge`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Called {
    /// How many members who are offline have a device to which a notice is on its way.
    pub notified: u32,
}
