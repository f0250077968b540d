//! What is known of a game in a logic file without running it: its events, and the views that they add up to.

mod choice;
pub mod patch;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use self::choice::{Choice, Dial};
use crate::{Action, Entry, Json, Seat};

/// The `game` of every rule that is a logic file.
pub const GAME: &str = "script";

/// The `reason` of a refusal whose message is the script's own, and is meant for the player.
pub const REFUSED: &str = "script_refused";
/// In such a message, what stands between the Chinese and the English, if it has both.
pub const BETWEEN_LANGUAGES: &str = " ‖ ";

/// The key of a seat's view that lists its choices.
pub const LEGAL: &str = "legal";
/// While a seat has no choices, the last that it had. The next are told as changes to them.
pub const LAST_LEGAL: &str = "$legal";
/// The key of a view that holds its [`Facts`].
pub const FACTS: &str = "$table";

/// For a view, with all that the server adds. Patches from a file must not grow one without end.
const MOST_VIEW_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// A [`patch`] of the viewer's view.
    Change(Json),
    /// A [`patch`] of the last choices that the seat had, or `null` for none.
    Legal(Json),
    /// To nobody: the state has moved on.
    Moved {
        /// `None` for the deal and the end of a window.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        by: Option<Seat>,
        /// A [`patch`] of the state. An open game has none, since its state is in its views.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        change: Option<Json>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        carry: Option<Json>,
    },
    /// To nobody: a seat's sealed answer in a claim window.
    Answered { by: Seat, action: Action },
    /// At logic version 1: a viewer's whole view.
    View(Json),
    /// At logic version 1, to nobody: the whole state, and how many actions each seat has taken.
    State { state: Json, taken: Vec<u32> },
}

/// What the server tells every viewer beside the script's own view.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Facts {
    pub seats: u8,
    /// The file has bots that think, so it can give hints.
    pub hints: bool,
    /// The file has claim windows.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub claims: bool,
    /// The claim window that is open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window: Option<Window>,
    /// In an open game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<Json>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    pub seconds: u32,
    /// The seat that is asked whatever it holds.
    pub lead: Option<Seat>,
}

/// One viewer's view, into which their events fold.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seen(Map<String, Value>);

impl Seen {
    pub fn of(view: &Json) -> Result<Self, String> {
        match value_of(view)? {
            Value::Object(fields) => Ok(Self(fields)),
            _ => Err("a view must be an object".to_owned()),
        }
    }

    /// After an error the view is of no use.
    pub fn fold(&mut self, event: &Event) -> Result<(), String> {
        let fields = &mut self.0;
        match event {
            Event::View(view) => *self = Self::of(view)?,
            Event::Change(change) => {
                let view = Value::Object(std::mem::take(fields));
                match patch::apply(view, &value_of(change)?, MOST_VIEW_BYTES)? {
                    Value::Object(changed) => *fields = changed,
                    _ => return Err("a view must be an object".to_owned()),
                }
            }
            Event::Legal(change) => {
                let listed = fields.insert(LEGAL.to_owned(), Value::Array(Vec::new()));
                let last = fields.remove(LAST_LEGAL).or(listed);
                let last = last.unwrap_or(Value::Array(Vec::new()));
                let (key, list) = match change.is_null() {
                    true => (LAST_LEGAL, last),
                    false => (
                        LEGAL,
                        patch::apply(last, &value_of(change)?, MOST_VIEW_BYTES)?,
                    ),
                };
                if list.as_array().is_some_and(|list| !list.is_empty()) {
                    fields.insert(key.to_owned(), list);
                }
            }
            Event::Moved { .. } | Event::Answered { .. } | Event::State { .. } => {}
        }
        Ok(())
    }

    pub fn fields(&self) -> &Map<String, Value> {
        &self.0
    }

    /// Takes `view` for all but the choices, which stay. `compare` is first given the old and the new.
    pub fn renew<T>(&mut self, view: Value, compare: impl FnOnce(&Value, &Value) -> T) -> T {
        let choices = [LEGAL, LAST_LEGAL].map(|key| self.0.remove_entry(key));
        let compared = compare(&Value::Object(std::mem::take(&mut self.0)), &view);
        if let Value::Object(fields) = view {
            self.0 = fields;
        }
        self.0.extend(choices.into_iter().flatten());
        compared
    }

    pub fn view(&self) -> Json {
        Json::of(&self.0)
    }

    /// The choices as the script listed them.
    pub fn listed(&self) -> &[Value] {
        let listed = self.0.get(LEGAL).and_then(Value::as_array);
        listed.map_or(&[], Vec::as_slice)
    }
}

fn value_of(json: &Json) -> Result<Value, String> {
    json.tree().map_err(|error| error.to_string())
}

/// A seat's view, or with `None` a spectator's, after these entries.
pub fn view_after(entries: &[Entry], viewer: Option<Seat>) -> Result<Json, String> {
    let mut seen = Seen::default();
    for event in entries.iter().flat_map(|entry| entry.events_for(viewer)) {
        seen.fold(&event.parse().map_err(|error| error.to_string())?)?;
    }
    Ok(seen.view())
}
