//! What the schemas of every built-in rule must say.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::games;
use crate::progression::Economy;

/// The names and the help texts that a form could show of `schema`, apart from its own help.
fn shown(schema: &Value, names: &mut BTreeSet<String>, helps: &mut Vec<String>) {
    let entries = |key| schema[key].as_object().into_iter().flatten();
    let items = |key| schema[key].as_array().into_iter().flatten();
    let keys = entries("properties").filter(|(_, member)| member["const"].is_null());
    names.extend(keys.map(|(key, _)| key.clone()));
    let choices = items("enum").chain([&schema["const"]]);
    let choices = choices.filter_map(Value::as_str);
    names.extend(choices.filter(|name| name.is_ascii()).map(str::to_owned));

    let named = ["$defs", "properties"].into_iter().flat_map(entries);
    let listed = ["oneOf", "anyOf", "allOf"].into_iter().flat_map(items);
    let inner = named.map(|(_, inner)| inner).chain(listed);
    for inner in inner.chain(schema.get("items")) {
        helps.extend(inner["description"].as_str().map(str::to_owned));
        shown(inner, names, helps);
    }
}

#[test]
fn all_that_a_form_shows_of_a_config_is_in_both_languages() {
    let of_games = games::built_in_rules().into_iter().map(|rule| {
        let rules = games::load(rule.game, None, &rule.config_json).unwrap();
        (rule.game, rules.schemas().config)
    });
    for (whose, schema) in of_games.chain([("economy", Economy::schema())]) {
        let schema: Value = serde_json::from_str(schema.as_str()).unwrap();
        let (mut names, mut helps) = Default::default();
        shown(&schema, &mut names, &mut helps);
        let labels = schema["x-labels-zh"].as_object().unwrap();
        let labelled = BTreeSet::from_iter(labels.keys().cloned());
        let amiss = Vec::from_iter(names.symmetric_difference(&labelled));
        assert!(amiss.is_empty(), "{whose}: missing or unused: {amiss:?}");
        helps.retain(|help| !help.contains("中文："));
        assert!(helps.is_empty(), "{whose}: in English only: {helps:?}");
    }
}

#[test]
fn every_built_in_rule_describes_its_values() {
    for rule in games::built_in_rules() {
        let rules = games::load(rule.game, None, &rule.config_json).unwrap();
        crate::engine::conformance::assert_described(&rule, &rules);
    }
}
