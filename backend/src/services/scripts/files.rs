//! A server's logic files, from its binary, its folder and its admins, each published as a rule.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use paizhuo_script::Failure;
use paizhuo_shared::engine::Digest;
use paizhuo_shared::engine::script::GAME;
use paizhuo_shared::protocol::{
    ApiError, ErrorCode, LogicFile, LogicOrigin, LogicUpload, RuleId, ScriptNote,
};

use super::folder::Folder;
use super::followers::Followers;
use super::notes;
use super::shipped::SHIPPED;
use super::{Scripts, read_source, titles};
use crate::base::errors::{Answer, busy, not_found};
use crate::base::locked::Locked;
use crate::services::logic_names::{file_of, is_own_rule, rule_id};
use crate::services::rules::Rulebook;
use crate::store::{Actor, Deed, Store, StoredRule};

/// A change takes two looks to be seen as finished.
const LOOK_PERIOD: Duration = Duration::from_millis(400);

pub(crate) struct LogicFiles {
    scripts: Arc<Scripts>,
    store: Arc<Store>,
    rulebook: Arc<Rulebook>,
    /// The files in the folder, each with the reason why it is not in service.
    in_folder: Locked<BTreeMap<String, Option<ScriptNote>>>,
}

impl LogicFiles {
    /// Publishes what has changed since the server last ran, and goes on watching the folder.
    pub(crate) async fn open(
        scripts: Arc<Scripts>,
        store: Arc<Store>,
        rulebook: Arc<Rulebook>,
        folder: PathBuf,
    ) -> Arc<Self> {
        let mut followers = Followers::new(scripts.clone(), store.clone(), rulebook.clone());
        let files = Arc::new(Self {
            scripts,
            store,
            rulebook,
            in_folder: Locked::default(),
        });
        let mut shipped = files.ship_all().await;
        let (mut folder, watcher) = (Folder::new(folder), files.clone());
        files.look_in(&mut folder).await;
        followers.catch_up().await;
        tokio::spawn(crate::base::supervisor::watched(
            "logic files",
            async move {
                loop {
                    tokio::time::sleep(LOOK_PERIOD).await;
                    shipped = shipped || watcher.ship_all().await;
                    // A failure is logged, and the next look tries again.
                    let _ = watcher.rulebook.retry_unavailable(&watcher.store).await;
                    watcher.look_in(&mut folder).await;
                    followers.catch_up().await;
                    watcher.scripts.pool.trim();
                }
            },
        ));
        files
    }

    pub(crate) fn list(&self) -> Vec<LogicFile> {
        let mut in_folder = self.in_folder.lock().clone();
        let mut files = Vec::new();
        for (id, revision, file) in self.rulebook.logic_rules() {
            let source = self.source_in_service(&id);
            let leader = rule_id(&file).ok().filter(|leader| *leader != id);
            // A record that follows a file is listed as that file.
            if leader.is_some_and(|leader| self.source_in_service(&leader) == source) {
                continue;
            }
            let source = source.unwrap_or_default();
            let in_service = Digest::of(&[source.as_bytes()]);
            let found = in_folder
                .extract_if(.., |name, _| is_own_rule(name, &id))
                .next();
            let origin = match &found {
                Some(_) => LogicOrigin::Folder,
                None if SHIPPED.contains(&(&file, &source)) => LogicOrigin::Shipped,
                None => LogicOrigin::Stored,
            };
            let notes = &self.scripts.notes;
            files.push(LogicFile {
                origin,
                revision: Some(revision),
                load_error: found.and_then(|(_, error)| error),
                errors: notes.errors.of(&file, in_service),
                log: notes.printed.of(&file, in_service),
                rule_id: id,
                file,
            });
        }
        let unloaded = in_folder.into_iter().filter(|(_, error)| error.is_some());
        files.extend(unloaded.map(|(file, load_error)| LogicFile {
            rule_id: rule_id(&file).unwrap_or_default(),
            file,
            origin: LogicOrigin::Folder,
            revision: None,
            load_error,
            errors: Vec::new(),
            log: Vec::new(),
        }));
        files
    }

    /// Publishes an admin's file.
    pub(crate) async fn upload(&self, actor: &Actor, upload: &LogicUpload) -> Answer<LogicFile> {
        let (file, bytes) = (upload.file.as_str(), upload.source.as_bytes());
        let id = rule_id(file).map_err(invalid)?;
        let is_same = |name: &String| is_own_rule(name, &id);
        if self.in_folder.lock().keys().any(is_same) {
            let cause =
                "the server's folder has a file of this name; edit it there, or rename this one";
            return Err(invalid(Failure::in_file(file, None, cause)));
        }
        if let Some(stored) = self.revise(file, bytes).map_err(refused)? {
            let deed = actor.deed("logic_file.upload", file_of(id.as_str()));
            self.publish(stored, Some(deed)).await?;
        }
        let listed = self.list().into_iter().find(|listed| listed.rule_id == id);
        listed.ok_or_else(|| not_found("rule"))
    }

    fn source_in_service(&self, rule: &RuleId) -> Option<String> {
        self.rulebook.stored(rule).ok()?.source
    }

    /// False if it is worth trying again.
    async fn ship_all(&self) -> bool {
        let mut done = true;
        for (file, source) in SHIPPED {
            if let Err(error) = self.ship(file, source).await {
                tracing::error!(file, %error, "a game that comes with the server was not stored");
                done &= error.lasting;
            }
        }
        done
    }

    /// A new build's version replaces the last build's, and never a host's own.
    async fn ship(&self, file: &str, source: &str) -> Result<(), Failure> {
        let passing = |error: ApiError| Failure {
            lasting: false,
            ..Failure::in_file(file, None, error)
        };
        let id = rule_id(file)?;
        let last = self.store.built_in_rule(&id).await;
        let last = last.map_err(|error| passing(error.into()))?;
        if self.source_in_service(&id) == last.and_then(|rule| rule.source)
            && let Some(mut stored) = self.revise(file, source.as_bytes())?
        {
            stored.built_in = true;
            self.publish(stored, None).await.map_err(passing)?;
        }
        Ok(())
    }

    async fn look_in(&self, folder: &mut Folder) {
        for (file, bytes) in tokio::task::block_in_place(|| folder.changes()) {
            let bytes = bytes
                .map_err(|error| Failure::in_file(&file, None, format!("cannot be read: {error}")));
            let revised = bytes.and_then(|bytes| self.revise(&file, &bytes));
            if let Ok(revised) = &revised
                && self.publish_saved(&file, revised.clone()).await.is_err()
            {
                folder.retry(&file);
            }
            if revised.as_ref().is_err_and(|failure| !failure.lasting) {
                folder.retry(&file);
            }
            let error = revised.err().as_ref().map(notes::of);
            if let Some(error) = &error {
                tracing::error!("not loaded: {error}");
            }
            self.in_folder.lock().insert(file, error);
        }
        self.in_folder
            .lock()
            .retain(|file, _| folder.names().any(|name| name == file));
    }

    /// A file that an admin has gone back from stays out of service until it changes, over restarts too.
    /// With `None`, it is the one in service.
    async fn publish_saved(&self, file: &str, revised: Option<StoredRule>) -> Answer<()> {
        let id = rule_id(file).map_err(invalid)?;
        let source =
            (revised.as_ref()).map_or_else(|| self.source_in_service(&id), |it| it.source.clone());
        let set_aside = self
            .store
            .is_set_aside(&id, &source.unwrap_or_default())
            .await?;
        match revised.filter(|_| !set_aside) {
            Some(stored) => self.publish(stored, None).await,
            None => Ok(()),
        }
    }

    async fn publish(&self, stored: StoredRule, deed: Option<Deed>) -> Answer<()> {
        let published = self.rulebook.publish(&self.store, stored, None, deed);
        let rule = published.await?;
        tracing::info!(rule = %rule.id, revision = rule.revision, "a logic file is in service");
        Ok(())
    }

    /// The revision that a file makes, or `None` if its source is the one in service.
    fn revise(&self, file: &str, bytes: &[u8]) -> Result<Option<StoredRule>, Failure> {
        let id = rule_id(file)?;
        let file = file_of(id.as_str());
        let source = read_source(&file, bytes)?;
        let serving = self.rulebook.stored(&id).ok();
        let old_source = serving.as_ref().and_then(|rule| rule.source.as_deref());
        if old_source == Some(source.as_str()) {
            return Ok(None);
        }
        let load = |source: &str| self.scripts.script(&file, source);
        let script = load(&source)?;
        let (new_names, new_descriptions) = titles(&script)?;
        let meta = &script.description.meta;
        let before = match old_source.map(load) {
            Some(Err(failure)) if !failure.lasting => return Err(failure),
            before => before.and_then(Result::ok),
        };
        // An admin's name, description and config each outlast any edit that leaves the file's own as it was.
        let known = before
            .as_ref()
            .map(|it| &it.description.meta)
            .zip(serving.as_ref());
        let names = known.filter(|(old, _)| old.names == meta.names);
        let descriptions = known.filter(|(old, _)| old.descriptions == meta.descriptions);
        let config = known.filter(|(old, _)| old.config == meta.config);
        let stored = StoredRule {
            id,
            names: names.map_or(&new_names, |(_, rule)| &rule.names).clone(),
            descriptions: (descriptions.map_or(&new_descriptions, |(_, rule)| &rule.descriptions))
                .clone(),
            game: GAME.to_owned(),
            config_json: config
                .map_or(&meta.config, |(_, rule)| &rule.config_json)
                .clone(),
            logic_file: Some(file.clone()),
            source: Some(source),
            built_in: false,
        };
        (script.rules(&stored.config_json, None))
            .map_err(|error| Failure::in_file(&file, None, error))?;
        Ok(Some(stored))
    }
}

fn refused(failure: Failure) -> ApiError {
    if failure.lasting {
        return invalid(failure);
    }
    tracing::error!("{failure}");
    busy()
}

fn invalid(failure: Failure) -> ApiError {
    ApiError::new(ErrorCode::BadRequest, failure.to_string()).because("logic_file_invalid")
}
