//! A loading barrier: each player's progress is passed on, and a bot covers for one who is late.

use paizhuo_engine::{Round, Seat, StepKind};
use paizhuo_protocol::{Progress, UserId};

use crate::scene::Scene;

#[derive(Default)]
pub(crate) struct Barrier {
    /// Those who missed this round's, and have not been heard from since.
    late: Vec<UserId>,
}

impl Barrier {
    /// What the viewers are to be told of a player's progress.
    pub(crate) fn progress(scene: &Scene, user: &UserId, percent: u8) -> Option<Progress> {
        Some(Progress {
            seat: Some(scene.document.seat_of(user).filter(|_| is_open(scene))?),
            table_id: scene.document.id.clone(),
            percent,
        })
    }

    /// For a seat whose time is up. True if that was at a barrier.
    pub(crate) fn time_out(&mut self, scene: &Scene, seat: Seat) -> bool {
        let person = scene.document.people().find(|(at, _)| *at == seat);
        let late = person.filter(|_| is_open(scene));
        self.late.extend(late.map(|(_, it)| it.user_id.clone()));
        late.is_some()
    }

    pub(crate) fn covers(&self, user: &UserId) -> bool {
        self.late.contains(user)
    }

    /// True if a bot was covering for them.
    pub(crate) fn heard_from(&mut self, user: &UserId) -> bool {
        self.late.extract_if(.., |late| late == user).count() > 0
    }
}

fn is_open(scene: &Scene) -> bool {
    let timer = scene.round().and_then(Round::timer);
    timer.is_some_and(|timer| timer.kind == StepKind::Barrier)
}
