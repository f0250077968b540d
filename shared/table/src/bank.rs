//! The time bank: a reserve for each seat in a round, which is drawn on once a step's own time is
//! up. Like the clock it is never stored, so a restart fills it again.

use std::time::Duration;

use paizhuo_engine::{MAX_SEATS, Seat};
use paizhuo_protocol::TimeBank;

use crate::clock::Deadline;
use crate::scene::Scene;

#[derive(Clone, Copy, Default)]
pub(crate) struct Bank {
    /// By seat, in milliseconds, without a draw that is under way.
    spent: [u32; MAX_SEATS as usize],
    /// The seat whose bank the clock is running on, and when that will be empty.
    draw: Option<(Seat, Deadline)>,
}

impl Bank {
    /// The new deadline, if the clock has run out on a person who has time in the bank.
    pub(crate) fn draw(&mut self, scene: &Scene) -> Option<Deadline> {
        let clock = scene.clock?;
        let reserve = clock.timer.reserve?;
        let due = self.draw.is_none() && clock.has_run_out(scene.now.at);
        let left = self.left(reserve.seat, reserve.seconds);
        (due && left > 0 && scene.is_deciding(reserve.seat)).then(|| {
            let deadline = Deadline::after(scene.now, Duration::from_millis(left.into()));
            self.draw = Some((reserve.seat, deadline));
            deadline
        })
    }

    /// Takes what was used, once the clock has left the draw's deadline behind.
    pub(crate) fn settle(&mut self, scene: &Scene) {
        let running = scene.clock.and_then(|clock| clock.deadline);
        if let Some((seat, deadline)) = self.draw.take_if(|(_, end)| Some(*end) != running)
            && let Some(spent) = self.spent.get_mut(seat.index())
        {
            let unused = deadline.at.saturating_sub(scene.now.at).as_millis() as u32;
            *spent = spent.saturating_add(deadline.length_in_millis().saturating_sub(unused));
        }
    }

    /// Time that was lost through no fault of the player's costs them nothing.
    pub(crate) fn forgive(&mut self) {
        self.draw = None;
    }

    pub(crate) fn shown(&self, scene: &Scene) -> Option<TimeBank> {
        let clock = scene.clock.filter(|clock| clock.deadline.is_some())?;
        let seconds = clock.timer.reserve?.seconds;
        let seats = Seat::all(scene.round()?.seats());
        Some(TimeBank {
            left: seats.map(|seat| self.left(seat, seconds)).collect(),
            drawing: self.draw.map(|(seat, _)| seat),
        })
    }

    fn left(&self, seat: Seat, seconds: u32) -> u32 {
        let spent = self.spent.get(seat.index());
        spent.map_or(0, |spent| {
            seconds.saturating_mul(1000).saturating_sub(*spent)
        })
    }
}
