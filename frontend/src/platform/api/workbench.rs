//! The routes of `paizhuo dev`.

use paizhuo_shared::engine::{Action, Seat};
use paizhuo_shared::protocol::ApiError;
use paizhuo_shared::protocol::workbench::{Command, Snapshot};

use super::http::Call;

/// Waits some seconds for a later snapshot than this one.
pub(crate) async fn after(version: u64) -> Result<Option<Snapshot>, ApiError> {
    let call = Call::get(&format!("workbench?after={version}"));
    call.anonymous().await
}

pub(crate) async fn send(command: &Command) -> Result<Snapshot, ApiError> {
    Call::post("workbench").with(command).anonymous().await
}

pub(crate) async fn hint(seat: Seat) -> Result<Option<Action>, ApiError> {
    Call::post("workbench/hint").with(&seat).anonymous().await
}
