//! The open step's clock. It is never stored: a table that is loaded starts it afresh, so that
//! downtime costs nobody their time. It depends on public facts alone, so it tells no secret.

use std::time::Duration;

use paizhuo_engine::{Pacing, Step, StepKind, Timer};

use crate::host::{Moment, Now};

#[derive(Clone, Copy)]
pub(crate) struct Clock {
    step: Step,
    pub(crate) timer: Timer,
    pacing: Pacing,
    pub(crate) opened: Moment,
    pub(crate) deadline: Option<Deadline>,
    /// The end of a window's beat, if it keeps one.
    pub(crate) beat: Option<Deadline>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Deadline {
    pub(crate) at: Moment,
    /// The same moment on the wall clock.
    pub(crate) time: u64,
    length: Duration,
}

/// Why a step needs a clock.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Winding {
    /// Something has just been played.
    Play,
    /// The step was open already, before a restart, a freeze, a pause or a failed commit.
    Resumption,
}

impl Deadline {
    pub(crate) fn after(now: Now, length: Duration) -> Self {
        let Now { at, time } = now.after(length);
        Self { at, time, length }
    }

    pub(crate) fn length_in_millis(self) -> u32 {
        self.length.as_millis().try_into().unwrap_or(u32::MAX)
    }
}

impl Clock {
    /// The clock of `step`, given the one that has been running.
    pub(crate) fn following(
        running: Option<Self>,
        now: Now,
        (step, timer): (Step, Timer),
        pacing: Pacing,
        winding: Winding,
    ) -> Self {
        let length = pacing.time_limit(timer);
        let running = running.filter(|clock| clock.pacing.time_limit(clock.timer) == length);
        let same_step = running.filter(|clock| clock.step == step);
        let deadline = match same_step.or(running.filter(|clock| timer.continues(clock.timer))) {
            Some(clock) => clock.deadline,
            None => length.map(|length| Deadline::after(now, length)),
        };
        let beat = pacing.beat(timer).map(|beat| {
            let kept = same_step.and_then(|clock| clock.beat);
            kept.unwrap_or_else(|| match winding {
                Winding::Play => Deadline::after(now, beat),
                // One beat is too short for a page to connect again.
                Winding::Resumption => deadline.unwrap_or_else(|| {
                    Deadline::after(now, Duration::from_secs(timer.seconds.into()).max(beat))
                }),
            })
        });
        Self {
            step,
            timer,
            pacing,
            opened: same_step.map_or(now.at, |clock| clock.opened),
            deadline,
            beat,
        }
    }

    /// When a step with no beat may be closed, once nobody owes an answer.
    pub(crate) fn closes(self) -> Moment {
        self.opened + self.pacing.least_open_time(self.timer)
    }

    pub(crate) fn bots_answer(self) -> Moment {
        self.opened + self.pacing.bot_pause(self.timer)
    }

    pub(crate) fn has_run_out(self, now: Moment) -> bool {
        self.deadline.is_some_and(|deadline| deadline.at <= now)
    }

    /// Whether there is still time for any claim.
    pub(crate) fn is_open_window(self, now: Moment) -> bool {
        self.timer.kind == StepKind::Window
            && !self.has_run_out(now)
            && self.beat.is_none_or(|beat| now < beat.at)
    }
}

#[cfg(test)]
mod tests {
    use paizhuo_engine::Pace;

    use super::*;

    #[test]
    fn a_deadline_stands_through_a_step_and_a_span_and_no_further() {
        let wind = |running, seconds, step, span, people| {
            let timer = Timer {
                span,
                ..Timer::new(StepKind::Turn, 30)
            };
            let pacing = Pacing {
                pace: Pace::Normal,
                turn_seconds: None,
                people,
            };
            let now = Now::default().after(Duration::from_secs(seconds));
            Clock::following(running, now, (Step(step), timer), pacing, Winding::Play)
        };
        let first = Some(wind(None, 0, 1, Some(7), 2));
        let time = |step, span, people| Some(wind(first, 5, step, span, people).deadline?.time);
        assert_eq!(time(1, Some(7), 2), Some(30_000));
        assert_eq!(time(2, Some(7), 2), Some(30_000));
        assert_eq!(time(2, Some(8), 2), Some(35_000));
        assert_eq!(time(2, None, 2), Some(35_000));
        assert_eq!(time(1, Some(7), 1), None);
    }
}
