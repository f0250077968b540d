//! Notices that the whole server has stood still, as under SIGSTOP or in a paused VM. Nobody could
//! play meanwhile, so tables give that time back, as they do after a restart.

use std::sync::Weak;
use std::time::Duration;

use tokio::time::Instant;

use super::Tables;
use super::task::Task;
use crate::base::locked::Locked;
use crate::base::wall_clock;

const PERIOD: Duration = Duration::from_millis(500);
const SHORTEST_FREEZE: Duration = Duration::from_secs(2);

pub(super) struct Pulse(Locked<Felt>);

struct Felt {
    at: Instant,
    /// The same moment on the wall clock, which alone goes on in some paused machines.
    time: u64,
    thawed: Option<Instant>,
}

impl Pulse {
    pub(super) fn new() -> Self {
        Self(Locked::new(Felt {
            at: Instant::now(),
            time: wall_clock::now(),
            thawed: None,
        }))
    }

    /// When the last freeze ended. Whoever asks first after one finds it, so no timer can be ahead of that.
    pub(super) fn thawed(&self) -> Option<Instant> {
        let mut felt = self.0.lock();
        let (at, time) = (Instant::now(), wall_clock::now());
        let gap = (at - felt.at).max(Duration::from_millis(time.abs_diff(felt.time)));
        if gap >= SHORTEST_FREEZE {
            let seconds = gap.as_secs();
            tracing::warn!(
                seconds,
                "the server stood still, or its clock was set; turn clocks start again"
            );
            felt.thawed = Some(at);
        }
        (felt.at, felt.time) = (at, time);
        felt.thawed
    }

    pub(super) async fn keep(tables: Weak<Tables>) {
        let mut known = None;
        loop {
            tokio::time::sleep(PERIOD).await;
            let Some(tables) = tables.upgrade() else {
                return;
            };
            let thawed = tables.pulse.thawed();
            if std::mem::replace(&mut known, thawed) != thawed {
                tables.rouse();
            }
        }
    }
}

impl Task {
    /// Starts the clock and every grace period again, if the server has stood still since they began.
    pub(super) fn make_up_for_a_freeze(&mut self) {
        let thawed = self.tables.pulse.thawed();
        if thawed.is_some_and(|thawed| thawed > self.presence.watched_since) {
            self.presence.watched_since = Instant::now();
            self.presence.excuse_all();
            (self.clock, self.changed) = (None, true);
            self.announce(None);
        }
    }

    /// A socket that is dropped for its silence now may only have gone unheard.
    pub(super) fn was_frozen_lately(&self) -> bool {
        let thawed = self.tables.pulse.thawed();
        thawed.is_some_and(|thawed| thawed.elapsed() < self.tables.limits.silence)
    }
}
