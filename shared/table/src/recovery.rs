//! What a table goes back to when a commit is lost or its game fails.

use std::sync::Arc;
use std::time::Duration;

use paizhuo_engine::ActError;
use paizhuo_protocol::{ApiError, ErrorCode, RoundId, Table};

use crate::audience::Timing;
use crate::bank::Bank;
use crate::clock::Clock;
use crate::effects::Incident;
use crate::live_round::{LiveRound, Position};
use crate::scene::Scene;

/// How long a table waits before it tries a failing store or game again by itself.
pub const RETRY: Duration = Duration::from_secs(1);

/// What the world knows: the table as of the last effects that were let out.
pub(crate) struct Told {
    pub(crate) table: Arc<Table>,
    pub(crate) clock: Option<Clock>,
    pub(crate) bank: Bank,
    pub(crate) timing: Timing,
    pub(crate) position: Option<Position>,
}

impl Told {
    pub(crate) fn of(scene: &Scene, bank: Bank, timing: Timing) -> Self {
        Self {
            table: scene.shown.clone(),
            clock: scene.clock,
            bank,
            timing,
            position: scene.live.as_ref().map(LiveRound::position),
        }
    }
}

pub(crate) struct Recovery {
    pub(crate) told: Told,
    /// Memory may be ahead of the store, and must be loaded again before it is used.
    pub(crate) stale: bool,
    /// The game has failed, and nothing has been committed since. This is the round that it was in.
    failure: Option<Option<RoundId>>,
    /// The last effects had all that was due in them.
    pub(crate) settled: bool,
}

impl Recovery {
    pub(crate) fn new(told: Told) -> Self {
        Self {
            told,
            stale: false,
            failure: None,
            settled: false,
        }
    }

    /// The last effects have been stored and let out.
    pub(crate) fn confirm(&mut self, told: Told) {
        self.told = told;
        if std::mem::take(&mut self.settled) {
            self.failure = None;
        }
    }

    /// If the game has failed, its round is to be voided. If it is the machine, the round goes on,
    /// as after a lost commit. Returns the sender's answer, and how long to wait before loading.
    pub(crate) fn fail(
        &mut self,
        scene: &Scene,
        error: ActError,
    ) -> (ApiError, Duration, Incident) {
        if matches!(error, ActError::Unavailable(_)) {
            return (error.clone().into(), RETRY, Incident::Unavailable(error));
        }
        let round = scene.live.as_ref().map(|live| live.stored.id.clone());
        let again = self.failure.replace(round.clone()).is_some();
        let message = "the game failed, and the round is void";
        (
            ApiError::new(ErrorCode::Unavailable, message).because("game_failed"),
            if again { RETRY } else { Duration::ZERO },
            Incident::Void(round, error),
        )
    }

    /// Whether the round in play cannot go on.
    pub(crate) fn must_void(&self, scene: &Scene) -> bool {
        let doomed = self.failure.as_ref().and_then(Option::as_ref);
        scene.live.as_ref().is_some_and(|live| {
            !live.is_over() && (live.unreadable.is_some() || doomed == Some(&live.stored.id))
        })
    }
}
