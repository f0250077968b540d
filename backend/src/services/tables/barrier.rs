//! A loading barrier: each player's progress is passed on, and a bot covers for one who is late.

use paizhuo_shared::engine::{Seat, StepKind};
use paizhuo_shared::protocol::{FromServer, Progress, UserId};

use super::task::Task;

impl Task {
    pub(super) fn at_barrier(&self) -> bool {
        let timer = self.live.as_ref().and_then(|live| live.round().timer());
        timer.is_some_and(|timer| timer.kind == StepKind::Barrier)
    }

    pub(super) fn take_progress(&mut self, user: &UserId, percent: u8) {
        let Some(seat) = self.document.seat_of(user) else {
            return;
        };
        if self.at_barrier() {
            self.audience.tell_now(&FromServer::Progress(Progress {
                table_id: self.document.id.clone(),
                seat: Some(seat),
                percent,
            }));
        }
        if percent == Progress::DONE {
            self.end_cover(user);
        }
    }

    pub(super) fn cover_for(&mut self, seat: Seat) {
        let late = self.document.people().filter(|(at, _)| *at == seat);
        (self.presence.late).extend(late.map(|(_, person)| person.user_id.clone()));
        self.changed = true;
    }

    pub(super) fn end_cover(&mut self, user: &UserId) {
        self.changed |= self.presence.late.contains(user);
        self.presence.late.retain(|late| late != user);
    }
}
