//! A device's copy of a profile: what the server last said, and the outbox of what it has not
//! acknowledged.

use paizhuo_progression::{Cause, Moment, Operation, Played, Profile, Terms};
use serde::{Deserialize, Serialize};

use super::{ApiError, Identified, MOST_OPERATIONS, SavedValue, SyncRequest, Synced};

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

/// The server's tests run two copies over a bad network.
#[cfg(test)]
mod tests {
    use paizhuo_engine::{Digest, Json};
    use paizhuo_progression::{Calendar, Company, Day, Denial, Economy, Finish};

    use super::*;
    use crate::Settled;

    const TODAY: Day = Day(20_000);
    const NOON: Moment = Moment {
        now: (20_000 * 24 + 12) * 3_600_000,
        day: TODAY,
    };

    fn terms() -> Terms {
        Terms::new(Economy::standard(), [])
    }

    fn answer(since: u64, version: u64, settled: &[&str]) -> Synced {
        let result = |id: &&str| Settled {
            id: (*id).to_owned(),
            error: Some(Denial::DayOver.into()),
        };
        Synced {
            user_id: "mei".into(),
            since,
            results: settled.iter().map(result).collect(),
            profile: Profile {
                version,
                ..Profile::default()
            },
            saved: vec![SavedValue {
                key: "deck".to_owned(),
                value: Json::of(&version),
                at: 0,
            }],
            edition: String::new(),
            calendar: Calendar::default(),
        }
    }

    fn asked(id: &str, operation: Operation) -> Identified {
        let id = id.to_owned();
        Identified { id, operation }
    }

    #[test]
    fn a_prediction_shows_at_once_and_a_refusal_takes_it_back_once() {
        let mut replica = Replica::default();
        replica.queue(asked("a", Operation::SignIn { day: TODAY }), None);
        assert_eq!(replica.predicted(Some(&terms()), NOON).gold, 150);
        assert_eq!(replica.accept(answer(0, 0, &["a"])).len(), 1);
        assert_eq!(replica.accept(answer(0, 0, &["a"])).len(), 0);
        assert_eq!(replica.predicted(Some(&terms()), NOON).gold, 0);
    }

    #[test]
    fn a_late_answer_never_overwrites_a_newer_one_but_a_restored_server_does() {
        let mut replica = Replica::default();
        let mut take = |since, version| {
            replica.accept(answer(since, version, &[]));
            let deck = replica.saved()[0].value.parse::<u64>().unwrap();
            (replica.confirmed().version, deck)
        };
        assert_eq!(take(0, 5), (5, 5));
        assert_eq!(take(0, 3), (5, 5));
        assert_eq!(take(5, 2), (2, 2));
    }

    #[test]
    fn the_outbox_keeps_one_value_a_key_and_sends_one_record_at_a_time() {
        let mut replica = Replica::default();
        for id in ["a", "b"] {
            let (key, value) = ("deck".to_owned(), Json::of(id));
            replica.queue(asked(id, Operation::Save { key, value, at: 0 }), None);
        }
        for id in ["c", "d"] {
            let record = Json::null();
            let round = Played {
                commitment: Digest([7; 32]),
                company: Company::Offline,
                finish: Finish::Won,
                actions: 40,
            };
            replica.queue(asked(id, Operation::OfflineRound { record }), Some(round));
        }
        let sent: Vec<_> = replica
            .request()
            .operations
            .into_iter()
            .map(|it| it.id)
            .collect();
        assert_eq!(sent, ["b", "c"]);
        assert_eq!(replica.predicted(Some(&terms()), NOON).gold, 40);
    }
}
