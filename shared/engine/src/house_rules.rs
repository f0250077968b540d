//! What the host of a table may change of its rule.

use crate::{Json, RuleRevision};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("house_rules: {0}")]
pub struct HouseRulesError(&'static str);

impl RuleRevision {
    /// The rule as a table plays it: `chosen` replaces those keys of `config_json.house_rules`.
    pub fn with_house_rules(mut self, chosen: Option<&Json>) -> Result<Self, HouseRulesError> {
        type Fields = std::collections::BTreeMap<String, Json>;
        let chosen: Option<Fields> = chosen
            .map(Json::parse)
            .transpose()
            .map_err(|_| HouseRulesError("expected an object"))?;
        if let Some(chosen) = chosen.filter(|chosen| !chosen.is_empty()) {
            let mut config: Fields = self
                .config_json
                .parse()
                .map_err(|_| HouseRulesError("this rule has none"))?;
            let slot = config.entry("house_rules".to_owned()).or_default();
            let standing: Option<Fields> =
                (slot.parse()).map_err(|_| HouseRulesError("this rule's are not an object"))?;
            let mut house_rules = standing.unwrap_or_default();
            house_rules.extend(chosen);
            *slot = Json::of(&house_rules);
            self.config_json = Json::canonical_text(Json::of(&config).as_str()).map_err(|_| {
                HouseRulesError("they are nested too deeply, or hold a number or an escape that is out of range")
            })?;
        }
        Ok(self)
    }
}
