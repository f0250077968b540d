//! A table's newest round. Whatever makes a game decide goes through [`consult`].

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use paizhuo_engine::{
    ActError, Action, Actor, Digest, Entry, Json, Opening, Round, RuleRevision, Rules, Seat, Step,
};
use paizhuo_protocol::{RoundHeader, RoundId, TableId, UserId, Voided};
use serde::{Deserialize, Serialize};

/// What is fixed when a round is dealt. It holds the secret.
#[derive(Clone)]
pub struct StoredRound {
    pub id: RoundId,
    pub table: TableId,
    pub number: u32,
    /// The table's step before the deal.
    pub first_step: Step,
    /// By seat, with `None` for a bot.
    pub players: Vec<Option<Participant>>,
    pub opening: Opening,
    /// See [`crate::Playable::hash`].
    pub rule_hash: Digest,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Participant {
    pub user_id: UserId,
    pub nickname: String,
}

impl Participant {
    /// By seat, and empty for a bot.
    pub fn nicknames(players: &[Option<Self>]) -> Vec<String> {
        let nickname = |player: &Option<Self>| Some(player.as_ref()?.nickname.clone());
        let nicknames = players.iter().map(nickname);
        nicknames.map(Option::unwrap_or_default).collect()
    }
}

pub struct LiveRound {
    pub stored: Arc<StoredRound>,
    /// `None` if it is unreadable.
    pub rules: Option<Arc<dyn Rules>>,
    round: Round,
    /// Why the game could not take the round up again. It then has no state, and cannot go on.
    pub unreadable: Option<Voided>,
}

/// A round's number, and the length of its log.
pub(crate) type Position = (u32, u32);

pub(crate) enum Move<'a> {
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
pub fn consult<T>(game: impl FnOnce() -> Result<T, ActError>) -> Result<T, ActError> {
    catch_unwind(AssertUnwindSafe(game))
        .unwrap_or_else(|_| Err(ActError::Fault("it panicked".to_owned())))
}

impl LiveRound {
    pub fn played_by(rules: Arc<dyn Rules>, stored: StoredRound, round: Round) -> Self {
        Self {
            stored: Arc::new(stored),
            rules: Some(rules),
            round,
            unreadable: None,
        }
    }

    pub fn without_game(cause: Voided, stored: StoredRound, round: Round) -> Self {
        Self {
            stored: Arc::new(stored),
            rules: None,
            round,
            unreadable: Some(cause),
        }
    }

    /// A guest's part goes to an account, unless that has one: nobody is paid for two seats.
    pub(crate) fn hand_over(&mut self, from: &UserId, to: &Participant) {
        let mut players = self.stored.players.iter().flatten();
        if players.all(|player| player.user_id != to.user_id) {
            let players = Arc::make_mut(&mut self.stored).players.iter_mut().flatten();
            for player in players.filter(|player| player.user_id == *from) {
                player.clone_from(to);
            }
        }
    }

    pub(crate) fn call(&mut self, user: &UserId, name: &str) {
        let players = Arc::make_mut(&mut self.stored).players.iter_mut().flatten();
        for player in players.filter(|player| player.user_id == *user) {
            name.clone_into(&mut player.nickname);
        }
    }

    pub(crate) fn apply(&mut self, step: Move<'_>) -> Result<Entry, ActError> {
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

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub(crate) fn is_scripted(&self) -> bool {
        self.stored.opening.rule.source.is_some()
    }

    pub fn is_over(&self) -> bool {
        self.round.outcome().is_some()
    }

    pub(crate) fn position(&self) -> Position {
        (self.stored.number, self.round.sequence_number())
    }

    /// The step as clients count it.
    pub fn step(&self) -> Step {
        Step(self.stored.first_step.0.saturating_add(self.round.step().0))
    }

    /// A panic here voids a round in play, but must not lock a table whose round is over.
    pub(crate) fn view(&self, viewer: Option<Seat>) -> Json {
        match self.is_over() {
            true => consult(|| Ok(self.round.view(viewer))).unwrap_or_default(),
            false => self.round.view(viewer),
        }
    }

    pub(crate) fn header(&self) -> RoundHeader {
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
