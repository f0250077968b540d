//! Rules, as the lobby lists them.

use paizhuo_engine::{HouseRulesError, Json, Level, Localised, RuleRevision, SeatRange};
use serde::{Deserialize, Serialize};

use super::{ApiError, ErrorCode, RuleId};

/// A rule at its newest revision.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Rule {
    pub id: RuleId,
    pub name: String,
    pub description: String,
    /// `name` in each language. Both are `name` if it was given in only one.
    pub names: Localised,
    pub descriptions: Localised,
    pub game: String,
    /// The name of its JavaScript file, for a game that is not built in.
    pub logic_file: Option<String>,
    pub revision: u32,
    pub config_json: Json,
    pub seats: SeatRange,
    /// The levels of bot that its game has, weakest first.
    pub levels: Vec<Level>,
    /// Its smallest table plays in teams of two, so friends can queue as a pair.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_pairs: bool,
    /// Of a logic file: the stock picture that it asks for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub emblem: Option<String>,
    /// Of a logic file: `[{key, label, default}]`, each with `min` and `max` or with `options` unless it is a switch.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub house_rules: Option<Json>,
    /// No table can be opened for it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub retired: bool,
}

impl Rule {
    /// What its variants have in common.
    pub fn family(&self) -> &str {
        self.logic_file.as_deref().unwrap_or(&self.game)
    }

    /// What a round played from it on this device pins.
    pub fn pinned(&self) -> RuleRevision {
        RuleRevision {
            id: self.id.to_string(),
            revision: self.revision,
            name: self.name.clone(),
            game: self.game.clone(),
            config_json: self.config_json.clone(),
            source: None,
        }
    }
}

impl From<HouseRulesError> for ApiError {
    fn from(error: HouseRulesError) -> Self {
        Self::new(ErrorCode::BadRequest, error.to_string()).because("house_rules_invalid")
    }
}
