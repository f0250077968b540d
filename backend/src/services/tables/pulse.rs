//! Notices that the whole server has stood still, as under SIGSTOP or in a paused VM. Nobody could
//! play meanwhile, so tables give that time back, as they do after a restart.

use std::sync::Weak;
use std::time::Duration;

use paizhuo_shared::table::{Moment, Now};
use tokio::time::Instant;

use super::Tables;
use crate::base::locked::Locked;
use crate::base::wall_clock;

const PERIOD: Duration = Duration::from_millis(500);
const SHORTEST_FREEZE: Duration = Duration::from_secs(2);

/// The tables' clock.
pub(super) struct Pulse {
    origin: Instant,
    /// The last reading, and when the last freeze ended: zero if there has been none.
    felt: Locked<(Now, Moment)>,
}

impl Pulse {
    pub(super) fn new() -> Self {
        let (at, time) = (Moment::ZERO, wall_clock::now());
        Self {
            origin: Instant::now(),
            felt: Locked::new((Now { at, time }, at)),
        }
    }

    pub(super) fn moment(&self) -> Moment {
        self.origin.elapsed()
    }

    pub(super) fn instant(&self, moment: Moment) -> Instant {
        self.origin + moment
    }

    /// The time, and when the last freeze ended. Whoever asks first after one finds it, so no timer
    /// can be ahead of that.
    pub(super) fn feel(&self) -> (Now, Moment) {
        let mut felt = self.felt.lock();
        let (at, time, last) = (self.moment(), wall_clock::now(), felt.0);
        // Only the wall clock goes on in some paused machines.
        let gap = (at.saturating_sub(last.at)).max(Duration::from_millis(time.abs_diff(last.time)));
        if gap >= SHORTEST_FREEZE {
            let seconds = gap.as_secs();
            tracing::warn!(
                seconds,
                "the server stood still, or its clock was set; turn clocks start again"
            );
            felt.1 = at;
        }
        felt.0 = Now { at, time };
        *felt
    }

    pub(super) async fn keep(tables: Weak<Tables>) {
        let mut known = Moment::ZERO;
        loop {
            tokio::time::sleep(PERIOD).await;
            let Some(tables) = tables.upgrade() else {
                return;
            };
            let (_, thawed) = tables.pulse.feel();
            if std::mem::replace(&mut known, thawed) != thawed {
                tables.rouse();
            }
        }
    }
}
