//! Checks what a script returns, with errors that name the field, and gives it the engine's types.

mod choices;
mod ending;
mod field;
mod meta;
mod view;
mod zones;

use paizhuo_engine::Json;
use serde_json::Value;

pub(crate) use self::choices::{legal, window};
pub(crate) use self::ending::outcome;
pub(crate) use self::field::localised;
pub(crate) use self::meta::description;
pub use self::meta::{Description, Meta};
pub(crate) use self::view::{chapters, view};
pub(crate) use self::zones::pieces_in;

/// Well within what a JSON parser takes, with a patch and a record around it.
const RESULT_DEPTH: usize = 64;

type Checked<T = ()> = Result<T, String>;

/// A result that can be stored.
pub(crate) fn value(result: &Json) -> Checked<Value> {
    fn depth(value: &Value) -> usize {
        let deepest = match value {
            Value::Array(items) => items.iter().map(depth).max(),
            Value::Object(fields) => fields.values().map(depth).max(),
            _ => None,
        };
        deepest.map_or(0, |inner| inner + 1)
    }
    match serde_json::from_str(result.as_str()) {
        Ok(value) if depth(&value) <= RESULT_DEPTH => Ok(value),
        Ok(_) => Err(format!(
            "returned a value that is nested more than {RESULT_DEPTH} deep"
        )),
        Err(error) => Err(format!("returned a value that cannot be stored: {error}")),
    }
}
