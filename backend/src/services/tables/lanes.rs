//! Keeps the tables of one logic file from holding up any others, and one user's from holding up the rest.
//!
//! A table occupies a thread while it waits for its script. So only a few tables of each such rule
//! may be at work at once, and their bots do not think on the threads of the built-in games. Before
//! a table joins its rule's queue it waits in its owner's, so a hundred tables of one user take no
//! more places there than a few.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::Arc;

use paizhuo_shared::protocol::{RuleId, UserId};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::base::locked::Locked;
use crate::base::workers::Workers;

const TABLES_AT_ONCE: usize = 12;
const BOTS_AT_ONCE: NonZeroUsize = NonZeroUsize::new(2).unwrap();
const OWN_TABLES_AT_ONCE: usize = 3;
const OWN_BOTS_AT_ONCE: usize = 1;

#[derive(Default)]
pub(super) struct Lanes {
    rules: Locked<HashMap<RuleId, (Arc<Semaphore>, Workers)>>,
    /// For as long as a table of theirs is loaded.
    owners: Locked<HashMap<(RuleId, UserId), Queues>>,
}

#[derive(Clone)]
struct Queues {
    turns: Arc<Semaphore>,
    thoughts: Arc<Semaphore>,
}

#[derive(Clone)]
pub(super) struct Lane {
    own: Queues,
    turns: Arc<Semaphore>,
    bots: Workers,
}

fn places(count: usize) -> Arc<Semaphore> {
    Arc::new(Semaphore::new(count))
}

impl Lanes {
    pub(super) fn of(&self, rule: &RuleId, owner: &UserId) -> Lane {
        let shared = || (places(TABLES_AT_ONCE), Workers::new(BOTS_AT_ONCE));
        let (turns, bots) = (self.rules.lock().entry(rule.clone()).or_insert_with(shared)).clone();
        let mut owners = self.owners.lock();
        if owners.len() == owners.capacity() {
            owners.retain(|_, own| Arc::strong_count(&own.turns) > 1);
        }
        let own = owners.entry((rule.clone(), owner.clone()));
        let own = own.or_insert_with(|| Queues {
            turns: places(OWN_TABLES_AT_ONCE),
            thoughts: places(OWN_BOTS_AT_ONCE),
        });
        let own = own.clone();
        Lane { own, turns, bots }
    }
}

impl Lane {
    /// A table may work for as long as it holds this. One with no lane need not wait.
    pub(super) async fn turn(lane: Option<Self>) -> Option<[OwnedSemaphorePermit; 2]> {
        let Self { own, turns, .. } = lane?;
        let own = own.turns.acquire_owned().await.ok()?;
        Some([own, turns.acquire_owned().await.ok()?])
    }

    /// Runs a bot's `thought` when its turn comes. `None` if it panicked.
    pub(super) async fn think<T: Send + 'static>(
        self,
        thought: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let own = self.own.thoughts.acquire_owned().await.ok()?;
        let holding = move || {
            let _own = own;
            thought()
        };
        self.bots.run(holding).await
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_hundred_tables_of_one_user_leave_another_user_a_place_at_once() {
        let lanes = Lanes::default();
        let turn =
            |owner: &str| Box::pin(Lane::turn(Some(lanes.of(&"rule".into(), &owner.into()))));
        let mut crowd = Vec::from_iter((0..100).map(|_| turn("guest")));
        let at_work = Vec::from_iter(
            crowd
                .iter_mut()
                .filter_map(|turn| tokio::task::unconstrained(turn).now_or_never()),
        );
        assert_eq!(at_work.len(), OWN_TABLES_AT_ONCE);
        assert!(turn("neighbour").now_or_never().is_some());
    }
}
