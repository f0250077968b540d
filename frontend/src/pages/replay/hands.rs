//! The cards that each seat was left with. A round's record is open to all once it has ended.

use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::Json;
use paizhuo_shared::engine::Seat;
use paizhuo_shared::protocol::RoundId;
use paizhuo_worker::{Ask, Views};

use crate::platform::worker;
use crate::session::{self, Session};
use crate::stage::StageStatus;
use crate::widgets::{dynamic, group, nothing};

pub(super) fn hands(session: Session, status: StageStatus) -> AnyView {
    let wanted = Memo::new(move |_| {
        let round = session.round.with(|round| Some(round.as_ref()?.id.clone()));
        round.filter(|_| status.hands_left(&[]).is_some())
    });
    dynamic(move || {
        let views = RwSignal::new(None);
        if let Some(round) = wanted.get() {
            spawn_local(async move { _ = views.try_set(last_views(&round).await) });
        }
        dynamic(move || {
            let hands = views.with(|views| status.hands_left(views.as_ref()?));
            let shown = hands.map(|hands| group("div", "breakdown", vec![hands]));
            shown.map_or_else(nothing, |shown| group("div", "hands-left", vec![shown]))
        })
    })
}

/// The check of the deal beside it says why a record could not be had.
async fn last_views(round: &RoundId) -> Option<Vec<(Seat, Json)>> {
    let (record, actions) = (session::record_of(round).await.ok()?, u32::MAX);
    let views: Views = worker::ask(&Ask::Views { record, actions }).await.ok()?;
    Some(views.seats)
}
