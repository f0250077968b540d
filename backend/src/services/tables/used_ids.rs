//! Short hashes of every `action_id` used at a table. A new id, as nearly all are, is known to be
//! new without a query or an index. For any other, the log has the last word.

use std::collections::HashSet;
use std::hash::BuildHasher;

use paizhuo_shared::protocol::UserId;
use paizhuo_shared::table::NewAction;

#[derive(Default)]
pub(super) struct UsedIds(HashSet<u32>);

impl UsedIds {
    pub(super) fn insert(&mut self, user: &str, action_id: &str) {
        self.0.insert(self.short(user, action_id));
    }

    pub(super) fn extend(&mut self, actions: &[NewAction]) {
        for NewAction { user, entry, .. } in actions {
            if let Some((user, id)) = user.as_ref().zip(entry.action_id.as_deref()) {
                self.insert(user.as_str(), id);
            }
        }
    }

    pub(super) fn may_contain(&self, user: &UserId, action_id: &str) -> bool {
        self.0.contains(&self.short(user.as_str(), action_id))
    }

    fn short(&self, user: &str, action_id: &str) -> u32 {
        self.0.hasher().hash_one((user, action_id)) as u32
    }
}
