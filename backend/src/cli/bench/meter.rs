//! What the players count, and when each may act.

use std::time::Duration;

use tokio::sync::watch;
use tokio::time::Instant;

use crate::base::locked::Locked;

pub(super) struct Meter {
    open: watch::Sender<bool>,
    /// The time between two actions, and when the next is due.
    pace: Option<(Duration, Locked<Instant>)>,
    pub(super) tally: Locked<Tally>,
}

pub(super) struct Tally {
    pub(super) since: Instant,
    /// From each action being sent to its acknowledgement.
    pub(super) waits: Vec<Duration>,
    /// Of all messages from the server.
    pub(super) bytes: usize,
    pub(super) rounds: u64,
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            since: Instant::now(),
            waits: Vec::new(),
            bytes: 0,
            rounds: 0,
        }
    }
}

impl Meter {
    pub(super) fn new(rate: Option<u32>) -> Self {
        Self {
            open: watch::Sender::new(false),
            pace: rate.map(|rate| {
                (
                    Duration::from_secs(1) / rate.max(1),
                    Locked::new(Instant::now()),
                )
            }),
            tally: Locked::default(),
        }
    }

    /// Lets play begin.
    pub(super) fn open(&self) {
        self.open.send_replace(true);
    }

    pub(super) async fn opened(&self) {
        let _ = self.open.subscribe().wait_for(|open| *open).await;
    }

    /// Books a time for one action. `None` is at once.
    pub(super) fn book(&self) -> Option<Instant> {
        let (gap, next) = self.pace.as_ref()?;
        let mut next = next.lock();
        let booked = (*next).max(Instant::now());
        *next = booked + *gap;
        Some(booked)
    }

    /// What has been counted. The count starts again.
    pub(super) fn take(&self) -> Tally {
        std::mem::take(&mut self.tally.lock())
    }
}
