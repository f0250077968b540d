//! What a player has put together for a game, such as a loadout, a deck or a layout. It is kept
//! with the profile, so it follows the user to their other devices.

use paizhuo_shared::Json;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::growth;

/// It is reactive.
pub(crate) fn get<T: DeserializeOwned>(key: &str) -> Option<T> {
    growth::saved(key)?.parse().ok()
}

/// The server takes up to 16 KiB under one key.
pub(crate) fn set<T: Serialize>(key: &str, value: &T) {
    growth::save(key, Json::of(value));
}
