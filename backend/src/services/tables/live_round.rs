//! A table's newest round. Whatever makes a game decide goes through [`consult`].

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use paizhuo_shared::Json;
use paizhuo_shared::engine::{
    ActError, Action, Actor, Entry, Round, RuleRevision, Rules, Seat, Step,
};
use paizhuo_shared::protocol::{RoundHeader, Voided};

use crate::store::StoredRound;

pub(super) struct LiveRound {
    pub(super) stored: Arc<StoredRound>,
    /// `None` if it is unreadable.
    pub(super) rules: Option<Arc<dyn Rules>>,
    round: Round,
    /// Why the game could not take the round up again. It then has no state, and cannot go on.
    pub(super) unreadable: Option<Voided>,
}

/// A round's number, and the length of its log.
pub(super) type Position = (u32, u32);

pub(super) enum Move<'a> {
    Act {
        seat: Seat,
        action: &'a Action,
        by: Actor,
        action_id: Option<String>,
    },
    Close,
    Void,
}

/// Runs a game's code, and turns a panic into a fault.
pub(super) fn consult<T>(game: impl FnOnce() -> Result<T, ActError>) -> Result<T, ActError> {
    catch_unwind(AssertUnwindSafe(game))
        .unwrap_or_else(|_| Err(ActError::Fault("it panicked".to_owned())))
}

impl LiveRound {
    /// Deals. If the game fails at that, the round's one entry voids it.
    pub(super) fn start(
        mut stored: StoredRound,
        rules: Arc<dyn Rules>,
    ) -> Result<(Self, Entry), ActError> {
        let (round, entry) = consult(|| Round::start_next(&*rules, &mut stored.opening)).or_else(|error| {
            if matches!(error, ActError::Unavailable(_)) {
                return Err(error);
            }
            tracing::error!(table = %stored.table, round = %stored.id, %error, "the deal failed; the round is void");
            let mut round = Round::before_deal(&*rules, &stored.opening);
            round.void().map(|entry| (round, entry))
        })?;
        Ok((Self::played_by(rules, stored, round), entry))
    }

    pub(super) fn played_by(rules: Arc<dyn Rules>, stored: StoredRound, round: Round) -> Self {
        Self {
            stored: Arc::new(stored),
            rules: Some(rules),
            round,
            unreadable: None,
        }
    }

    pub(super) fn without_game(cause: Voided, stored: StoredRound, round: Round) -> Self {
        Self {
            stored: Arc::new(stored),
            rules: None,
            round,
            unreadable: Some(cause),
        }
    }

    pub(super) fn apply(&mut self, step: Move<'_>) -> Result<Entry, ActError> {
        consult(|| match step {
            Move::Act {
                seat,
                action,
                by,
                action_id,
            } => self.round.act(seat, action, by, action_id),
            Move::Close => self.round.close(),
            Move::Void => self.round.void(),
        })
    }

    pub(super) fn round(&self) -> &Round {
        &self.round
    }

    pub(super) fn is_over(&self) -> bool {
        self.round.outcome().is_some()
    }

    pub(super) fn position(&self) -> Position {
        (self.stored.number, self.round.sequence_number())
    }

    /// The step as clients count it.
    pub(super) fn step(&self) -> Step {
        Step(self.stored.first_step.0.saturating_add(self.round.step().0))
    }

    /// A panic here voids a round in play, but must not lock a table whose round is over.
    pub(super) fn view(&self, viewer: Option<Seat>) -> Json {
        match self.is_over() {
            true => consult(|| Ok(self.round.view(viewer))).unwrap_or_default(),
            false => self.round.view(viewer),
        }
    }

    pub(super) fn header(&self) -> RoundHeader {
        let opening = &self.stored.opening;
        RoundHeader {
            id: self.stored.id.clone(),
            number: self.stored.number,
            seats: opening.setup.seats,
            rule: RuleRevision {
                source: None,
                ..opening.rule.clone()
            },
            logic_version: opening.logic_version,
            commitment: opening.secret.commitment(),
        }
    }
}
