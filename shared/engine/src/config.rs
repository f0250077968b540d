//! Reading a rule's `config_json`, with errors that name the key.

use std::fmt::Display;

use serde::de::DeserializeOwned;

use crate::Json;
use crate::json::parse_traced;

/// Why a rule cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}: {cause}")]
pub struct ConfigError {
    /// The key at fault, such as `config_json.setup.initial_cards.dealer`.
    pub path: String,
    pub cause: String,
}

pub type Checked = Result<(), ConfigError>;

impl ConfigError {
    const UNAVAILABLE: &str = "server";

    /// The machine lacks what it takes to load the rule just now, which says nothing of the rule.
    pub fn unavailable(cause: impl Into<String>) -> Self {
        Self {
            path: Self::UNAVAILABLE.to_owned(),
            cause: cause.into(),
        }
    }

    pub fn is_unavailable(&self) -> bool {
        self.path == Self::UNAVAILABLE
    }

    /// `key` is a path inside `config_json`, or empty for the whole of it.
    pub fn at(key: &str, cause: impl Into<String>) -> Self {
        let path = format!("config_json.{key}");
        Self {
            path: path.trim_end_matches('.').to_owned(),
            cause: cause.into(),
        }
    }

    /// The same fault, found in the part of the config at `outer`.
    pub fn inside(self, outer: &str) -> Self {
        let key = self.path.strip_prefix("config_json").unwrap_or_default();
        Self::at(&format!("{outer}{key}"), self.cause)
    }
}

/// Reads `config_json` into a game's own description of it.
pub fn read_config<T: DeserializeOwned>(config: &Json) -> Result<T, ConfigError> {
    parse_traced(config.as_str()).map_err(|misfit| ConfigError::at(&misfit.path, misfit.cause))
}

pub fn require(holds: bool, key: &str, cause: &str) -> Checked {
    if holds {
        return Ok(());
    }
    Err(ConfigError::at(key, cause))
}

/// Refuses a number, or the length of a list, that is out of bounds.
pub fn between<N: PartialOrd + Display>(key: &str, given: N, min: N, max: N) -> Checked {
    let cause = format!("needs from {min} to {max}, and has {given}");
    require((min..=max).contains(&given), key, &cause)
}

/// [`between`], worded for a number alone.
pub fn within<N: PartialOrd + Display>(key: &str, given: N, min: N, max: N) -> Checked {
    let cause = format!("must be from {min} to {max}, not {given}");
    require((min..=max).contains(&given), key, &cause)
}
