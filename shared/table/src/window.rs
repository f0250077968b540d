//! A claim window that keeps a beat. How long it lasts follows from public facts alone: the beat,
//! the answer of the seat that is always asked, and who has said "wait". Whoever else is asked has
//! that long, and is then answered for as at a time-out, which takes a win.

use paizhuo_engine::{Actor, Entry, Seat, Step};
use paizhuo_protocol::refusals::{Answer, not_seated, paused};
use paizhuo_protocol::{ApiError, ErrorCode, UserId, Wait, Window};

use crate::host::Moment;
use crate::scene::Scene;

/// Who has said "wait" at one step.
#[derive(Default)]
pub(crate) struct Holds {
    step: Step,
    /// Each with whether it still holds the window.
    seats: Vec<(Seat, bool)>,
}

impl Holds {
    pub(crate) fn shown(&self, scene: &Scene) -> Option<Window> {
        Some(Window {
            beat_ends: scene.clock?.beat?.time,
            held_by: self.holders(scene).collect(),
        })
    }

    /// A seat says "wait", or takes it back. Whether it has a claim plays no part.
    pub(crate) fn wait(&mut self, scene: &Scene, user: &UserId, wait: Wait) -> Answer<()> {
        let seat = scene.document.seat_of(user).ok_or_else(not_seated)?;
        if scene.document.paused_by.is_some() {
            return Err(paused());
        }
        let open = keeps_a_beat(scene) && wait.step.is_none_or(|step| step == scene.step());
        match (open, wait.on.unwrap_or(true)) {
            (true, true) => self.set(scene, seat, true),
            (true, false) => self.release(scene, seat),
            (false, true) => {
                let message = "no claim window that keeps a beat is open";
                return Err(ApiError::new(ErrorCode::StaleStep, message).because("window_closed"));
            }
            (false, false) => {}
        }
        Ok(())
    }

    /// For a seat that has answered too: others see the same whether it had anything to answer.
    pub(crate) fn release(&mut self, scene: &Scene, seat: Seat) {
        if self.has_held(scene, seat) {
            self.set(scene, seat, false);
        }
    }

    /// When the open step closes as things stand. `None` if it waits for an answer, or for a
    /// window's holder with no clock.
    pub(crate) fn closes_at(&self, scene: &Scene) -> Option<Moment> {
        let (clock, round) = scene.clock.zip(scene.round())?;
        if clock.beat.is_none() {
            return round.owing().next().is_none().then(|| clock.closes());
        }
        let awaited = clock.timer.lead.is_some_and(|seat| scene.is_deciding(seat))
            || self.holders(scene).next().is_some();
        let end = if awaited { clock.deadline } else { clock.beat };
        end.map(|end| end.at)
    }

    /// For a window that is due to close: those who have asked always to be waited for, and have a
    /// claim, say "wait". The pause is then known to be theirs, and casts no doubt on anyone else.
    pub(crate) fn wait_for_the_slow(&mut self, scene: &Scene) -> bool {
        let has_time = (scene.clock).is_some_and(|clock| !clock.has_run_out(scene.now.at));
        let mut any = false;
        for (seat, person) in scene.document.people() {
            let slow = person.always_wait && has_time && keeps_a_beat(scene);
            if slow && scene.is_deciding(seat) && !self.has_held(scene, seat) {
                self.set(scene, seat, true);
                any = true;
            }
        }
        any
    }

    /// Whether `entry` answers for a person who was given only the beat.
    pub(crate) fn was_missed(&self, scene: &Scene, entry: &Entry) -> bool {
        let hurried = |seat| {
            scene.clock.is_some_and(|it| it.timer.lead != Some(seat))
                && scene.plays_in_person(seat)
                && !self.has_held(scene, seat)
        };
        entry.by == Actor::Timeout && keeps_a_beat(scene) && entry.seat.is_some_and(hurried)
    }

    fn at(&self, scene: &Scene) -> impl Iterator<Item = (Seat, bool)> {
        let current = self.step == scene.step();
        self.seats.iter().copied().filter(move |_| current)
    }

    fn set(&mut self, scene: &Scene, seat: Seat, on: bool) {
        if std::mem::replace(&mut self.step, scene.step()) != scene.step() {
            self.seats.clear();
        }
        self.seats.retain(|(other, _)| *other != seat);
        self.seats.push((seat, on));
    }

    fn holders(&self, scene: &Scene) -> impl Iterator<Item = Seat> {
        (self.at(scene))
            .filter_map(|(seat, on)| (on && scene.plays_in_person(seat)).then_some(seat))
    }

    fn has_held(&self, scene: &Scene, seat: Seat) -> bool {
        self.at(scene).any(|(other, _)| other == seat)
    }
}

fn keeps_a_beat(scene: &Scene) -> bool {
    scene.clock.is_some_and(|clock| clock.beat.is_some())
}
