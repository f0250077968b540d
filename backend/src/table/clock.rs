//! The open step's clock. It is never stored: a table that is loaded starts it afresh, so that
//! downtime costs nobody their time. It depends on public facts alone, so it tells no secret.

use std::time::Duration;

use paizhuo_shared::engine::{Pacing, Step, Timer};
use tokio::time::Instant;

use crate::wall_clock;

#[derive(Clone, Copy)]
pub(super) struct Clock {
    step: Step,
    pub(super) timer: Timer,
    pacing: Pacing,
    opened: Instant,
    pub(super) deadline: Option<Deadline>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Deadline {
    pub(super) at: Instant,
    /// The same moment on the wall clock.
    pub(super) time: u64,
    length: Duration,
}

impl Deadline {
    pub(super) fn length_in_millis(self) -> u32 {
        self.length.as_millis().try_into().unwrap_or(u32::MAX)
    }
}

impl Clock {
    /// The clock of `step`, given the one that has been running.
    pub(super) fn following(
        running: Option<Self>,
        step: Step,
        timer: Timer,
        pacing: Pacing,
    ) -> Self {
        let (now, length) = (Instant::now(), pacing.time_limit(timer));
        let running =
            running.filter(|clock| clock.deadline.map(|deadline| deadline.length) == length);
        let same_step = running.filter(|clock| clock.step == step);
        let deadline = match same_step.or(running.filter(|clock| timer.continues(clock.timer))) {
            Some(clock) => clock.deadline,
            None => length.map(|length| Deadline {
                at: now + length,
                time: wall_clock::after(length),
                length,
            }),
        };
        Self {
            step,
            timer,
            pacing,
            opened: same_step.map_or(now, |clock| clock.opened),
            deadline,
        }
    }

    /// When the step may be closed, once nobody owes an answer.
    pub(super) fn closes(self) -> Instant {
        self.opened + self.pacing.least_open_time(self.timer)
    }

    pub(super) fn bots_answer(self) -> Instant {
        self.opened + self.pacing.bot_pause(self.timer)
    }

    pub(super) fn has_run_out(self, now: Instant) -> bool {
        self.deadline.is_some_and(|deadline| deadline.at <= now)
    }
}

#[cfg(test)]
mod tests {
    use paizhuo_shared::engine::{Pace, StepKind};

    use super::*;

    #[test]
    fn a_deadline_stands_through_a_step_and_a_span_and_no_further() {
        let pacing = Pacing {
            pace: Pace::Normal,
            turn_seconds: None,
            people: 2,
        };
        let timer = |span| Timer {
            kind: StepKind::Turn,
            seconds: 30,
            span,
        };
        let mut first = Clock::following(None, Step(1), timer(Some(7)), pacing);
        first.deadline.as_mut().unwrap().time = 1;
        let time = |step, span, pacing| {
            Clock::following(Some(first), Step(step), timer(span), pacing)
                .deadline
                .map(|deadline| deadline.time)
        };
        assert_eq!(time(1, Some(7), pacing), Some(1));
        assert_eq!(time(2, Some(7), pacing), Some(1));
        assert!(time(2, Some(8), pacing) > Some(1));
        assert!(time(2, None, pacing) > Some(1));
        assert_eq!(
            time(
                1,
                Some(7),
                Pacing {
                    people: 1,
                    ..pacing
                }
            ),
            None
        );
    }
}
