//! What to say of a number that does not fit its field: the range that does, and not a type's name.

use serde_json::Value;

use crate::{Checked, ConfigError, Json};

const EXPECTED: &str = "expected a whole number from ";
const TYPES: [(&str, i64, u64); 9] = [
    ("u8", 0, u8::MAX as u64),
    ("u16", 0, u16::MAX as u64),
    ("u32", 0, u32::MAX as u64),
    ("u64", 0, u64::MAX),
    ("usize", 0, usize::MAX as u64),
    ("i8", i8::MIN as i64, i8::MAX as u64),
    ("i16", i16::MIN as i64, i16::MAX as u64),
    ("i32", i32::MIN as i64, i32::MAX as u64),
    ("i64", i64::MIN, i64::MAX as u64),
];

/// A reader's complaint, with the range of the type that it expected in place of the name.
pub fn with_range(cause: &str) -> String {
    let worded = cause.rsplit_once("expected ").and_then(|(got, rest)| {
        let name = rest.split(' ').next()?;
        let (_, least, most) = TYPES.iter().find(|it| it.0 == name)?;
        let after = &rest[name.len()..];
        Some(format!("{got}{EXPECTED}{least} to {most}{after}"))
    });
    worded.unwrap_or_else(|| cause.to_owned())
}

/// Narrows such a range to the game's own, which `check` names when it is given the type's highest.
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
