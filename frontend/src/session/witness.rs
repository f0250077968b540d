//! What this browser saw before each deal, kept so that the round's record can be held to it.

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Digest, Record, Seat, Witness};
use paizhuo_shared::protocol::{Ready, RoundHeader, RoundId, Table, TableId};
use serde::{Deserialize, Serialize};

use crate::platform::{random, storage};

const KEY: &str = "deals";
const DEALS_KEPT: usize = 200;

#[derive(Clone, Serialize, Deserialize)]
struct Deal {
    table_id: TableId,
    round_number: u32,
    /// Set once the round has been seen to begin. A record with another commitment is then caught,
    /// and cannot pass for a round that this browser never saw.
    round_id: Option<RoundId>,
    seat: Option<Seat>,
    commitment: Digest,
    entropy: String,
    /// The table said that it took the entropy.
    accepted: bool,
}

fn deals() -> Vec<Deal> {
    storage::get(KEY).unwrap_or_default()
}

/// The `ready` to send. Each commitment gets its own entropy, so a table that changes its secret
/// has learnt nothing of the new seed.
pub(super) fn offer(table: &Table, round_number: u32, ready: bool, loadout: Option<Json>) -> Ready {
    let mut deals = deals();
    let known = deals
        .iter()
        .find(|deal| deal.commitment == table.commitment);
    let entropy = known.map_or_else(random::hex::<16>, |deal| deal.entropy.clone());
    if ready && known.is_none() {
        deals.retain(|deal| deal.table_id != table.id || deal.round_number != round_number);
        deals.drain(..deals.len().saturating_sub(DEALS_KEPT - 1));
        deals.push(Deal {
            table_id: table.id.clone(),
            round_number,
            round_id: None,
            seat: None,
            commitment: table.commitment,
            entropy: entropy.clone(),
            accepted: false,
        });
        storage::set(KEY, &deals);
    }
    Ready {
        ready: Some(ready),
        entropy: ready.then_some(entropy),
        commitment: ready.then_some(table.commitment),
        loadout,
    }
}

/// The table has answered a `ready` under this commitment.
pub(super) fn accepted(commitment: Digest, ready: bool) {
    let mut deals = deals();
    if let Some(place) = deals.iter().position(|deal| deal.commitment == commitment) {
        match deals.get_mut(place) {
            Some(deal) if ready => deal.accepted = true,
            _ => drop(deals.remove(place)),
        }
        storage::set(KEY, &deals);
    }
}

/// A round has begun, with the viewer in `seat`.
pub(super) fn dealt(table: &TableId, round: &RoundHeader, seat: Option<Seat>) {
    let mut deals = deals();
    let Some(place) = deals.iter().position(|deal| {
        deal.round_id.is_none() && deal.table_id == *table && deal.round_number == round.number
    }) else {
        return;
    };
    match deals.get_mut(place) {
        Some(deal) if seat.is_some() => (deal.round_id, deal.seat) = (Some(round.id.clone()), seat),
        // Whoever gave up their seat before the deal has no part in its seed.
        _ => drop(deals.remove(place)),
    }
    storage::set(KEY, &deals);
}

/// What `record` must agree with. One from a file names no round, so it is known by its commitment
/// or by the entropy in it.
pub(super) fn of(round: Option<&RoundId>, record: &Record) -> Witness {
    let deals = deals();
    let named = |deal: &&Deal| round.is_some() && deal.round_id.as_ref() == round;
    let seat_with = |deal: &Deal| record.entropy.iter().position(|sent| *sent == deal.entropy);
    let alike = |deal: &&Deal| deal.commitment == record.commitment || seat_with(deal).is_some();
    let Some(deal) = deals.iter().find(named).or(deals.iter().find(alike)) else {
        return Witness::default();
    };
    let found = seat_with(deal).map(|place| Seat(place as u8));
    let seat = deal.seat.or(found).unwrap_or_default();
    Witness {
        commitment: Some(deal.commitment),
        entropy: (deal.accepted || found.is_some()).then(|| (seat, deal.entropy.clone())),
    }
}
