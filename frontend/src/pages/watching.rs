//! The table at which this browser has chosen to look on.

use paizhuo_shared::protocol::TableId;

use crate::platform::{embed, storage};

const WATCHING: &str = "watching";

/// Lets a spectator past the door, after a reload too.
pub(super) fn remember_watching(table: Option<&TableId>) {
    match table {
        Some(table) => _ = storage::set(&embed::own_key(WATCHING), table),
        None => storage::remove(&embed::own_key(WATCHING)),
    }
}

pub(super) fn was_watching(table: &TableId) -> bool {
    storage::get::<TableId>(&embed::own_key(WATCHING)).as_ref() == Some(table)
}
