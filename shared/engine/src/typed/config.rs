//! Mends the values of a config that a game refuses only for how they were typed.

use serde_json::Value;

use super::{folded, plain};
use crate::{ConfigError, Json};

const MOST_SLIPS: usize = 200;

/// Takes `" Points"` for `"points"` and `"４"` for `4`, but only where the game objects to them, so
/// names and other free text stay as they are. Any other fault is left for loading to report.
pub fn respelt<T>(mut config: Json, load: impl Fn(&Json) -> Result<T, ConfigError>) -> Json {
    let fault = |config: &Json| load(config).err().map(|error| error.path);
    for _ in 0..MOST_SLIPS {
        let Some(path) = fault(&config) else { break };
        let mut tries = respellings(&config, &path).into_iter().flatten();
        match tries.find(|tried| fault(tried).is_none_or(|next| next != path)) {
            Some(better) => config = better,
            None => break,
        }
    }
    config
}

/// The config with each plainer form of the text at `path`, if there is a text.
fn respellings(config: &Json, path: &str) -> Option<Vec<Json>> {
    let pointer = path
        .strip_prefix("config_json")?
        .replace(['.', '['], "/")
        .replace(']', "");
    let mut whole: Value = config.parse().ok()?;
    let written = whole.pointer(&pointer)?.as_str()?.to_owned();
    let folded = folded(&written);
    let scalar = serde_json::from_str(&folded)
        .ok()
        .filter(|it: &Value| it.is_number() || it.is_boolean());
    let texts = [plain(&written), folded]
        .into_iter()
        .filter(|text| *text != written);
    let forms = texts.map(Value::String).chain(scalar).map(|form| {
        *whole.pointer_mut(&pointer)? = form;
        Some(Json::of(&whole))
    });
    forms.collect()
}
