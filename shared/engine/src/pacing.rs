//! How long things take. A round has no clock: whoever runs it asks here, waits, and then acts.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Seat;

/// What a game says of its open step. It comes from public facts, so it is the same for everyone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timer {
    pub kind: StepKind,
    /// The rule's own time limit.
    pub seconds: u32,
    /// Consecutive steps with the same number share one deadline, as the actions of one turn do.
    /// With `None`, the step has a deadline of its own.
    pub span: Option<u32>,
    /// In a window, the seat that is asked whatever it holds. Waiting for it gives nothing away.
    pub lead: Option<Seat>,
    /// Set if the step may go on past its time, out of a time bank.
    pub reserve: Option<Reserve>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reserve {
    /// The seat that everyone knows to be on turn.
    pub seat: Seat,
    /// What each seat's bank holds at the deal.
    pub seconds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKind {
    /// One seat's move.
    Turn,
    /// One seat's quick answer, such as whether to take a card.
    Prompt,
    /// Several seats answer at once, and who has answered is public.
    Open,
    /// An open step in which each client says that it has loaded. A bot covers for a seat that is late.
    Barrier,
    /// Several seats may be asked, in secret. It ends with a `close`.
    Window,
}

impl Timer {
    pub fn new(kind: StepKind, seconds: u32) -> Self {
        Self {
            kind,
            seconds,
            span: None,
            lead: None,
            reserve: None,
        }
    }

    /// Whether the deadline of the step before, which had the timer `earlier`, still stands.
    pub fn continues(self, earlier: Self) -> bool {
        self.span.is_some() && self.span == earlier.span
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    /// Bots pause, and a window lasts one beat, whoever could claim, unless a seat holds it in public.
    #[default]
    Normal,
    /// Every window runs its full time, so a pause says nothing. It needs clocks.
    Strict,
    /// No pause at all.
    Instant,
}

/// A table's settings, as far as they bear on time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pacing {
    pub pace: Pace,
    /// `None` keeps the rule's clocks, and 0 switches them all off.
    pub turn_seconds: Option<u32>,
    /// The seats that people hold. One person keeps nobody waiting, and so has no clock.
    pub people: usize,
}

const BEAT: Duration = Duration::from_secs(3);
const WINDOW_MINIMUM: Duration = Duration::from_millis(900);
const BOT_TURN: Duration = Duration::from_millis(900);
/// Shorter than a window's minimum, so that a window does not last longer when a bot has a claim.
const BOT_ANSWER: Duration = Duration::from_millis(400);

impl Pacing {
    /// How long the seats have to answer, or `None` without clocks.
    pub fn time_limit(self, timer: Timer) -> Option<Duration> {
        let seconds = match (self.turn_seconds, timer.kind) {
            _ if self.people < 2 => 0,
            (Some(0), _) => 0,
            (None, _) | (_, StepKind::Open | StepKind::Barrier) => timer.seconds,
            (Some(chosen), StepKind::Turn) => chosen,
            (Some(chosen), StepKind::Prompt | StepKind::Window) => chosen.min(timer.seconds),
        };
        (seconds > 0).then(|| Duration::from_secs(seconds.into()))
    }

    /// Whether somebody else would learn of a hand from a pause, unless the table prevents it.
    pub fn keeps_a_beat(self) -> bool {
        self.pace == Pace::Normal && self.people > 1
    }

    /// How long a window waits for claims, if it does not wait for each seat that has one.
    pub fn beat(self, timer: Timer) -> Option<Duration> {
        (timer.kind == StepKind::Window && self.keeps_a_beat())
            .then(|| self.time_limit(timer).map_or(BEAT, |limit| limit.min(BEAT)))
    }

    /// How long after it opened a step that nobody owes an answer may be closed.
    pub fn least_open_time(self, timer: Timer) -> Duration {
        match (timer.kind, self.pace) {
            (StepKind::Window, Pace::Normal) => WINDOW_MINIMUM,
            (StepKind::Window, Pace::Strict) => self.time_limit(timer).unwrap_or(WINDOW_MINIMUM),
            _ => Duration::ZERO,
        }
    }

    /// How long after a step opened a bot answers it, so that people can follow.
    pub fn bot_pause(self, timer: Timer) -> Duration {
        match (self.pace, timer.kind) {
            (Pace::Instant, _) => Duration::ZERO,
            (_, StepKind::Turn) => BOT_TURN,
            _ => BOT_ANSWER,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pacing(pace: Pace, turn_seconds: Option<u32>, people: usize) -> Pacing {
        Pacing {
            pace,
            turn_seconds,
            people,
        }
    }

    fn limits(turn_seconds: Option<u32>, people: usize) -> [Option<u64>; 2] {
        let pacing = pacing(Pace::Normal, turn_seconds, people);
        [(StepKind::Turn, 30), (StepKind::Window, 10)]
            .map(|(kind, seconds)| Some(pacing.time_limit(Timer::new(kind, seconds))?.as_secs()))
    }

    #[test]
    fn a_table_s_setting_replaces_the_turn_clock_and_caps_the_others() {
        assert_eq!(limits(None, 4), [Some(30), Some(10)]);
        assert_eq!(limits(Some(60), 4), [Some(60), Some(10)]);
        assert_eq!(limits(Some(5), 2), [Some(5), Some(5)]);
    }

    #[test]
    fn clocks_are_off_at_zero_and_for_one_person() {
        assert_eq!(limits(Some(0), 4), [None, None]);
        assert_eq!(limits(Some(30), 1), [None, None]);
    }

    #[test]
    fn only_a_window_among_people_at_the_normal_pace_has_a_beat() {
        let beat = |pace, turn_seconds, people, kind| {
            let pacing = pacing(pace, turn_seconds, people);
            pacing.beat(Timer::new(kind, 10)).map(|beat| beat.as_secs())
        };
        assert_eq!(beat(Pace::Normal, None, 2, StepKind::Window), Some(3));
        assert_eq!(beat(Pace::Normal, Some(0), 4, StepKind::Window), Some(3));
        assert_eq!(beat(Pace::Normal, Some(2), 4, StepKind::Window), Some(2));
        assert_eq!(beat(Pace::Normal, None, 1, StepKind::Window), None);
        assert_eq!(beat(Pace::Normal, None, 4, StepKind::Prompt), None);
        assert_eq!(beat(Pace::Strict, None, 4, StepKind::Window), None);
        assert_eq!(beat(Pace::Instant, None, 4, StepKind::Window), None);
    }

    #[test]
    fn a_window_lasts_as_the_pace_says() {
        let least = |pace| pacing(pace, None, 2).least_open_time(Timer::new(StepKind::Window, 10));
        assert_eq!(least(Pace::Instant), Duration::ZERO);
        assert_eq!(least(Pace::Normal), WINDOW_MINIMUM);
        assert_eq!(least(Pace::Strict), Duration::from_secs(10));
    }
}
