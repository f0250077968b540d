//! A config's own range for a number that does not even fit its type.

use serde_json::Value;

use crate::whole_numbers::EXPECTED;
use crate::{Checked, ConfigError, Json};

/// Narrows a type's range to the game's own, which `check` names when it is given the type's highest.
pub(crate) fn narrowed(
    error: ConfigError,
    config: &Json,
    check: fn(&Json) -> Checked,
) -> ConfigError {
    let narrower = || {
        let (got, range) = error.cause.rsplit_once(EXPECTED)?;
        let most: u64 = range.rsplit(' ').next()?.parse().ok()?;
        let key = error.path.strip_prefix("config_json")?;
        let pointer = key.replace(['.', '['], "/").replace(']', "");
        let mut config: Value = config.parse().ok()?;
        // Canonical JSON holds no higher number exactly.
        *config.pointer_mut(&pointer)? = most.min(1 << 52).into();
        let refused = check(&Json::of(&config)).err()?;
        let (_, range) = refused.cause.split_once("from ")?;
        let range = range.split(',').next()?;
        (refused.path == error.path).then(|| format!("{got}{EXPECTED}{range}"))
    };
    let cause = narrower().unwrap_or_else(|| error.cause.clone());
    ConfigError { cause, ..error }
}
