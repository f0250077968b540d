//! The options that a file declares for a table's owner, and the check of what was chosen.

use paizhuo_engine::{ConfigError, Localised};
use serde::Serialize;
use serde_json::{Map, Value};

const KEY: &str = "house_rules";

/// A switch, unless it has `min` and `max`, or `options`.
#[derive(Serialize)]
pub(crate) struct HouseRule {
    pub(crate) key: String,
    pub(crate) label: Localised,
    pub(crate) default: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) min: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) max: Option<i64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) options: Vec<HouseOption>,
}

#[derive(Serialize)]
pub(crate) struct HouseOption {
    pub(crate) value: Value,
    pub(crate) label: Localised,
}

impl HouseRule {
    /// The error says what the value must be.
    pub(crate) fn check(&self, value: &Value) -> Result<(), String> {
        let (fits, wanted) = if !self.options.is_empty() {
            let values = self.options.iter().map(|option| &option.value);
            let listed = Vec::from_iter(values.clone().map(Value::to_string)).join(", ");
            ({ values }.any(|it| it == value), format!("one of {listed}"))
        } else if let Some((min, max)) = self.min.zip(self.max) {
            let fits = value.as_i64().is_some_and(|it| (min..=max).contains(&it));
            (fits, format!("a whole number from {min} to {max}"))
        } else {
            (value.is_boolean(), "true or false".to_owned())
        };
        fits.then_some(())
            .ok_or_else(|| format!("must be {wanted}"))
    }
}

/// Checks a config's house rules, and gives each that is left out its default.
pub(crate) fn settle(
    declared: &[HouseRule],
    source: &str,
    config: &mut Map<String, Value>,
) -> Result<(), ConfigError> {
    // A file that reads house rules without declaring them takes whatever it is given.
    if declared.is_empty() && (source.contains(KEY) || !config.contains_key(KEY)) {
        return Ok(());
    }
    let mut chosen = match config.remove(KEY) {
        Some(Value::Object(chosen)) => chosen,
        None | Some(Value::Null) => Map::new(),
        Some(_) => return Err(ConfigError::at(KEY, "must be an object")),
    };
    for (key, value) in &chosen {
        let checked = match declared.iter().find(|rule| rule.key == *key) {
            Some(rule) => rule.check(value),
            None if declared.is_empty() => Err("this game has no house rules".to_owned()),
            None => {
                let keys = Vec::from_iter(declared.iter().map(|rule| rule.key.as_str()));
                Err(format!(
                    "there is no such house rule, only {}",
                    keys.join(", ")
                ))
            }
        };
        checked.map_err(|cause| ConfigError::at(&format!("{KEY}.{key}"), cause))?;
    }
    for rule in declared {
        chosen
            .entry(&rule.key)
            .or_insert_with(|| rule.default.clone());
    }
    config.insert(KEY.to_owned(), Value::Object(chosen));
    Ok(())
}
