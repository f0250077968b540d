//! The stored rules, and the one way from a revision of one to logic that can be played.

use std::collections::HashMap;
use std::sync::Arc;

use paizhuo_shared::engine::{ConfigError, Digest, RuleRevision, Rules};
use paizhuo_shared::games::BuiltInRule;
use paizhuo_shared::protocol::{Rule, RuleId};
use paizhuo_shared::{Json, games};
use serde_json::{Map, Value};

use crate::errors::{Answer, bad_request, not_found};
use crate::locked::Locked;
use crate::store::{Store, Stored, StoredRule};

/// Each set of house rules is loaded apart, so the cache needs a bound.
const CACHED: usize = 256;

/// Readies a revision: at the logic version that a round pinned, or else at the newest.
pub(crate) type Loader =
    Box<dyn Fn(&RuleRevision, Option<u32>) -> Result<Arc<dyn Rules>, ConfigError> + Send + Sync>;

pub(crate) fn built_in_games() -> Loader {
    Box::new(|rule, logic_version| games::load(&rule.game, logic_version, &rule.config_json))
}

/// What a round pins, and the logic that plays it.
#[derive(Clone)]
pub(crate) struct Playable {
    pub(crate) revision: RuleRevision,
    pub(crate) rules: Arc<dyn Rules>,
}

pub(crate) struct Rulebook {
    loader: Loader,
    /// The newest revision of each rule, in the lobby's order.
    newest: Locked<Vec<Rule>>,
    loaded: Locked<HashMap<(Digest, Option<u32>), Playable>>,
}

impl Rulebook {
    /// Stores each built-in rule that differs from the last build's as a new revision.
    pub(crate) async fn open(
        store: &Store,
        built_in: Vec<BuiltInRule>,
        loader: Loader,
    ) -> Stored<Self> {
        for rule in &built_in {
            let rule = StoredRule {
                id: rule.id.into(),
                names: rule.name.clone(),
                descriptions: rule.description.clone(),
                game: rule.game.to_owned(),
                config_json: Json::canonical(&rule.config_json),
                built_in: true,
            };
            if store.built_in_rule(&rule.id).await?.as_ref() != Some(&rule) {
                store.add_revision(&rule).await?;
            }
        }
        let book = Self {
            loader,
            newest: Locked::default(),
            loaded: Locked::default(),
        };
        let stored = store.newest_rules().await?;
        let mut newest: Vec<_> = stored
            .into_iter()
            .filter_map(|(rule, revision)| book.describe(rule, revision))
            .collect();
        newest.sort_by_key(|rule| {
            built_in
                .iter()
                .position(|first| first.id == rule.id.as_str())
                .unwrap_or(usize::MAX)
        });
        *book.newest.lock() = newest;
        Ok(book)
    }

    pub(crate) fn rules(&self) -> Vec<Rule> {
        self.newest.lock().clone()
    }

    pub(crate) fn rule(&self, id: &RuleId) -> Answer<Rule> {
        self.newest
            .lock()
            .iter()
            .find(|rule| rule.id == *id)
            .cloned()
            .ok_or_else(|| not_found("rule"))
    }

    /// A rule's newest revision, with a table's house rules in it.
    pub(crate) fn for_table(&self, id: &RuleId, house_rules: Option<&Json>) -> Answer<Playable> {
        let mut revision = self.rule(id)?.pinned();
        let invalid =
            |field: &str, cause: &str| bad_request(field, cause).because("house_rules_invalid");
        if let Some(house_rules) = house_rules {
            revision.config_json = merged(&revision.config_json, house_rules)
                .ok_or_else(|| invalid("house_rules", "expected an object"))?;
        }
        self.load(&revision, None)
            .map_err(|error| invalid(error.path.trim_start_matches("config_json."), &error.cause))
    }

    pub(crate) fn load(
        &self,
        revision: &RuleRevision,
        logic_version: Option<u32>,
    ) -> Result<Playable, ConfigError> {
        let key = (
            Digest::of(&[Json::of(revision).as_str().as_bytes()]),
            logic_version,
        );
        if let Some(playable) = self.loaded.lock().get(&key) {
            return Ok(playable.clone());
        }
        let playable = Playable {
            rules: (self.loader)(revision, logic_version)?,
            revision: revision.clone(),
        };
        let mut loaded = self.loaded.lock();
        if loaded.len() >= CACHED {
            loaded.clear();
        }
        loaded.insert(key, playable.clone());
        Ok(playable)
    }

    /// `None` for a rule that this build cannot play.
    fn describe(&self, stored: StoredRule, revision: u32) -> Option<Rule> {
        let StoredRule {
            id,
            names,
            descriptions,
            game,
            config_json,
            ..
        } = stored;
        let pinned = RuleRevision {
            id: id.to_string(),
            revision,
            name: names.en.clone(),
            game,
            config_json,
            source: None,
        };
        let loaded = self
            .load(&pinned, None)
            .inspect_err(|error| tracing::error!(rule = %id, %error, "a rule cannot be played"));
        let rules = loaded.ok()?.rules;
        Some(Rule {
            id,
            name: pinned.name,
            description: descriptions.en.clone(),
            names,
            descriptions,
            game: pinned.game,
            logic_file: None,
            revision,
            config_json: pinned.config_json,
            seats: rules.seats(),
            levels: rules.levels().to_vec(),
        })
    }
}

fn merged(config_json: &Json, house_rules: &Json) -> Option<Json> {
    let mut config: Map<String, Value> = config_json.parse().ok()?;
    let chosen: Map<String, Value> = house_rules.parse().ok()?;
    if !chosen.is_empty() {
        config
            .entry("house_rules")
            .or_insert_with(|| Map::new().into())
            .as_object_mut()?
            .extend(chosen);
    }
    Some(Json::canonical(&config))
}
