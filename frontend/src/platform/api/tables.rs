//! The routes of tables and their rounds.

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Seat, Step};
use paizhuo_shared::protocol::{
    AddBots, ApiError, ChatLine, ErrorCode, Join, List, RatingChange, Ready, Remove, RoundId,
    RuleId, Say, Sheet, Swap, Switch, Table, TableId, TableSettings, Wait,
};

use super::http::Call;
use crate::platform::address::segment;

const TABLES: &str = "collections/tables/records";

fn record_path(table: &TableId) -> String {
    format!("{TABLES}/{}", segment(table.as_str()))
}

fn command(table: &TableId, verb: &str) -> Call {
    Call::post(&format!("tables/{}/{verb}", segment(table.as_str())))
}

/// Public tables, of one rule or of all.
pub(crate) async fn tables(rule: Option<&RuleId>) -> Result<List<Table>, ApiError> {
    let mut path = format!("{TABLES}?perPage=100");
    if let Some(rule) = rule {
        path = format!("{path}&rule={}", segment(rule.as_str()));
    }
    Call::get(&path).by_anyone().await
}

pub(crate) async fn create_table(settings: &TableSettings) -> Result<Table, ApiError> {
    Call::post(TABLES).with(settings).by_user().await
}

pub(crate) async fn table(id: &TableId) -> Result<Table, ApiError> {
    Call::get(&record_path(id)).by_user().await
}

/// The same, without becoming a user for it.
pub(crate) async fn look_at_table(id: &TableId) -> Result<Table, ApiError> {
    Call::get(&record_path(id)).by_anyone().await
}

pub(crate) async fn update_table(
    id: &TableId,
    settings: &TableSettings,
) -> Result<Table, ApiError> {
    Call::patch(&record_path(id)).with(settings).by_user().await
}

pub(crate) async fn join(id: &TableId, join: &Join) -> Result<Table, ApiError> {
    command(id, "join").with(join).by_user().await
}

pub(crate) async fn watch(id: &TableId, join: &Join) -> Result<Table, ApiError> {
    command(id, "watch").with(join).by_user().await
}

pub(crate) async fn leave(id: &TableId) -> Result<Table, ApiError> {
    command(id, "leave").by_user().await
}

pub(crate) enum Readied {
    Taken(Box<Table>),
    /// The table has moved on to another commitment than the one in the request.
    Stale(ApiError),
}

/// Screens go through a session, which adds the entropy and remembers it.
pub(crate) async fn ready(id: &TableId, ready: &Ready) -> Result<Readied, ApiError> {
    match command(id, "ready").with(ready).by_user().await {
        Err(error) if error.code == ErrorCode::StaleCommitment => Ok(Readied::Stale(error)),
        answer => answer.map(|table| Readied::Taken(Box::new(table))),
    }
}

pub(crate) async fn add_bots(id: &TableId, bots: &AddBots) -> Result<Table, ApiError> {
    command(id, "bots").with(bots).by_user().await
}

pub(crate) async fn remove(id: &TableId, seat: Seat) -> Result<Table, ApiError> {
    command(id, "remove").with(&Remove { seat }).by_user().await
}

pub(crate) async fn readmit(id: &TableId) -> Result<Table, ApiError> {
    command(id, "readmit").by_user().await
}

/// Each `SeenMove` of the table's newest round.
pub(crate) async fn moves(id: &TableId) -> Result<Json, ApiError> {
    Call::get(&format!("game/moves/{}", segment(id.as_str())))
        .by_user()
        .await
}

pub(crate) async fn sheet(round: &RoundId) -> Result<Sheet, ApiError> {
    let path = format!("rounds/{}/sheet", segment(round.as_str()));
    Call::get(&path).by_anyone().await
}

pub(crate) async fn pause(id: &TableId, on: bool) -> Result<Table, ApiError> {
    command(id, "pause").with(&Switch { on }).by_user().await
}

pub(crate) async fn autoplay(id: &TableId, on: bool) -> Result<Table, ApiError> {
    command(id, "autoplay").with(&Switch { on }).by_user().await
}

pub(crate) async fn wait(id: &TableId, on: bool, step: Step) -> Result<Table, ApiError> {
    let (on, step) = (Some(on), Some(step));
    command(id, "wait").with(&Wait { on, step }).by_user().await
}

pub(crate) async fn always_wait(id: &TableId, on: bool) -> Result<Table, ApiError> {
    let call = command(id, "always-wait");
    call.with(&Switch { on }).by_user().await
}

pub(crate) async fn rematch(id: &TableId) -> Result<Table, ApiError> {
    command(id, "rematch").by_user().await
}

pub(crate) async fn say(id: &TableId, say: &Say) -> Result<ChatLine, ApiError> {
    command(id, "chat").with(say).by_user().await
}

pub(crate) async fn swap(id: &TableId, swap: &Swap) -> Result<Table, ApiError> {
    command(id, "swap").with(swap).by_user().await
}

pub(crate) async fn rating_changes(round: &RoundId) -> Result<List<RatingChange>, ApiError> {
    let path = format!("rounds/{}/ratings", segment(round.as_str()));
    Call::get(&path).by_anyone().await
}

/// A finished round's record as the server wrote it, so that a download loses no field.
pub(crate) async fn record(round: &RoundId) -> Result<Json, ApiError> {
    let path = format!("rounds/{}/record", segment(round.as_str()));
    Call::get(&path).by_anyone().await
}
