//! Keeps the tables of one logic file from holding up any others.
//!
//! A table occupies a thread while it waits for its script. So only a few tables of each such rule
//! may be at work at once, and their bots do not think on the threads of the built-in games.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::Arc;

use paizhuo_shared::protocol::RuleId;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::base::locked::Locked;
use crate::base::workers::Workers;

const TABLES_AT_ONCE: usize = 12;
const BOTS_AT_ONCE: NonZeroUsize = NonZeroUsize::new(2).unwrap();

#[derive(Default)]
pub(super) struct Lanes(Locked<HashMap<RuleId, Lane>>);

#[derive(Clone)]
pub(super) struct Lane {
    turns: Arc<Semaphore>,
    pub(super) bots: Workers,
}

impl Lanes {
    pub(super) fn of(&self, rule: &RuleId) -> Lane {
        let mut lanes = self.0.lock();
        let lane = lanes.entry(rule.clone()).or_insert_with(|| Lane {
            turns: Arc::new(Semaphore::new(TABLES_AT_ONCE)),
            bots: Workers::new(BOTS_AT_ONCE),
        });
        lane.clone()
    }
}

impl Lane {
    /// A table may work for as long as it holds this. One with no lane need not wait.
    pub(super) async fn turn(lane: Option<Self>) -> Option<OwnedSemaphorePermit> {
        lane?.turns.acquire_owned().await.ok()
    }
}
