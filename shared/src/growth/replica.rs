//! A device's copy of a profile: what the server last said, and the outbox of what it has not
//! acknowledged.

use serde::{Deserialize, Serialize};

use super::{
    Cause, Identified, MOST_OPERATIONS, Moment, Operation, Played, Profile, SavedValue,
    SyncRequest, Synced, Terms,
};
use crate::protocol::ApiError;

/// A request stops growing once it has this much of values and records.
const REQUEST_BYTES: usize = 32 << 10;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replica {
    confirmed: Profile,
    saved: Vec<SavedValue>,
    /// Oldest first.
    outbox: Vec<Pending>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Pending {
    asked: Identified,
    /// What an offline round's record will show.
    round: Option<Played>,
}

impl Replica {
    pub fn confirmed(&self) -> &Profile {
        &self.confirmed
    }

    /// The operations that the server has not acknowledged.
    pub fn unsaved(&self) -> impl Iterator<Item = &Operation> {
        self.outbox.iter().map(|pending| &pending.asked.operation)
    }

    /// The profile as it will be if the server agrees with all of the outbox.
    pub fn predicted(&self, terms: Option<&Terms>, moment: Moment) -> Profile {
        let mut profile = self.confirmed.clone();
        for Pending { asked, round } in &self.outbox {
            let cause = (round.as_ref()).map_or(Cause::Operation(&asked.operation), Cause::Round);
            if let Ok(step) = profile.after(cause, terms, moment) {
                profile = step.profile;
            }
        }
        profile
    }

    /// What is saved or is about to be, in the order of the keys.
    pub fn saved(&self) -> Vec<SavedValue> {
        let mut saved = self.saved.clone();
        for operation in self.unsaved() {
            if let Operation::Save { key, value, at } = operation.clone() {
                put(&mut saved, SavedValue { key, value, at });
            }
        }
        saved
    }

    /// `round` is for an offline round. A value to save takes the place of one that is waiting.
    pub fn queue(&mut self, asked: Identified, round: Option<Played>) {
        if let Operation::Save { key, .. } = &asked.operation {
            self.outbox.retain(
                |it| !matches!(&it.asked.operation, Operation::Save { key: old, .. } if old == key),
            );
        }
        self.outbox.push(Pending { asked, round });
    }

    /// Takes over the outbox of a visitor who has just become this user.
    pub fn adopt(&mut self, visitor: Self) {
        for Pending { asked, round } in visitor.outbox {
            self.queue(asked, round);
        }
    }

    /// It always starts with the oldest operation, so none can overtake an earlier one.
    pub fn request(&self) -> SyncRequest {
        let (mut operations, mut bytes) = (Vec::new(), 0);
        for Pending { asked, .. } in self.outbox.iter().take(MOST_OPERATIONS) {
            operations.push(asked.clone());
            bytes += match &asked.operation {
                Operation::OfflineRound { .. } => REQUEST_BYTES,
                Operation::Save { value, .. } => value.as_str().len(),
                _ => 0,
            };
            if bytes >= REQUEST_BYTES {
                break;
            }
        }
        SyncRequest {
            user_id: None,
            since: self.confirmed.version,
            operations,
        }
    }

    /// Takes an answer, however late or often it comes. Returns the refusals that are news.
    pub fn accept(&mut self, answer: Synced) -> Vec<ApiError> {
        let mut refusals = Vec::new();
        for result in answer.results {
            if let Some(place) = self.outbox.iter().position(|it| it.asked.id == result.id) {
                self.outbox.remove(place);
                refusals.extend(result.error);
            }
        }
        let known = self.confirmed.version;
        if answer.profile.version < answer.since && answer.since == known {
            // The server has gone back to a backup, and has sent all that it has.
            self.saved.clear();
        } else if answer.profile.version <= known || answer.since > known {
            return refusals;
        }
        self.confirmed = answer.profile;
        for value in answer.saved {
            put(&mut self.saved, value);
        }
        refusals
    }
}

fn put(saved: &mut Vec<SavedValue>, value: SavedValue) {
    saved.retain(|old| old.key != value.key);
    saved.insert(saved.partition_point(|old| old.key < value.key), value);
}
