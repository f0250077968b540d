//! What a player has put together for a game, such as a loadout, a deck or a layout. It is kept
//! with the profile, so it follows the user to their other devices.

use paizhuo_shared::Json;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::device;
use super::waking::save;

/// It is reactive.
pub(crate) fn get<T: DeserializeOwned>(key: &str) -> Option<T> {
    device::saved(key)?.parse().ok()
}

/// The server takes up to 16 KiB under one key.
pub(crate) fn set<T: Serialize>(key: &str, value: &T) {
    save(key, Json::of(value));
}
