//! A rule's house rules in one form, whether a built-in game's folder or a logic file declares them.

use std::collections::BTreeMap;

use paizhuo_shared::Json;
use paizhuo_shared::engine::Localised;
use paizhuo_shared::protocol::Rule;
use serde::Deserialize;

use super::presentation::HouseRule;
use crate::platform::i18n::{localised, t};

/// Values by key. A table holds only those that differ from its rule's.
pub(crate) type Chosen = BTreeMap<String, Json>;

/// One house rule, as its rule offers it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Knob {
    pub(crate) key: String,
    pub(crate) label: Localised,
    /// Its value at a table that has not set it.
    #[serde(rename = "default")]
    pub(crate) usual: Json,
    min: Option<i64>,
    max: Option<i64>,
    options: Option<Vec<Notch>>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Notch {
    pub(crate) value: Json,
    pub(crate) label: Localised,
}

pub(crate) enum Kind<'a> {
    Switch,
    /// The least and the most.
    Number(i64, i64),
    List(&'a [Notch]),
}

pub(crate) fn of(rule: &Rule) -> Vec<Knob> {
    let built_in = super::HOUSE_RULES
        .iter()
        .find(|(game, _)| *game == rule.game);
    let built_in = built_in.map_or(&[][..], |(_, house_rules)| house_rules);
    let mut knobs = declared(rule.house_rules.as_ref());
    let built_in = built_in.iter().filter_map(Knob::built_in);
    knobs.extend(built_in.map(|knob| knob.fitted(&rule.config_json)));
    standing(knobs, &rule.config_json)
}

/// Those in a logic file's `meta`.
pub(crate) fn declared(list: Option<&Json>) -> Vec<Knob> {
    list.and_then(|list| list.parse().ok()).unwrap_or_default()
}

/// The same, with the config's values for their defaults.
pub(crate) fn standing(mut knobs: Vec<Knob>, config: &Json) -> Vec<Knob> {
    let configured = configured(config);
    for knob in &mut knobs {
        knob.usual = knob.value(&configured).clone();
    }
    knobs
}

/// A config's `house_rules`.
pub(crate) fn configured(config: &Json) -> Chosen {
    chosen(chosen(Some(config)).get("house_rules"))
}

pub(crate) fn chosen(object: Option<&Json>) -> Chosen {
    object.and_then(|it| it.parse().ok()).unwrap_or_default()
}

/// Those of `values` that the knobs allow, and that are not the usual ones.
pub(crate) fn unusual(knobs: &[Knob], values: &Chosen) -> Chosen {
    let mut unusual = Chosen::new();
    for knob in knobs {
        knob.set(&mut unusual, knob.value(values).clone());
    }
    unusual
}

impl Knob {
    fn built_in(rule: &HouseRule) -> Option<Self> {
        let json = |text: &str| Json::from_text(text.to_owned()).ok();
        let options = rule.options.iter().filter_map(|(value, label)| {
            let (value, label) = (json(value)?, label.both());
            Some(Notch { value, label })
        });
        Some(Self {
            key: rule.key.to_owned(),
            label: rule.label.both(),
            usual: json(rule.default)?,
            min: None,
            max: None,
            options: (!rule.options.is_empty()).then(|| options.collect()),
        })
    }

    /// A built-in game's house rule may stand in for the config's key of the same name. Its list
    /// also gets any number that the config has chosen.
    fn fitted(mut self, config: &Json) -> Self {
        self.usual = self.value(&chosen(Some(config))).clone();
        let number = (configured(config).remove(&self.key))
            .filter(|value| !self.allows(value) && value.parse::<i64>().is_ok());
        if let Some((options, value)) = self.options.as_mut().zip(number) {
            let label = Localised::new(value.as_str(), value.as_str());
            options.push(Notch { value, label });
        }
        self
    }

    pub(crate) fn kind(&self) -> Kind<'_> {
        match (&self.options, self.min, self.max) {
            (Some(options), ..) => Kind::List(options),
            (_, Some(min), Some(max)) => Kind::Number(min, max),
            _ => Kind::Switch,
        }
    }

    fn allows(&self, value: &Json) -> bool {
        match self.kind() {
            Kind::Switch => value.parse::<bool>().is_ok(),
            Kind::Number(min, max) => value.parse().is_ok_and(|it| (min..=max).contains(&it)),
            Kind::List(options) => options.iter().any(|option| option.value == *value),
        }
    }

    /// The one that is chosen, if it is allowed, or else the usual one.
    pub(crate) fn value<'a>(&'a self, chosen: &'a Chosen) -> &'a Json {
        let chosen = chosen.get(&self.key).filter(|value| self.allows(value));
        chosen.unwrap_or(&self.usual)
    }

    pub(crate) fn set(&self, chosen: &mut Chosen, value: Json) {
        if value == self.usual {
            chosen.remove(&self.key);
        } else {
            chosen.insert(self.key.clone(), value);
        }
    }

    /// A value in words. It is reactive.
    pub(crate) fn name<'a>(&'a self, value: &'a Json) -> &'a str {
        let mut options = self.options.iter().flatten();
        match (options.find(|it| it.value == *value), value.parse().ok()) {
            (Some(option), _) => localised(&option.label),
            (_, Some(true)) => t("开", "on").get(),
            (_, Some(false)) => t("关", "off").get(),
            _ => value.as_str(),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn knobs() -> Vec<Knob> {
        let label = json!({"zh": "规", "en": "Rule"});
        let list = json!([
            {"key": "wild", "label": label, "default": true},
            {"key": "dice", "label": label, "default": 5, "min": 3, "max": 6},
            {"key": "lead", "label": label, "default": "a", "options": [{"value": "a", "label": label}, {"value": 2, "label": label}]},
        ]);
        let config = Json::of(&json!({"house_rules": {"dice": 4}}));
        standing(declared(Some(&Json::of(&list))), &config)
    }

    #[test]
    fn a_table_keeps_only_what_is_allowed_and_differs_from_the_config() {
        for (values, kept) in [
            (json!({"wild": true, "dice": 4, "lead": "a"}), json!({})),
            (
                json!({"wild": 1, "dice": 7, "lead": "b", "x": 1}),
                json!({}),
            ),
            (json!({"dice": 5}), json!({"dice": 5})),
            (
                json!({"wild": false, "lead": 2}),
                json!({"lead": 2, "wild": false}),
            ),
        ] {
            let values = chosen(Some(&Json::of(&values)));
            assert_eq!(Json::of(&unusual(&knobs(), &values)), Json::of(&kept));
        }
    }

    #[test]
    fn a_built_in_game_may_have_a_list() {
        const LIST: HouseRule = HouseRule {
            key: "cap",
            label: t("封顶", "Cap"),
            default: "8",
            options: &[("8", t("八番", "Eight")), (r#""no""#, t("不限", "None"))],
        };
        let knob = Knob::built_in(&LIST).unwrap();
        assert_eq!(knob.name(&knob.usual), "八番");
        assert!(knob.allows(&Json::of("no")) && !knob.allows(&Json::of(&true)));

        let usual = |config| {
            let config = Json::of(&config);
            let knob = standing(vec![knob.clone().fitted(&config)], &config).remove(0);
            knob.name(&knob.usual).to_owned()
        };
        assert_eq!(usual(json!({"cap": "no"})), "不限");
        assert_eq!(usual(json!({"house_rules": {"cap": 100}})), "100");
    }

    #[test]
    fn every_built_in_default_is_one_of_its_values() {
        for rule in super::super::HOUSE_RULES.iter().flat_map(|game| game.1) {
            let knob = Knob::built_in(rule).unwrap();
            assert!(knob.allows(&knob.usual), "{}", rule.key);
        }
    }
}
