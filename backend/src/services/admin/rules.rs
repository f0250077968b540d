//! Making and changing rules.

use std::sync::Arc;

use paizhuo_shared::Json;
use paizhuo_shared::games;
use paizhuo_shared::protocol::{ApiError, ErrorCode, Rule, RuleDraft, RuleId};
use serde::Serialize;
use serde_json::Value;

use super::draft::{apply, checked_id, id_from};
use crate::base::errors::{Answer, bad_request, not_found};
use crate::base::input;
use crate::services::logic_names::file_named;
use crate::services::rules::{Rulebook, stale_revision};
use crate::services::scripts::shipped_source;
use crate::store::{Actor, Store, StoredRule};

/// An audit entry names no more changed keys than this.
const KEYS_LOGGED: usize = 20;

/// One admin's way to the rules.
pub(crate) struct RuleDesk {
    pub(crate) store: Arc<Store>,
    pub(crate) rulebook: Arc<Rulebook>,
    pub(crate) actor: Actor,
}

#[derive(Serialize)]
struct Detail<'a> {
    revision: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    copy_of: Option<&'a RuleId>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    changed: Vec<String>,
}

impl RuleDesk {
    pub(crate) async fn create(&self, draft: RuleDraft) -> Answer<Rule> {
        let names = [&draft.name, &draft.name_zh].map(|name| name.as_deref().map(id_from));
        let id = match draft.id.clone().filter(|id| !id.trim().is_empty()) {
            Some(id) => id,
            None => (names.into_iter().flatten().find(|id| !id.is_empty()))
                .ok_or_else(|| bad_request("name", "it is missing").because("name_empty"))?,
        };
        let id = checked_id(&id)?;
        if self.store.revision(&id, None).await?.is_some() {
            let message = format!("id: there is a rule {id} already");
            return Err(ApiError::new(ErrorCode::NameTaken, message).because("rule_id_taken"));
        }
        let original = (draft.copy_of.as_deref())
            .map(|original| self.rulebook.stored(&input::folded(original).into()))
            .transpose()?;
        let draft = self.with_source(draft, original.as_ref()).await?;
        let rule = self.checked(apply(draft, id, original.as_ref())?)?;
        self.publish("rule.create", rule, 0, original.as_ref())
            .await
    }

    /// Adds a revision, unless the draft changes nothing.
    pub(crate) async fn revise(&self, id: &RuleId, draft: RuleDraft) -> Answer<Rule> {
        let newest = self.store.revision(id, None).await?;
        let newest = newest.ok_or_else(|| not_found("rule"))?;
        if draft.based_on.is_some_and(|seen| seen != newest.revision) {
            return Err(stale_revision());
        }
        let earlier = match draft.back_to {
            Some(number) => {
                let unknown = || bad_request("back_to", "there is no such revision");
                Some(
                    self.store
                        .revision(id, Some(number))
                        .await?
                        .ok_or_else(unknown)?,
                )
            }
            None => None,
        };
        let base = &earlier.as_ref().unwrap_or(&newest).rule;
        let draft = self.with_source(draft, Some(base)).await?;
        let rule = self.checked(apply(draft, id.clone(), Some(base))?)?;
        if let Some(source) = newest
            .rule
            .source
            .as_ref()
            .filter(|_| base.source != newest.rule.source)
        {
            self.store.set_source_aside(id, source).await?;
        }
        if changes(&newest.rule, &rule).is_empty() {
            self.rulebook.reload(&self.store).await?;
            return self.rulebook.rule(id);
        }
        self.publish("rule.revise", rule, newest.revision, Some(&newest.rule))
            .await
    }

    /// Revises the rule that a file names, or makes it. `file_name` gives the id if the file has none.
    pub(crate) async fn import(&self, file_name: &str, mut draft: RuleDraft) -> Answer<Rule> {
        let id = checked_id(draft.id.get_or_insert_with(|| id_from(file_name)))?;
        // A file is the whole rule, so a name in one language replaces both.
        for (text, chinese) in [
            (&draft.name, &mut draft.name_zh),
            (&draft.description, &mut draft.description_zh),
        ] {
            if chinese.is_none() {
                chinese.clone_from(text);
            }
        }
        match self.store.revision(&id, None).await? {
            Some(_) => self.revise(&id, draft).await,
            None => self.create(draft).await,
        }
    }

    pub(crate) async fn set_retired(&self, id: &RuleId, retired: bool) -> Answer<()> {
        let action = if retired {
            "rule.retire"
        } else {
            "rule.restore"
        };
        let deed = self.actor.deed(action, id);
        self.rulebook
            .set_retired(&self.store, id, retired, &deed)
            .await
    }

    /// The source of a logic file that the server has or comes with.
    pub(crate) async fn source_of(&self, typed: &str) -> Answer<Option<String>> {
        let (file, id) = file_named(typed).map_err(|cause| bad_request("logic_file", cause))?;
        let stored = self.store.revision(&id, None).await?;
        let stored = stored.and_then(|stored| stored.rule.source);
        Ok(stored.or_else(|| shipped_source(&file).map(str::to_owned)))
    }

    /// A draft that only names a logic file gets that file's source.
    async fn with_source(
        &self,
        mut draft: RuleDraft,
        base: Option<&StoredRule>,
    ) -> Answer<RuleDraft> {
        let Some(typed) = draft.logic_file.clone().filter(|_| draft.source.is_none()) else {
            return Ok(draft);
        };
        let known = base.and_then(|base| base.logic_file.as_ref());
        if known == Some(&typed) {
            return Ok(draft);
        }
        let (file, _) = file_named(&typed).map_err(|cause| bad_request("logic_file", cause))?;
        if known != Some(&file) {
            let advice = format!(
                "the server has no {file}; put it in the folder of logic files, upload it, or add its text as \"source\""
            );
            let found = self.source_of(&file).await?;
            draft.source = Some(found.ok_or_else(|| bad_request("logic_file", advice))?);
        }
        draft.logic_file = Some(file);
        Ok(draft)
    }

    /// The game reads the config as it was written, where a key that is there twice still shows.
    fn checked(&self, mut rule: StoredRule) -> Answer<StoredRule> {
        rule.config_json = games::respelt(&rule.game, rule.config_json);
        self.rulebook.playable(&rule)?;
        rule.config_json = Json::canonical_text(rule.config_json.as_str())
            .map_err(|error| bad_request("config_json", error).because("config_invalid"))?;
        Ok(rule)
    }

    async fn publish(
        &self,
        action: &'static str,
        rule: StoredRule,
        follows: u32,
        base: Option<&StoredRule>,
    ) -> Answer<Rule> {
        let mut changed = base.map(|base| changes(base, &rule)).unwrap_or_default();
        changed.truncate(KEYS_LOGGED);
        let deed = self.actor.deed(action, &rule.id).with(&Detail {
            revision: follows.saturating_add(1),
            copy_of: base.map(|base| &base.id).filter(|id| **id != rule.id),
            changed,
        });
        self.rulebook
            .publish(&self.store, rule, Some(follows), Some(deed))
            .await
    }
}

/// The fields that differ, and the paths of the config's keys that do.
fn changes(old: &StoredRule, new: &StoredRule) -> Vec<String> {
    let fields = [
        ("name", old.names != new.names),
        ("description", old.descriptions != new.descriptions),
        ("logic_file", old.logic_file != new.logic_file),
        ("source", old.source != new.source),
    ];
    let fields = fields.into_iter().filter(|(_, differs)| *differs);
    let mut found = fields.map(|(field, _)| field.to_owned()).collect();
    let config = |rule: &StoredRule| rule.config_json.parse::<Value>().ok();
    compare(
        "config_json",
        config(old).as_ref(),
        config(new).as_ref(),
        &mut found,
    );
    found
}

fn compare(path: &str, old: Option<&Value>, new: Option<&Value>, found: &mut Vec<String>) {
    match (old, new) {
        (Some(Value::Object(old)), Some(Value::Object(new))) => {
            let added = new.keys().filter(|key| !old.contains_key(*key));
            for key in old.keys().chain(added) {
                compare(&format!("{path}.{key}"), old.get(key), new.get(key), found);
            }
        }
        (Some(Value::Array(old)), Some(Value::Array(new))) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                compare(&format!("{path}[{index}]"), Some(old), Some(new), found);
            }
        }
        _ if old != new => found.push(path.to_owned()),
        _ => {}
    }
}
