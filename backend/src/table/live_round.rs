//! A table's newest round. Whatever makes a game decide goes through [`consult`].

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use paizhuo_shared::Json;
use paizhuo_shared::engine::{
    ActError, Action, Actor, Entry, Round, RuleRevision, Rules, Seat, Step,
};
use paizhuo_shared::protocol::{ApiError, ErrorCode, RoundHeader, TableId};

use super::Tables;
use crate::errors::Answer;
use crate::store::StoredRound;

pub(super) struct LiveRound {
    pub(super) stored: Arc<StoredRound>,
    pub(super) rules: Arc<dyn Rules>,
    round: Round,
    /// The game could not read its own log, so its state is blank and the round cannot go on.
    pub(super) unreadable: bool,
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
        stored: StoredRound,
        rules: Arc<dyn Rules>,
    ) -> Result<(Self, Entry), ActError> {
        let (round, entry) = consult(|| Round::start(&*rules, &stored.opening)).or_else(|error| {
            tracing::error!(table = %stored.table, round = %stored.id, %error, "the deal failed; the round is void");
            let mut round = Round::before_deal(&*rules, &stored.opening);
            round.void().map(|entry| (round, entry))
        })?;
        Ok((
            Self {
                stored: Arc::new(stored),
                rules,
                round,
                unreadable: false,
            },
            entry,
        ))
    }

    pub(super) async fn load(tables: &Tables, table: &TableId) -> Answer<Option<Self>> {
        let Some((mut stored, snapshot)) = tables.store.last_round(table).await? else {
            return Ok(None);
        };
        let unplayable = |error: &dyn std::fmt::Display| {
            tracing::error!(%table, %error, "the table's last round cannot be loaded");
            ApiError::new(
                ErrorCode::Unavailable,
                "this server cannot play the table's round",
            )
            .because("game_failed")
        };
        let playable = tables
            .rulebook
            .load(&stored.opening.rule, Some(stored.opening.logic_version))
            .map_err(|error| unplayable(&error))?;
        // The rulebook's copy is equal, and is shared by all the tables that play it.
        stored.opening.rule = playable.revision;
        let (rules, opening) = (playable.rules, &stored.opening);
        let blank = || Round::before_deal(&*rules, opening);
        let restored = snapshot.and_then(|snapshot| {
            consult(|| Round::restore(&*rules, opening, &snapshot).map_err(ActError::Fault)).ok()
        });
        let start = restored.unwrap_or_else(blank);
        let mut entries = tables
            .store
            .entries(&stored.id, start.sequence_number())
            .await?;
        let folded = fold(start, &entries).inspect_err(
            |_| tracing::error!(%table, round = %stored.id, "the game cannot read its log"),
        );
        let unreadable = folded.is_err();
        let round = match folded {
            Ok(round) => round,
            // Without events no game code runs, and the chain can still be ended.
            Err(_) => {
                entries = tables.store.entries(&stored.id, 0).await?;
                entries.iter_mut().for_each(|entry| entry.events.clear());
                fold(blank(), &entries).map_err(|error| unplayable(&error))?
            }
        };
        Ok(Some(Self {
            stored: Arc::new(stored),
            rules,
            round,
            unreadable,
        }))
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

fn fold(mut round: Round, entries: &[Entry]) -> Result<Round, ActError> {
    consult(|| {
        entries
            .iter()
            .try_for_each(|entry| round.fold(entry))
            .map_err(ActError::Fault)
    })?;
    Ok(round)
}
