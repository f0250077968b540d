//! The stored rules, and the one way from a revision of one to logic that can be played.

use std::collections::HashMap;
use std::sync::Arc;

use paizhuo_shared::engine::{ConfigError, Digest, RuleRevision, Rules};
use paizhuo_shared::games::BuiltInRule;
use paizhuo_shared::protocol::{Rule, RuleId};
use paizhuo_shared::{Json, games};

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
    newest: Locked<Vec<(Rule, StoredRule)>>,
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
                logic_file: None,
                source: None,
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
            .filter_map(|(rule, revision)| {
                let described = book.describe(&rule, revision).inspect_err(
                    |error| tracing::error!(rule = %rule.id, %error, "a rule cannot be played"),
                );
                Some((described.ok()?, rule))
            })
            .collect();
        newest.sort_by_key(|(rule, _)| {
            built_in
                .iter()
                .position(|first| first.id == rule.id.as_str())
                .unwrap_or(usize::MAX)
        });
        *book.newest.lock() = newest;
        Ok(book)
    }

    pub(crate) fn rules(&self) -> Vec<Rule> {
        let newest = self.newest.lock();
        newest.iter().map(|(rule, _)| rule.clone()).collect()
    }

    pub(crate) fn rule(&self, id: &RuleId) -> Answer<Rule> {
        self.find(id, |rule, _| rule.clone())
    }

    /// What a rule's newest revision says, with its source.
    pub(crate) fn stored(&self, id: &RuleId) -> Answer<StoredRule> {
        self.find(id, |_, stored| stored.clone())
    }

    fn find<T>(&self, id: &RuleId, take: impl Fn(&Rule, &StoredRule) -> T) -> Answer<T> {
        let newest = self.newest.lock();
        let found = newest.iter().find(|(rule, _)| rule.id == *id);
        found
            .map(|(rule, stored)| take(rule, stored))
            .ok_or_else(|| not_found("rule"))
    }

    /// Stores a new revision, if it can be played, and puts it in service.
    pub(crate) async fn publish(&self, store: &Store, stored: StoredRule) -> Answer<Rule> {
        let mut rule = self
            .describe(&stored, 0)
            .map_err(|error| bad_request(&error.path, error.cause))?;
        rule.revision = store.add_revision(&stored).await?;
        let mut newest = self.newest.lock();
        match newest.iter_mut().find(|(known, _)| known.id == rule.id) {
            Some((known, _)) if known.revision > rule.revision => {}
            Some(entry) => *entry = (rule.clone(), stored),
            None => newest.push((rule.clone(), stored)),
        }
        Ok(rule)
    }

    /// A rule's newest revision, with a table's house rules in it.
    pub(crate) fn for_table(&self, id: &RuleId, house_rules: Option<&Json>) -> Answer<Playable> {
        let revision = self.find(id, |rule, stored| pin(stored, rule.revision))?;
        let revision = revision.with_house_rules(house_rules)?;
        self.load(&revision, None).map_err(|error| {
            bad_request(error.path.trim_start_matches("config_json."), error.cause)
                .because("house_rules_invalid")
        })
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

    fn describe(&self, stored: &StoredRule, revision: u32) -> Result<Rule, ConfigError> {
        let rules = self.load(&pin(stored, revision), None)?.rules;
        Ok(Rule {
            id: stored.id.clone(),
            name: stored.names.en.clone(),
            description: stored.descriptions.en.clone(),
            names: stored.names.clone(),
            descriptions: stored.descriptions.clone(),
            game: stored.game.clone(),
            logic_file: stored.logic_file.clone(),
            revision,
            config_json: stored.config_json.clone(),
            seats: rules.seats(),
            levels: rules.levels().to_vec(),
        })
    }
}

fn pin(stored: &StoredRule, revision: u32) -> RuleRevision {
    RuleRevision {
        id: stored.id.to_string(),
        revision,
        name: stored.names.en.clone(),
        game: stored.game.clone(),
        config_json: stored.config_json.clone(),
        source: stored.source.clone(),
    }
}
