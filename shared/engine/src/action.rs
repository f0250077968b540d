//! Actions as they travel, and the reasons why one may not be applied.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Json;
use crate::json::{Misfit, parse_traced};

/// What a seat asks to do, in the form that every game shares.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Action {
    pub action_type: String,
    #[serde(default = "Json::empty_object")]
    pub action_data: Json,
}

impl Action {
    /// The deal. It has no seat, and is every round's first action.
    pub const START: &str = "start";
    /// The end of a window. It has no seat.
    pub const CLOSE: &str = "close";
    /// The end of a round that could not go on. It has no seat.
    pub const VOID: &str = "void";
    /// Gives up a round of two seats or two teams, at any step.
    pub const SURRENDER: &str = "surrender";

    /// An action that carries no data.
    pub fn bare(action_type: &str) -> Self {
        Self {
            action_type: action_type.to_owned(),
            action_data: Json::empty_object(),
        }
    }

    /// A game's action, which serde must write as `{"type": {…}}`, in its canonical form.
    pub fn encode<A: Serialize>(action: &A) -> Self {
        let read = |written: &str| {
            let (key, rest) = written.strip_prefix("{\"")?.split_once('"')?;
            let data = rest.strip_prefix(':')?.strip_suffix('}')?;
            Some(Self {
                action_type: key.to_owned(),
                action_data: Json::from_text(data.to_owned()).ok()?,
            })
        };
        read(Json::canonical(action).as_str())
            .expect("a game's action is written as an object with one key")
    }

    /// The game's own action, or a message that names the field at fault.
    pub fn decode<A: DeserializeOwned>(&self) -> Result<A, String> {
        let data = if self.action_data.is_null() {
            "{}"
        } else {
            self.action_data.as_str()
        };
        let text = format!("{{{}:{data}}}", Json::of(&self.action_type).as_str());
        parse_traced(&text).map_err(|Misfit { path, cause }| {
            let field = match path.strip_prefix(&self.action_type) {
                Some(inside) if path != "." && !self.action_type.is_empty() => {
                    format!("action_data{inside}")
                }
                _ => "action_type".to_owned(),
            };
            format!("{field}: {cause}")
        })
    }
}

/// Why the rules forbid an action or a loadout.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// A key that the page translates.
    pub reason: String,
    /// The same in English.
    pub message: String,
}

impl Refusal {
    /// From a game's own refusal, which serde must write as its key.
    pub(super) fn of<R: Serialize + Display>(refusal: &R) -> Self {
        let reason: Option<String> = Json::of(refusal).parse().ok();
        Self {
            reason: reason.expect("a game's refusal is written as its key"),
            message: refusal.to_string(),
        }
    }
}

/// Why an action was not applied. After any of these but `Fault`, the round is unchanged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ActError {
    /// It is not an action of this game. The message names the field.
    #[error("{0}")]
    Malformed(String),
    #[error("no answer is due from this seat")]
    NotYourTurn,
    #[error(transparent)]
    Illegal(#[from] Refusal),
    /// The game itself went wrong. Go back to what is stored, and end the round as void.
    #[error("the game failed: {0}")]
    Fault(String),
    /// The machine lacks what it takes to run the game just now. The same may work later.
    #[error("the game could not be run: {0}")]
    Unavailable(String),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    enum Move {
        Pass {},
        Shoot { row: u8, col: u8 },
    }

    fn decode(action_type: &str, data: &str) -> Result<Move, String> {
        let action_data = Json::from_text(data.to_owned()).unwrap();
        Action {
            action_type: action_type.to_owned(),
            action_data,
        }
        .decode()
    }

    #[test]
    fn an_action_is_encoded_canonically_and_decoded_again() {
        let action = Action::encode(&Move::Shoot { row: 1, col: 2 });
        assert_eq!(action.action_type, "shoot");
        assert_eq!(action.action_data.as_str(), r#"{"col":2,"row":1}"#);
        assert_eq!(action.decode(), Ok(Move::Shoot { row: 1, col: 2 }));
        assert_eq!(decode("pass", "null"), Ok(Move::Pass {}));
    }

    #[test]
    fn a_malformed_action_names_its_field() {
        for (action_type, data, start) in [
            ("fly", "{}", "action_type: unknown variant `fly`"),
            ("", "{}", "action_type: unknown variant"),
            ("shoot", r#"{"row":1}"#, "action_data: missing field `col`"),
            (
                "shoot",
                r#"{"row":1,"col":"b"}"#,
                "action_data.col: invalid type",
            ),
        ] {
            let message = decode(action_type, data).unwrap_err();
            assert!(message.starts_with(start), "{message}");
        }
    }
}
