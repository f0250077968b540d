//! What is stored of games on this device: one table a rule, and the records of the last few rounds.

use leptos::prelude::WindowListenerHandle;
use paizhuo_shared::Json;
use paizhuo_shared::protocol::{ApiError, ErrorCode, RoundId, RuleId};

use crate::platform::{api, storage};

/// Lists the rules that have a saved table.
const TABLES: &str = "local_tables";
const RECORDS: &str = "local_records";
const RECORDS_KEPT: usize = 5;

fn table_key(rule: &RuleId) -> String {
    format!("local_table.{rule}")
}

/// The latest first.
pub(crate) fn saved_local_games() -> Vec<RuleId> {
    storage::get(TABLES).unwrap_or_default()
}

pub(super) fn forget_local_game(rule: &RuleId) {
    storage::remove(&table_key(rule));
    let mut rules = saved_local_games();
    rules.retain(|saved| saved != rule);
    storage::set(TABLES, &rules);
}

pub(super) fn table(rule: &RuleId) -> Option<Json> {
    storage::get(&table_key(rule))
}

pub(super) fn keep_table(rule: &RuleId, saved: &Json) {
    storage::set(&table_key(rule), saved);
    let mut rules = saved_local_games();
    if rules.first() != Some(rule) {
        rules.retain(|saved| saved != rule);
        rules.insert(0, rule.clone());
        storage::set(TABLES, &rules);
    }
}

/// Calls `taken` when another window plays on at the rule's table.
pub(super) fn watch_table(rule: &RuleId, taken: impl Fn() + 'static) -> WindowListenerHandle {
    storage::watch(&table_key(rule), taken)
}

/// The latest first.
pub(crate) fn local_records() -> Vec<(RoundId, Json)> {
    storage::get(RECORDS).unwrap_or_default()
}

pub(super) fn keep_record(round: RoundId, record: Json) {
    let mut records = local_records();
    records.insert(0, (round, record));
    records.truncate(RECORDS_KEPT);
    storage::set(RECORDS, &records);
}

/// Whether a round was played on one device, so that a link to it is of no use to others.
pub(crate) fn is_local_round(round: &RoundId) -> bool {
    round.as_str().starts_with("local-")
}

/// A finished round's record, from this device or from the server.
pub(crate) async fn record_of(round: &RoundId) -> Result<Json, ApiError> {
    if !is_local_round(round) {
        return api::record(round).await;
    }
    let kept = local_records().into_iter().find(|(id, _)| id == round);
    kept.map(|(_, record)| record).ok_or_else(|| {
        ApiError::new(ErrorCode::NotFound, "no such round is kept here").because("not_on_device")
    })
}
