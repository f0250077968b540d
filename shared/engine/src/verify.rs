//! Checking a finished round's record: its commitment and chain, and then every action by the rules.

use serde::{Deserialize, Serialize};

use super::{
    ActError, Action, Actor, Digest, Entry, MAX_SEATS, Opening, RECORD_FORMAT, Record, Round,
    Rules, Seat,
};
use crate::Json;
use crate::json::without_position;

/// What a viewer saw before the deal. A record alone shows only that it agrees with itself; these
/// tie it to the round that was really played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Witness {
    /// The commitment that the table published.
    pub commitment: Option<Digest>,
    /// The viewer's seat, and the entropy that it sent.
    pub entropy: Option<(Seat, String)>,
}

/// The first thing that is wrong with a record. `action` is a `sequence_number`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum RecordFault {
    #[error("this is not a round's record: {cause}")]
    Unreadable { cause: String },
    #[error("the record has format {format}, and this build reads format {RECORD_FORMAT}")]
    Format { format: u32 },
    #[error("the secret does not match the commitment")]
    Commitment,
    #[error("the commitment is not the one that the table published")]
    OtherCommitment,
    #[error("the entropy that seat {seat} sent is not in the record")]
    EntropyMissing { seat: Seat },
    #[error("action {action} is missing or out of place")]
    Sequence { action: u32 },
    /// For action 1, the change may also be in the rule, the setup or the entropy.
    #[error("the hash chain breaks at action {action}")]
    Hash { action: u32 },
    #[error("the outcome is not the one that the actions lead to")]
    Outcome,
    #[error("the record's rule cannot be played: {cause}")]
    Rule { cause: String },
    #[error("the deal does not follow from the secret and the entropy")]
    Deal,
    #[error("the rules do not allow action {action}: {cause}")]
    Refused { action: u32, cause: String },
    #[error("action {action} does not have the effect that the record shows")]
    Events { action: u32 },
}

fn unreadable(cause: impl Into<String>) -> RecordFault {
    RecordFault::Unreadable {
        cause: cause.into(),
    }
}

impl Opening {
    /// Checks the numbers and the hash chain of a round's log, which need not have ended.
    pub fn check_log(&self, log: &[Entry]) -> Result<(), RecordFault> {
        Json::canonical_text(Json::of(self).as_str())
            .map_err(|error| unreadable(without_position(&error)))?;
        let mut previous = self.hash();
        for (action, entry) in (1..).zip(log) {
            if entry.sequence_number != action {
                return Err(RecordFault::Sequence { action });
            }
            if canonical(entry)?.link(previous) != entry.hash {
                return Err(RecordFault::Hash { action });
            }
            previous = entry.hash;
        }
        Ok(())
    }
}

impl Record {
    /// Reads a record however it was saved, and leaves its JSON fields in canonical form.
    pub fn read(text: &str) -> Result<Self, RecordFault> {
        #[derive(Deserialize)]
        struct Head {
            format: u32,
        }
        let json = Json::canonical_text(text.trim_start_matches('\u{feff}'))
            .map_err(|error| unreadable(error.to_string()))?;
        // A later format may have other fields, and should not be reported as damage.
        if let Ok(Head { format }) = json.parse() {
            check_format(format)?;
        }
        // Not `parse`, which in a browser would not say what is wrong with the file.
        serde_json::from_str(json.as_str()).map_err(|error| unreadable(without_position(&error)))
    }

    /// Everything that can be checked without the game's logic.
    pub fn check_chain(&self, witness: &Witness) -> Result<(), RecordFault> {
        check_format(self.format)?;
        if !(1..=MAX_SEATS).contains(&self.setup.seats) {
            return Err(unreadable(format!("a table has 1 to {MAX_SEATS} seats")));
        }
        self.check_commitment(witness)?;
        self.opening().check_log(&self.actions)?;
        self.check_outcome()
    }

    /// [`check_chain`](Self::check_chain), and then the deal and every action again by `rules`,
    /// which must be those of the record's own rule. Those of another logic version serve if they
    /// give the same round. No bot and no clock runs.
    pub fn verify(&self, rules: &dyn Rules, witness: &Witness) -> Result<(), RecordFault> {
        self.check_chain(witness)?;
        self.replay(rules).map_err(|fault| {
            let (played, own) = (self.logic_version, rules.logic_version());
            if played == own {
                return fault;
            }
            RecordFault::Rule {
                cause: format!(
                    "its commitment and hash chain hold, but it was played at logic version \
                     {played}, and at this build's version {own} {fault}. The release that \
                     played it can check the rest"
                ),
            }
        })
    }

    fn replay(&self, rules: &dyn Rules) -> Result<(), RecordFault> {
        let opening = self.opening();
        let mut round = Round::before_deal(rules, &opening);
        for entry in &self.actions {
            let action = entry.sequence_number;
            let redone = redo(rules, &opening, &mut round, entry).map_err(|error| {
                let cause = error.to_string();
                match error {
                    ActError::Unavailable(_) => RecordFault::Rule { cause },
                    _ => RecordFault::Refused { action, cause },
                }
            })?;
            // The chain holds, so equal hashes mean equal entries.
            if redone.hash != entry.hash {
                return Err(if action == 1 {
                    RecordFault::Deal
                } else if redone.outcome != entry.outcome
                    && redone.events == canonical(entry)?.events
                {
                    RecordFault::Outcome
                } else {
                    RecordFault::Events { action }
                });
            }
        }
        Ok(())
    }

    fn check_commitment(&self, witness: &Witness) -> Result<(), RecordFault> {
        if self.secret.commitment() != self.commitment {
            return Err(RecordFault::Commitment);
        }
        if witness
            .commitment
            .is_some_and(|seen| seen != self.commitment)
        {
            return Err(RecordFault::OtherCommitment);
        }
        match &witness.entropy {
            Some((seat, sent)) if self.entropy.get(seat.index()) != Some(sent) => {
                Err(RecordFault::EntropyMissing { seat: *seat })
            }
            _ => Ok(()),
        }
    }

    fn check_outcome(&self) -> Result<(), RecordFault> {
        let Some(last) = self.actions.iter().find(|entry| entry.outcome.is_some()) else {
            let action = (self.actions.len() as u32).saturating_add(1);
            return Err(RecordFault::Sequence { action });
        };
        let seats = self.setup.seats;
        let holds = last.sequence_number as usize == self.actions.len()
            && last.outcome.as_ref() == Some(&self.outcome)
            && self.outcome.scores.len() == usize::from(seats)
            && self.outcome.winners.iter().all(|seat| seat.0 < seats);
        holds.then_some(()).ok_or(RecordFault::Outcome)
    }
}

fn check_format(format: u32) -> Result<(), RecordFault> {
    (format == RECORD_FORMAT)
        .then_some(())
        .ok_or(RecordFault::Format { format })
}

/// The entry as it was hashed, whatever library has written it out since.
fn canonical(entry: &Entry) -> Result<Entry, RecordFault> {
    let mut entry = entry.clone();
    let events = entry.events.iter_mut().map(|told| &mut told.event);
    for json in events.chain([&mut entry.action_data]) {
        *json = Json::canonical_text(json.as_str())
            .map_err(|error| unreadable(without_position(&error)))?;
    }
    Ok(entry)
}

/// Takes an entry's action again, and returns the entry that the rules make of it.
fn redo(
    rules: &dyn Rules,
    opening: &Opening,
    round: &mut Round,
    entry: &Entry,
) -> Result<Entry, ActError> {
    let dealt = round.sequence_number() > 0;
    match (entry.seat, entry.action_type.as_str()) {
        (None, Action::VOID) => round.void(),
        (None, Action::START) if !dealt => {
            let (started, deal) = Round::start(rules, opening)?;
            *round = started;
            Ok(deal)
        }
        (None, Action::CLOSE) if dealt => round.close(),
        (Some(seat), _) if dealt && entry.by != Actor::Table => {
            round.act(seat, &entry.action(), entry.by, entry.action_id.clone())
        }
        _ => Err(ActError::Malformed(
            "it cannot be taken at this point".to_owned(),
        )),
    }
}
