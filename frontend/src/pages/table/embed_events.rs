//! The events of play that the page around a frame hears. They hold no card and no token.

use leptos::prelude::*;
use paizhuo_shared::engine::{Outcome, Seat};
use paizhuo_shared::protocol::{RoundId, RuleId, TableId};
use serde::Serialize;

use crate::platform::effect::effect;
use crate::platform::embed::{is_framed, own_key, raise};
use crate::platform::storage;
use crate::session::Session;
use crate::stage::StageStatus;

/// The round whose end is still to be told. It is stored, so that a reload neither loses that event
/// nor repeats it.
const FOLLOWED: &str = "followed_round";

#[derive(Serialize)]
struct Detail {
    table_id: TableId,
    rule_id: RuleId,
    round_id: RoundId,
    round_number: u32,
    seat: Option<Seat>,
    outcome: Option<Outcome>,
}

fn detail(session: Session) -> Option<Detail> {
    let (table, round) = (session.table.get()?, session.round.get()?);
    Some(Detail {
        table_id: table.id,
        rule_id: table.rule_id,
        round_id: round.id,
        round_number: round.number,
        seat: session.seat.get(),
        outcome: session.outcome.get(),
    })
}

/// Raises `turn` and `round-end` as the stage shows them, while the calling component lasts.
pub(super) fn report_play(session: Session, status: StageStatus) {
    if !is_framed() {
        return;
    }
    effect(move |was: Option<bool>| {
        let my_turn = status.my_turn.get();
        if my_turn
            && was != Some(true)
            && let Some(detail) = untrack(|| detail(session))
        {
            raise("turn", &detail);
        }
        my_turn
    });
    let key = own_key(FOLLOWED);
    effect(move || {
        let Some(detail) = detail(session) else {
            return;
        };
        let followed = storage::get::<RoundId>(&key).as_ref() == Some(&detail.round_id);
        match detail.outcome {
            None if !followed => _ = storage::set(&key, &detail.round_id),
            Some(_) if followed && status.settled.get() => {
                storage::remove(&key);
                raise("round-end", &detail);
            }
            _ => {}
        }
    });
}
