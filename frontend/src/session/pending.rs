//! Moves that have had no answer, stored so that a reload does not lose them.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::protocol::{ActionRequest, TableId};

use crate::platform::storage;

const KEY: &str = "moves";
/// A move stays until its table is opened again, which may be never.
const MOVES_KEPT: usize = 16;

fn all() -> Vec<(Option<Seat>, ActionRequest)> {
    storage::get(KEY).unwrap_or_default()
}

pub(super) fn keep(seat: Option<Seat>, request: &ActionRequest) {
    let mut moves = all();
    moves.truncate(MOVES_KEPT - 1);
    moves.insert(0, (seat, request.clone()));
    storage::set(KEY, &moves);
}

pub(super) fn forget(action_id: Option<&str>) {
    let mut moves = all();
    moves.retain(|(_, request)| request.action_id.as_deref() != action_id);
    storage::set(KEY, &moves);
}

/// The oldest first. Those of another seat are left out: they are another user's of this browser.
pub(super) fn at(table: &TableId, seat: Option<Seat>) -> impl Iterator<Item = ActionRequest> {
    all().into_iter().rev().filter_map(move |(mover, request)| {
        (request.table_id == *table && (seat.is_none() || seat == mover)).then_some(request)
    })
}
