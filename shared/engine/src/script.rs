//! What is known of a game in a logic file without running it: its events. The server runs it.

use serde::{Deserialize, Serialize};

use crate::{Entry, Json, Seat};

/// The `game` of every rule that is a logic file.
pub const GAME: &str = "script";

/// The `reason` of a refusal whose message is the script's own, and is meant for the player.
pub const REFUSED: &str = "script_refused";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// One viewer's whole view, which replaces the last. A seat's has its choices as `legal`.
    View(Json),
    /// The script's state, addressed to nobody.
    State {
        state: Json,
        /// How many actions each seat has taken.
        taken: Vec<u32>,
    },
}

/// A seat's view, or with `None` a spectator's, after these entries.
pub fn view_after(entries: &[Entry], viewer: Option<Seat>) -> Json {
    let mut told = entries
        .iter()
        .rev()
        .flat_map(|entry| entry.events_for(viewer));
    let last = told.find_map(|event| match event.parse() {
        Ok(Event::View(view)) => Some(view),
        _ => None,
    });
    last.unwrap_or_else(Json::empty_object)
}
