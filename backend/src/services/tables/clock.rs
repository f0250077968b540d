//! The open step's clock. It is never stored: a table that is loaded starts it afresh, so that
//! downtime costs nobody their time. It depends on public facts alone, so it tells no secret.

use std::time::Duration;

use paizhuo_shared::engine::{Pacing, Step, StepKind, Timer};
use tokio::time::Instant;

use crate::base::wall_clock;

#[derive(Clone, Copy)]
pub(super) struct Clock {
    step: Step,
    pub(super) timer: Timer,
    pacing: Pacing,
    opened: Instant,
    pub(super) deadline: Option<Deadline>,
    /// The end of a window's beat, if it keeps one.
    pub(super) beat: Option<Deadline>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Deadline {
    pub(super) at: Instant,
    /// The same moment on the wall clock.
    pub(super) time: u64,
    length: Duration,
}

/// Why a step needs a clock.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Winding {
    /// Something has just been played.
    Play,
    /// The step was open already, before a restart, a freeze, a pause or a failed commit.
    Resumption,
}

impl Deadline {
    fn after(length: Duration) -> Self {
        Self {
            at: Instant::now() + length,
            time: wall_clock::after(length),
            length,
        }
    }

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
        winding: Winding,
    ) -> Self {
        let length = pacing.time_limit(timer);
        let running =
            running.filter(|clock| clock.deadline.map(|deadline| deadline.length) == length);
        let same_step = running.filter(|clock| clock.step == step);
        let deadline = match same_step.or(running.filter(|clock| timer.continues(clock.timer))) {
            Some(clock) => clock.deadline,
            None => length.map(Deadline::after),
        };
        let beat = pacing.beat(timer).map(|beat| {
            let kept = same_step.and_then(|clock| clock.beat);
            kept.unwrap_or_else(|| match winding {
                Winding::Play => Deadline::after(beat),
                // One beat is too short for a page to connect again.
                Winding::Resumption => deadline.unwrap_or_else(|| {
                    Deadline::after(Duration::from_secs(timer.seconds.into()).max(beat))
                }),
            })
        });
        Self {
            step,
            timer,
            pacing,
            opened: same_step.map_or_else(Instant::now, |clock| clock.opened),
            deadline,
            beat,
        }
    }

    /// When a step with no beat may be closed, once nobody owes an answer.
    pub(super) fn closes(self) -> Instant {
        self.opened + self.pacing.least_open_time(self.timer)
    }

    pub(super) fn bots_answer(self) -> Instant {
        self.opened + self.pacing.bot_pause(self.timer)
    }

    pub(super) fn has_run_out(self, now: Instant) -> bool {
        self.deadline.is_some_and(|deadline| deadline.at <= now)
    }

    /// Whether there is still time for any claim.
    pub(super) fn is_open_window(self, now: Instant) -> bool {
        self.timer.kind == StepKind::Window
            && !self.has_run_out(now)
            && self.beat.is_none_or(|beat| now < beat.at)
    }
}

#[cfg(test)]
mod tests {
    use paizhuo_shared::engine::Pace;

    use super::*;

    #[test]
    fn a_deadline_stands_through_a_step_and_a_span_and_no_further() {
        let pacing = Pacing {
            pace: Pace::Normal,
            turn_seconds: None,
            people: 2,
        };
        let timer = |span| Timer {
            span,
            ..Timer::new(StepKind::Turn, 30)
        };
        let mut first = Clock::following(None, Step(1), timer(Some(7)), pacing, Winding::Play);
        first.deadline.as_mut().unwrap().time = 1;
        let time = |step, span, pacing| {
            Clock::following(Some(first), Step(step), timer(span), pacing, Winding::Play)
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
