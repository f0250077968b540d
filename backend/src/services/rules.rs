//! The stored rules, and the one way from a revision of one to logic that can be played.

use std::collections::HashMap;
use std::sync::Arc;

use paizhuo_shared::engine::{ConfigError, Digest, RuleRevision, Rules};
use paizhuo_shared::games::BuiltInRule;
use paizhuo_shared::protocol::{ApiError, ErrorCode, ManagedRule, Rule, RuleId};
use paizhuo_shared::table::Playable;
use paizhuo_shared::{Json, games};

use crate::base::errors::{Answer, bad_request, busy, not_found};
use crate::base::locked::Locked;
use crate::services::logic_names::is_own_rule;
use crate::store::{Deed, NumberedRule, Store, Stored, StoredRule, rule_hash};

/// Each set of house rules is loaded apart, so the cache needs a bound.
const CACHED: usize = 512;

/// Readies a revision: at the logic version that a round pinned, or else at the newest.
pub(crate) type Loader =
    Box<dyn Fn(&RuleRevision, Option<u32>) -> Result<Arc<dyn Rules>, ConfigError> + Send + Sync>;

pub(crate) fn built_in_games() -> Loader {
    Box::new(|rule, logic_version| games::load(&rule.game, logic_version, &rule.config_json))
}

/// A game that one server offers besides the built-in ones.
pub(crate) struct ExtraGame {
    pub(crate) rule: BuiltInRule,
    pub(crate) load: fn(&Json) -> Result<Arc<dyn Rules>, ConfigError>,
}

impl ExtraGame {
    pub(crate) fn beside(&self, others: Loader) -> Loader {
        let (game, load) = (self.rule.game, self.load);
        Box::new(move |rule, logic_version| match rule.game == game {
            true => load(&rule.config_json),
            false => others(rule, logic_version),
        })
    }
}

/// The ways to a rule that has been loaded. Neither needs the rule's text.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    /// As a round names it: by its hash, and a logic version.
    Pinned(Digest, Option<u32>),
    /// As a table does: by a revision, and the hash of its house rules.
    Chosen(RuleId, u32, Option<Digest>),
}

/// A rule at its newest revision.
#[derive(Clone)]
struct Entry {
    stored: NumberedRule,
    retired: bool,
    /// What players are told of it, or why this build cannot play it.
    described: Result<Rule, ConfigError>,
}

impl Entry {
    /// It only holds the revisions of a logic file that waits for records to name it.
    fn is_unlisted(&self) -> bool {
        self.described.as_ref().is_ok_and(|rule| rule.retired)
    }

    fn is_offered(&self) -> bool {
        !self.retired && !self.is_unlisted()
    }

    fn is_unavailable(&self) -> bool {
        (self.described.as_ref()).is_err_and(ConfigError::is_unavailable)
    }
}

pub(crate) struct Rulebook {
    loader: Loader,
    /// The ids of the built-in rules, which the lobby lists first.
    first: Vec<&'static str>,
    /// In the lobby's order.
    newest: Locked<Vec<Entry>>,
    /// Held while `newest` is read from the store, so that an older reading cannot replace a newer.
    reloading: tokio::sync::Mutex<()>,
    loaded: Locked<HashMap<Key, Playable>>,
}

impl Rulebook {
    /// Stores each built-in rule that differs from the last build's as a new revision, unless that
    /// would undo an admin's changes.
    pub(crate) async fn open(
        store: &Store,
        built_in: Vec<BuiltInRule>,
        loader: Loader,
    ) -> Stored<Self> {
        let book = Self::empty(built_in.iter().map(|rule| rule.id).collect(), loader);
        for rule in built_in {
            let rule = StoredRule {
                id: rule.id.into(),
                names: rule.name,
                descriptions: rule.description,
                game: rule.game.to_owned(),
                config_json: Json::canonical(&rule.config_json),
                logic_file: None,
                source: None,
                built_in: true,
            };
            let last = store.built_in_rule(&rule.id).await?;
            if last.as_ref() == Some(&rule) {
                continue;
            }
            let edited = |newest: NumberedRule| {
                let unmarked = StoredRule {
                    built_in: true,
                    ..newest.rule
                };
                last.as_ref() != Some(&unmarked) && book.playable(&unmarked).is_ok()
            };
            if store.revision(&rule.id, None).await?.is_some_and(edited) {
                tracing::info!(rule = %rule.id, "an admin's revision stays in place of this build's");
            } else {
                store.add_revision(&rule, None, None).await?;
            }
        }
        book.reload(store).await?;
        let newest = book.newest.lock().clone();
        for Entry { stored, .. } in newest {
            // Before any table loads, so that its round in play need not be void.
            if let Err(error) = store.mend_rule(&pin(&stored.rule, stored.revision)).await {
                tracing::error!(rule = %stored.rule.id, %error, "the copy that rounds share cannot be used");
            }
        }
        Ok(book)
    }

    /// The rules as they are stored, for a command. Only a server adds its build's.
    pub(crate) async fn visit(store: &Store, loader: Loader) -> Stored<Self> {
        let book = Self::empty(Vec::new(), loader);
        book.reload(store).await?;
        Ok(book)
    }

    fn empty(first: Vec<&'static str>, loader: Loader) -> Self {
        Self {
            loader,
            first,
            newest: Locked::default(),
            reloading: tokio::sync::Mutex::default(),
            loaded: Locked::default(),
        }
    }

    /// Catches up with the store, which a command may have changed too.
    pub(crate) async fn reload(&self, store: &Store) -> Stored<()> {
        let _alone = self.reloading.lock().await;
        let stored = store.newest_rules().await?;
        let known = self.newest.lock().clone();
        let entry = |(stored, retired): (NumberedRule, bool)| {
            let same = |entry: &&Entry| {
                entry.stored.rule.id == stored.rule.id && entry.stored.revision == stored.revision
            };
            let described = match known.iter().find(same) {
                Some(entry) if entry.described.is_ok() => entry.described.clone(),
                _ => self.describe(&stored.rule, stored.revision).inspect_err(
                    |error| tracing::error!(rule = %stored.rule.id, %error, "a rule cannot be played"),
                ),
            };
            Entry {
                stored,
                retired,
                described,
            }
        };
        let mut newest: Vec<_> = stored.into_iter().map(entry).collect();
        newest.sort_by_key(|entry| {
            let id = entry.stored.rule.id.as_str();
            let place = self.first.iter().position(|first| *first == id);
            place.unwrap_or(usize::MAX)
        });
        *self.newest.lock() = newest;
        Ok(())
    }

    /// Tries again the rules that the machine could not load.
    pub(crate) async fn retry_unavailable(&self, store: &Store) -> Answer<()> {
        if self.newest.lock().iter().any(Entry::is_unavailable) {
            self.reload(store).await?;
        }
        Ok(())
    }

    /// Catches up at once if another node or a command has just made this rule.
    pub(crate) async fn look_for(&self, store: &Store, id: &RuleId) -> Stored<()> {
        if self.find(id, |_| Some(())).is_err() && store.revision(id, None).await?.is_some() {
            self.reload(store).await?;
        }
        Ok(())
    }

    /// Those on offer.
    pub(crate) fn rules(&self) -> Vec<Rule> {
        let newest = self.newest.lock();
        let offered = newest.iter().filter(|entry| entry.is_offered());
        offered
            .filter_map(|entry| entry.described.clone().ok())
            .collect()
    }

    /// Every rule, the retired and the unplayable too.
    pub(crate) fn managed(&self) -> Vec<ManagedRule> {
        let managed = |entry: &Entry| ManagedRule {
            newest: entry.stored.clone().public(),
            retired: entry.retired,
            error: entry.described.as_ref().err().map(ToString::to_string),
        };
        let newest = self.newest.lock();
        let listed = newest.iter().filter(|entry| !entry.is_unlisted());
        listed.map(managed).collect()
    }

    /// The id, the revision and the logic file of each rule that has one.
    pub(crate) fn logic_rules(&self) -> Vec<(RuleId, u32, String)> {
        let named = |Entry { stored, .. }: &Entry| {
            let file = stored.rule.logic_file.clone()?;
            Some((stored.rule.id.clone(), stored.revision, file))
        };
        self.newest.lock().iter().filter_map(named).collect()
    }

    /// It may be retired, since its tables play on.
    pub(crate) fn rule(&self, id: &RuleId) -> Answer<Rule> {
        self.find(id, |entry| {
            let (rule, retired) = (entry.described.clone().ok()?, !entry.is_offered());
            Some(Rule { retired, ..rule })
        })
    }

    /// A rule for which a table may be opened.
    pub(crate) fn offered(&self, id: &RuleId) -> Answer<Rule> {
        self.find(id, |entry| {
            entry.described.clone().ok().filter(|_| entry.is_offered())
        })
    }

    /// What a rule's newest revision says, with its source.
    pub(crate) fn stored(&self, id: &RuleId) -> Answer<StoredRule> {
        self.find(id, |entry| Some(entry.stored.rule.clone()))
    }

    fn find<T>(&self, id: &RuleId, take: impl Fn(&Entry) -> Option<T>) -> Answer<T> {
        let newest = self.newest.lock();
        let found = newest.iter().find(|entry| entry.stored.rule.id == *id);
        let missing = || match found.is_some_and(Entry::is_unavailable) {
            true => busy(),
            false => not_found("rule"),
        };
        found.and_then(take).ok_or_else(missing)
    }

    /// Stores a new revision, if it can be played, and puts it in service. With `follows`, it is
    /// refused unless that is still the newest revision. 0 stands for none.
    pub(crate) async fn publish(
        &self,
        store: &Store,
        stored: StoredRule,
        follows: Option<u32>,
        deed: Option<Deed>,
    ) -> Answer<Rule> {
        let rule = self.describe(&stored, 0).map_err(unplayable)?;
        let added = store.add_revision(&stored, follows, deed.as_ref()).await?;
        self.reload(store).await?;
        let revision = added.ok_or_else(stale_revision)?;
        Ok(Rule { revision, ..rule })
    }

    /// No table can be opened for a retired rule. Its tables, rounds and revisions stay.
    pub(crate) async fn set_retired(
        &self,
        store: &Store,
        id: &RuleId,
        retired: bool,
        deed: &Deed,
    ) -> Answer<()> {
        self.stored(id)?;
        store.set_retired(id, retired, deed).await?;
        Ok(self.reload(store).await?)
    }

    /// The logic of a rule that need not have been stored.
    pub(crate) fn playable(&self, stored: &StoredRule) -> Answer<Arc<dyn Rules>> {
        let loaded = self.load_unhashed(&pin(stored, 0), None);
        Ok(loaded.map_err(unplayable)?.rules)
    }

    /// A rule's newest revision, with a table's house rules in it.
    pub(crate) fn for_table(&self, id: &RuleId, house_rules: Option<&Json>) -> Answer<Playable> {
        let chosen = house_rules.map(|chosen| Digest::of(&[chosen.as_str().as_bytes()]));
        let key = |revision| Key::Chosen(id.clone(), revision, chosen);
        let newest = self.find(id, |it| it.described.is_ok().then_some(it.stored.revision))?;
        if let Some(playable) = self.loaded.lock().get(&key(newest)) {
            return Ok(playable.clone());
        }
        let revision = self.find(id, |it| Some(pin(&it.stored.rule, it.stored.revision)))?;
        let revision = revision.with_house_rules(house_rules)?;
        let playable = self.load_unhashed(&revision, None).map_err(|error| {
            if error.is_unavailable() {
                return unplayable(error);
            }
            bad_request(error.path.trim_start_matches("config_json."), error.cause)
                .because("house_rules_invalid")
        })?;
        Ok(self.keep(key(revision.revision), playable))
    }

    /// For a rule that no round has pinned yet.
    pub(crate) fn load_unhashed(
        &self,
        revision: &RuleRevision,
        logic_version: Option<u32>,
    ) -> Result<Playable, ConfigError> {
        self.load(revision, rule_hash(revision), logic_version)
    }

    pub(crate) fn load(
        &self,
        revision: &RuleRevision,
        hash: Digest,
        logic_version: Option<u32>,
    ) -> Result<Playable, ConfigError> {
        let key = Key::Pinned(hash, logic_version);
        if let Some(playable) = self.loaded.lock().get(&key) {
            return Ok(playable.clone());
        }
        let playable = Playable {
            rules: (self.loader)(revision, logic_version)?,
            revision: revision.clone(),
            hash,
        };
        Ok(self.keep(key, playable))
    }

    fn keep(&self, key: Key, playable: Playable) -> Playable {
        let mut loaded = self.loaded.lock();
        if loaded.len() >= CACHED {
            loaded.clear();
        }
        loaded.insert(key, playable.clone());
        playable
    }

    fn describe(&self, stored: &StoredRule, revision: u32) -> Result<Rule, ConfigError> {
        let rules = self.load_unhashed(&pin(stored, revision), None)?.rules;
        let is_own = (stored.logic_file.as_ref()).is_some_and(|file| is_own_rule(file, &stored.id));
        let fewest = rules.seats().min;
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
            in_pairs: rules.teams(fewest).are_pairs(fewest),
            emblem: rules.emblem(),
            house_rules: rules.house_rules(),
            retired: !rules.is_listed() && is_own,
        })
    }
}

fn unplayable(error: ConfigError) -> ApiError {
    if error.is_unavailable() {
        tracing::error!(%error, "a rule could not be loaded");
        return busy();
    }
    bad_request(&error.path, error.cause).because("config_invalid")
}

pub(crate) fn stale_revision() -> ApiError {
    ApiError::new(
        ErrorCode::StaleRevision,
        "the rule has been changed meanwhile; read it again",
    )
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
