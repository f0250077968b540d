//! Surrenders that the server has not answered. Each is sent until it does, across reloads too.

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::protocol::{ActionRequest, ErrorCode, TableId};
use wasm_bindgen_futures::spawn_local;

use super::http::{Call, is_passing};
use crate::platform::storage;

const KEY: &str = "surrenders";
/// How long the table's socket has to bring an answer.
const PATIENCE_MS: u32 = 5_000;
const RETRY_MS: u32 = 3_000;

thread_local! {
    static OVERDUE: ArcRwSignal<Vec<ActionRequest>> = ArcRwSignal::default();
}

fn kept() -> Vec<ActionRequest> {
    storage::get(KEY).unwrap_or_default()
}

/// Whether a surrender at this table has waited too long for its answer. It is reactive.
pub(crate) fn is_surrender_overdue(table: &TableId) -> bool {
    OVERDUE.with(|overdue| {
        overdue
            .read()
            .iter()
            .any(|request| request.table_id == *table)
    })
}

/// Sees a surrender through that is about to go over a socket.
pub(crate) fn keep_surrender(request: &ActionRequest) {
    let mut all = kept();
    if !all.contains(request) {
        all.push(request.clone());
        storage::set(KEY, &all);
        spawn_local(deliver(request.clone(), PATIENCE_MS));
    }
}

/// Stops sending the action with this id, if it is a surrender.
pub(crate) fn forget_surrender(action_id: Option<&str>) {
    let is_it = |request: &ActionRequest| request.action_id.as_deref() == action_id;
    let mut all = kept();
    if all.iter().any(is_it) {
        all.retain(|request| !is_it(request));
        storage::set(KEY, &all);
    }
    OVERDUE.with(|overdue| {
        if overdue.read_untracked().iter().any(is_it) {
            overdue.write().retain(|request| !is_it(request));
        }
    });
}

/// Takes up those of an earlier visit.
pub(super) fn resume() {
    for request in kept() {
        spawn_local(deliver(request, 0));
    }
}

async fn deliver(request: ActionRequest, patience: u32) {
    TimeoutFuture::new(patience).await;
    if kept().contains(&request) {
        OVERDUE.with(|overdue| overdue.write().push(request.clone()));
    }
    while kept().contains(&request) {
        let answer = Call::post("game/action")
            .with(&request)
            .by_anyone::<Json>()
            .await;
        match answer.map_err(|error| error.code) {
            Err(code) if is_passing(code) || code == ErrorCode::Paused => {
                TimeoutFuture::new(RETRY_MS).await;
            }
            _ => break,
        }
    }
    forget_surrender(request.action_id.as_deref());
}
