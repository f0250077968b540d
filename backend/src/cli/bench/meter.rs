//! What the players count, and when each may act.

use std::sync::OnceLock;
use std::time::Duration;

use tokio::sync::{Barrier, Semaphore, watch};
use tokio::time::Instant;

use crate::base::locked::Locked;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Phase {
    Seating,
    /// Each player checks its view at the end of each round.
    WarmingUp,
    /// Players send only what a page would.
    Measuring,
    /// Each checks its view once more, wherever its round has got to.
    Checking,
}

pub(super) struct Meter {
    pub(super) phase: watch::Sender<Phase>,
    /// Gains a permit for each player's first hand, and another for its last check.
    pub(super) arrived: Semaphore,
    /// Set if all tables deal together. Players and the driver meet here twice at each deal and each end.
    pub(super) in_step: OnceLock<Barrier>,
    /// The time between two actions, and when the next is due.
    pace: Option<(Duration, Locked<Instant>)>,
    pub(super) tally: Locked<Tally>,
}

pub(super) struct Tally {
    pub(super) since: Instant,
    /// From each action being sent to its acknowledgement.
    pub(super) waits: Vec<Duration>,
    /// Of all frames from the server, with their headers.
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
            phase: watch::Sender::new(Phase::Seating),
            arrived: Semaphore::new(0),
            in_step: OnceLock::new(),
            pace: rate.map(|rate| {
                (
                    Duration::from_secs(1) / rate.max(1),
                    Locked::new(Instant::now()),
                )
            }),
            tally: Locked::default(),
        }
    }

    pub(super) async fn reached(&self, phase: Phase) {
        let _ = self.phase.subscribe().wait_for(|now| *now >= phase).await;
    }

    /// Lets the driver take a reading while nobody plays.
    pub(super) async fn keep_step(&self) {
        if let Some(barrier) = self
            .in_step
            .get()
            .filter(|_| *self.phase.borrow() < Phase::Checking)
        {
            barrier.wait().await;
            barrier.wait().await;
        }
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
