//! What a game ships besides its logic.

use serde::{Deserialize, Serialize};

use crate::{Json, Localised, RuleRevision, Secret};

/// A rule that every server has.
#[derive(Clone, Debug)]
pub struct BuiltInRule {
    pub id: &'static str,
    pub game: &'static str,
    pub name: Localised,
    pub description: Localised,
    pub config_json: Json,
}

impl BuiltInRule {
    /// The rule for play without a server, which alone numbers revisions. Its revision is 0.
    pub fn unnumbered(&self) -> RuleRevision {
        RuleRevision {
            id: self.id.to_owned(),
            revision: 0,
            name: self.name.en.clone(),
            game: self.game.to_owned(),
            config_json: self.config_json.clone(),
            source: None,
        }
    }
}

/// A first round that is the same every time: it takes no entropy, and the bots choose alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FixedDeal {
    pub secret: Secret,
    pub bot_seed: u64,
}
