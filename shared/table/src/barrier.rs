//! A loading barrier: each player's progress is passed on, and a bot covers for one who is late.

use paizhuo_engine::{Round, StepKind};
use paizhuo_protocol::{Progress, UserId};

use crate::scene::Scene;

/// What the viewers are to be told of a player's progress.
pub(crate) fn progress(scene: &Scene, user: &UserId, percent: u8) -> Option<Progress> {
    Some(Progress {
        seat: Some(scene.document.seat_of(user).filter(|_| is_open(scene))?),
        table_id: scene.document.id.clone(),
        percent,
    })
}

pub(crate) fn is_open(scene: &Scene) -> bool {
    let timer = scene.round().and_then(Round::timer);
    timer.is_some_and(|timer| timer.kind == StepKind::Barrier)
}
