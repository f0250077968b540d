//! The JavaScript of rules that are logic files. The last of each rule is kept, for playing with no network.

use paizhuo_shared::engine::{RuleRevision, script};
use paizhuo_shared::protocol::{ApiError, LogicSource};

use super::http::{Call, is_down};
use crate::platform::address::segment;
use crate::platform::storage;

fn key(rule: &RuleRevision) -> String {
    format!("source.{}", rule.id)
}

/// A revision as a worker needs it. If the server is down, its source is the last that was kept.
pub(crate) async fn with_source(mut rule: RuleRevision) -> Result<RuleRevision, ApiError> {
    if rule.game != script::GAME || rule.source.is_some() {
        return Ok(rule);
    }
    let (id, revision) = (segment(&rule.id), rule.revision);
    let path = format!("collections/rules/records/{id}/source?revision={revision}");
    let found: LogicSource = match storage::get::<LogicSource>(&key(&rule)) {
        Some(kept) if kept.revision == revision => kept,
        kept => match Call::get(&path).by_anyone().await {
            Err(error) if is_down(&error) => {
                let error = error.because("no_worker");
                return Ok(RuleRevision {
                    source: Some(kept.ok_or(error)?.source),
                    ..rule
                });
            }
            fetched => fetched?,
        },
    };
    rule.source = Some(found.source);
    keep_source(&rule);
    Ok(rule)
}

/// For a revision that has come from this site's server.
pub(crate) fn keep_source(rule: &RuleRevision) {
    let Some(source) = rule.source.clone() else {
        return;
    };
    let revision = rule.revision;
    // It is only a copy, so a full storage is no cause for the banner.
    if !storage::set(&key(rule), &LogicSource { revision, source }) {
        storage::remove(&key(rule));
    }
}
