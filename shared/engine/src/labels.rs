//! What a form calls the keys and the choices of a config in Chinese. In English they are their own names.

use std::collections::BTreeMap;

/// The `x-labels-zh` of a config's schema, from the text of its `labels.json`.
pub fn labels(json: &str) -> BTreeMap<String, String> {
    serde_json::from_str(json).unwrap_or_default()
}
