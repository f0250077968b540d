//! Gives each record that names a logic file that file's newest revision.
//!
//! A record follows a file for as long as its source is one that the file has had. So one that was
//! given a source of its own keeps it.

use std::collections::HashMap;
use std::sync::Arc;

use paizhuo_script::Failure;
use paizhuo_shared::engine::Digest;
use paizhuo_shared::protocol::{ErrorCode, RuleId};

use super::Scripts;
use super::notes;
use crate::base::errors::Answer;
use crate::services::logic_names::file_named;
use crate::services::rules::Rulebook;
use crate::store::{Store, StoredRule};

pub(super) struct Followers {
    scripts: Arc<Scripts>,
    store: Arc<Store>,
    rulebook: Arc<Rulebook>,
    /// Each rule's revision, and that of its file, when it was last seen to.
    settled: HashMap<RuleId, (u32, Option<u32>)>,
}

impl Followers {
    pub(super) fn new(scripts: Arc<Scripts>, store: Arc<Store>, rulebook: Arc<Rulebook>) -> Self {
        Self {
            scripts,
            store,
            rulebook,
            settled: HashMap::new(),
        }
    }

    /// What fails for a passing cause is tried again the next time.
    pub(super) async fn catch_up(&mut self) {
        let rules = self.rulebook.logic_rules();
        for (id, revision, file) in &rules {
            let leader = file_named(file).ok().map(|(_, leader)| leader);
            let leader = rules.iter().find(|(id, ..)| Some(id) == leader.as_ref());
            let revisions = (*revision, leader.map(|(_, revision, _)| *revision));
            let leader = leader.map_or(id, |(leader, ..)| leader);
            if self.settled.get(id) != Some(&revisions)
                && self.follow(id, *revision, file, leader).await.is_ok()
            {
                self.settled.insert(id.clone(), revisions);
            }
        }
    }

    async fn follow(&self, id: &RuleId, revision: u32, file: &str, leader: &RuleId) -> Answer<()> {
        let rule = self.rulebook.stored(id)?;
        let own = rule.source.clone().unwrap_or_default();
        let newest = self.rulebook.stored(leader)?.source.unwrap_or_default();
        let digest = |source: &str| Digest::of(&[source.as_bytes()]);
        if id == leader || own != newest {
            self.scripts
                .files
                .lock()
                .insert(digest(&own), file.to_owned());
        }
        if own == newest
            || !self.store.has_had_source(leader, &own).await?
            || self.store.is_set_aside(id, &newest).await?
        {
            return Ok(());
        }
        let noted = digest(&newest);
        let source = Some(newest);
        let revised = StoredRule { source, ..rule };
        match (self
            .rulebook
            .publish(&self.store, revised, Some(revision), None))
        .await
        {
            Ok(rule) => {
                tracing::info!(rule = %id, revision = rule.revision, file, "a rule follows its file")
            }
            Err(error) if error.code == ErrorCode::BadRequest => {
                let cause = format!("the rule {id} keeps the revision before: {}", error.message);
                let failure = Failure::in_file(file, None, cause);
                tracing::error!("{failure}");
                self.scripts.notes.errors.add(noted, notes::of(&failure));
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
