//! Short hashes of every `action_id` used at a table. A new id, as nearly all are, is known to be
//! new without a query or an index. For any other, the log of the round that had it has the last word.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};

use paizhuo_shared::protocol::{RoundId, UserId};
use paizhuo_shared::table::NewAction;

#[derive(Default)]
pub(super) struct UsedIds {
    hasher: RandomState,
    /// Each with its round's place in `rounds`.
    hashes: BTreeSet<(u32, u32)>,
    rounds: Vec<RoundId>,
}

impl UsedIds {
    pub(super) fn insert(&mut self, round: &RoundId, user: &str, action_id: &str) {
        if self.rounds.last() != Some(round) {
            self.rounds.push(round.clone());
        }
        let place = self.rounds.len() as u32 - 1;
        self.hashes.insert((self.short(user, action_id), place));
    }

    pub(super) fn extend(&mut self, actions: &[NewAction]) {
        for NewAction { round, user, entry } in actions {
            if let Some((user, id)) = user.as_ref().zip(entry.action_id.as_deref()) {
                self.insert(round, user.as_str(), id);
            }
        }
    }

    /// The rounds in which it may have been used.
    pub(super) fn rounds_with(&self, user: &UserId, action_id: &str) -> Vec<RoundId> {
        let hash = self.short(user.as_str(), action_id);
        (self.hashes.range((hash, 0)..=(hash, u32::MAX)))
            .map(|(_, place)| self.rounds[*place as usize].clone())
            .collect()
    }

    fn short(&self, user: &str, action_id: &str) -> u32 {
        self.hasher.hash_one((user, action_id)) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_leads_to_its_own_round_alone() {
        let (mut used, mei) = (UsedIds::default(), UserId::from("mei"));
        let rounds = ["first", "second", "third"].map(RoundId::from);
        for round in &rounds {
            used.insert(round, "mei", &format!("a in {round}"));
            used.insert(round, "mei", &format!("b in {round}"));
        }
        assert_eq!(used.rounds_with(&mei, "b in second"), rounds[1..2]);
        assert_eq!(used.rounds_with(&mei, "c in second"), []);
        assert_eq!(used.rounds_with(&"lan".into(), "b in second"), []);
    }
}
