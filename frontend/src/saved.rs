//! What a player has put together for a game, such as a loadout, a deck or a layout.

use leptos::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::storage;

thread_local! {
    static CHANGED: ArcRwSignal<()> = ArcRwSignal::new(());
}

/// It is reactive.
pub(crate) fn get<T: DeserializeOwned>(key: &str) -> Option<T> {
    CHANGED.with(Track::track);
    storage::get(&format!("saved.{key}"))
}

pub(crate) fn set<T: Serialize>(key: &str, value: &T) {
    storage::set(&format!("saved.{key}"), value);
    CHANGED.with(|changed| changed.set(()));
}
