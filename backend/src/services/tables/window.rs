//! A claim window that keeps a beat. How long it lasts follows from public facts alone: the beat,
//! the answer of the seat that is always asked, and who has said "wait". Whoever else is asked has
//! that long, and is then answered for as at a time-out, which takes a win.

use paizhuo_shared::engine::{ActError, Actor, Entry, Rng, Seat, Step};
use paizhuo_shared::protocol::{ApiError, ErrorCode, UserId, Wait, Window};
use tokio::time::Instant;

use super::live_round::{Move, consult};
use super::task::Task;
use crate::base::errors::{Answer, not_seated};
use crate::base::random;

/// Who has said "wait" at one step.
#[derive(Default)]
pub(super) struct Holds {
    step: Step,
    /// Each with whether it still holds the window.
    seats: Vec<(Seat, bool)>,
}

impl Holds {
    fn at(&self, step: Step) -> &[(Seat, bool)] {
        if self.step == step { &self.seats } else { &[] }
    }

    fn set(&mut self, step: Step, seat: Seat, on: bool) {
        if std::mem::replace(&mut self.step, step) != step {
            self.seats.clear();
        }
        self.seats.retain(|(other, _)| *other != seat);
        self.seats.push((seat, on));
    }
}

impl Task {
    pub(super) fn keeps_a_beat(&self) -> bool {
        self.clock.is_some_and(|clock| clock.beat.is_some())
    }

    pub(super) fn window(&self) -> Option<Window> {
        Some(Window {
            beat_ends: self.clock?.beat?.time,
            held_by: self.holders().collect(),
        })
    }

    /// A seat says "wait", or takes it back. Whether it has a claim plays no part.
    pub(super) fn wait(&mut self, user: &UserId, Wait { on, step }: Wait) -> Answer<()> {
        let seat = self.document.seat_of(user).ok_or_else(not_seated)?;
        if self.document.paused_by.is_some() {
            return Err(ApiError::new(ErrorCode::Paused, "the table is paused"));
        }
        let open = self.keeps_a_beat() && step.is_none_or(|step| step == self.step());
        match (open, on.unwrap_or(true)) {
            (true, true) => self.holds.set(self.step(), seat, true),
            (true, false) => self.release(seat),
            (false, true) => {
                let message = "no claim window that keeps a beat is open";
                return Err(ApiError::new(ErrorCode::StaleStep, message).because("window_closed"));
            }
            (false, false) => {}
        }
        self.attend(user);
        Ok(())
    }

    /// For a seat that has answered too: others see the same whether it had anything to answer.
    pub(super) fn release(&mut self, seat: Seat) {
        if self.has_held(seat) {
            self.holds.set(self.step(), seat, false);
        }
    }

    /// When the window closes as things stand. `None` if it waits for somebody, with no clock.
    pub(super) fn window_closes_at(&self) -> Option<Instant> {
        let (clock, live) = self.clock.zip(self.live.as_ref())?;
        let deciding = |seat| live.round().owes(seat) && self.plays_in_person(seat);
        let awaited = clock.timer.lead.is_some_and(deciding) || self.holders().next().is_some();
        let end = if awaited { clock.deadline } else { clock.beat };
        end.map(|end| end.at)
    }

    /// For a window that is due to close: those who have asked always to be waited for, and have a
    /// claim, say "wait". The pause is then known to be theirs, and casts no doubt on anyone else.
    pub(super) fn wait_for_the_slow(&mut self) -> bool {
        let Some((clock, live)) = self.clock.zip(self.live.as_ref()) else {
            return false;
        };
        if clock.beat.is_none() || clock.has_run_out(Instant::now()) {
            return false;
        }
        let patient = (self.document.people()).filter(|(_, person)| person.always_wait);
        let slow: Vec<Seat> = patient
            .map(|(seat, _)| seat)
            .filter(|&seat| live.round().owes(seat) && self.plays_in_person(seat))
            .filter(|&seat| !self.has_held(seat))
            .collect();
        for &seat in &slow {
            self.holds.set(self.step(), seat, true);
        }
        self.announce(None);
        !slow.is_empty()
    }

    /// Answers for a seat that has not. It is done here and not on the bots' threads, so that it is
    /// in the same commit as the close, and delays it by nothing that could be measured.
    pub(super) fn answer_for(&mut self, seat: Seat) -> Answer<Entry> {
        let viewer = (self.live.as_ref()).map(|live| live.round().viewer(Some(seat)));
        let chosen = consult(|| {
            let action = viewer.and_then(|it| it.timeout(&mut Rng::from_key(random::bytes())));
            action.ok_or_else(|| ActError::Fault(format!("it has no move for seat {seat}")))
        });
        let action = chosen.map_err(|error| self.fault(error))?;
        let answered = self.apply(Move::Act {
            seat,
            action: &action,
            by: Actor::Timeout,
            action_id: None,
        });
        answered.map_err(|error| match error.code {
            ErrorCode::Unavailable => error,
            _ => self.fault(ActError::Fault(error.message)),
        })
    }

    /// Whether `entry` answers for a person who was given only the beat.
    pub(super) fn was_missed(&self, entry: &Entry) -> bool {
        let hurried = |seat| {
            self.clock.is_some_and(|it| it.timer.lead != Some(seat))
                && self.plays_in_person(seat)
                && !self.has_held(seat)
        };
        entry.by == Actor::Timeout && self.keeps_a_beat() && entry.seat.is_some_and(hurried)
    }

    fn holders(&self) -> impl Iterator<Item = Seat> {
        let holds = self.holds.at(self.step()).iter();
        holds.filter_map(|&(seat, on)| (on && self.plays_in_person(seat)).then_some(seat))
    }

    fn has_held(&self, seat: Seat) -> bool {
        let mut holds = self.holds.at(self.step()).iter();
        holds.any(|(other, _)| *other == seat)
    }

    fn plays_in_person(&self, seat: Seat) -> bool {
        self.table.players.iter().any(|player| {
            player.seat == seat && player.user_id.is_some() && !player.autoplay && !player.stand_in
        })
    }
}
