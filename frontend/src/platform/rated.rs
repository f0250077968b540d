//! The table at which the user has a rated game running, so that every page can lead back to it.

use leptos::prelude::*;
use paizhuo_shared::protocol::TableId;

use crate::platform::storage;

const KEY: &str = "rated_table";

thread_local! {
    static TABLE: ArcRwSignal<Option<TableId>> = ArcRwSignal::new(storage::get(KEY));
}

/// It is reactive.
pub(crate) fn table() -> Option<TableId> {
    TABLE.with(Get::get)
}

pub(crate) fn note(id: &TableId, running: bool) {
    if (untrack(table).as_ref() == Some(id)) != running {
        match running {
            true => _ = storage::set(KEY, id),
            false => storage::remove(KEY),
        }
        TABLE.with(|table| table.set(running.then(|| id.clone())));
    }
}
