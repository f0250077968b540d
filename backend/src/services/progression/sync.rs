//! A device's operations in, and the profile out. HTTP and the socket both come here.

use paizhuo_shared::progression::Operation;
use paizhuo_shared::protocol::{Identified, MOST_OPERATIONS, SyncRequest, Synced, UserId};

use super::Growth;
use crate::base::errors::{Answer, bad_request, forbidden, too_large};
use crate::base::outbox::SocketId;
use crate::base::rates::Rates;
use crate::store::Work;

const LONGEST_ID: usize = 64;
const LONGEST_KEY: usize = 100;
const LARGEST_VALUE: usize = 16 << 10;

impl Growth {
    /// An error settles nothing. `by` is the socket that asks, if one does.
    pub(crate) async fn sync(
        &self,
        user: &UserId,
        request: SyncRequest,
        rates: &Rates,
        by: Option<SocketId>,
    ) -> Answer<Synced> {
        rates.actions.spend(user)?;
        check(user, &request)?;
        let mut operations = Vec::new();
        for Identified { id, operation } in request.operations {
            rates.actions.spend(user)?;
            operations.push((id, self.prepare(user, operation, rates).await?));
        }
        let (tariff, mut results) = (self.tariff(), Vec::new());
        if !operations.is_empty() {
            results = self.store.settle(user, operations, &tariff).await??;
            self.announce(std::slice::from_ref(user), by);
        }
        // The profile is read first, so the values are never older than the version that they come with.
        let (profile, since) = (self.store.profile(user).await?, request.since);
        let saved = match profile.version.cmp(&since) {
            std::cmp::Ordering::Equal => Vec::new(),
            std::cmp::Ordering::Greater => self.store.saved_since(user, since).await?,
            std::cmp::Ordering::Less => self.store.saved_since(user, 0).await?,
        };
        Ok(Synced {
            user_id: user.clone(),
            since,
            results,
            profile,
            saved,
            edition: self.current().edition,
            calendar: tariff.calendar(),
        })
    }

    /// An error here is one that may pass. What is wrong with the operation itself is settled as refused.
    async fn prepare(&self, user: &UserId, operation: Operation, rates: &Rates) -> Answer<Work> {
        let checked = match &operation {
            Operation::OfflineRound { record } => {
                // A round on a device is the dearest thing that a user can ask for, as a new table is.
                rates.tables.spend(user)?;
                return Ok(self.judge(user, record.clone()).await?);
            }
            Operation::Save { key, value, .. } => check_saved(key, value.as_str()),
            _ => Ok(()),
        };
        Ok(checked.map_or_else(Work::Refused, |()| Work::Operation(operation)))
    }
}

fn check_saved(key: &str, value: &str) -> Answer<()> {
    check_name("key", key, LONGEST_KEY)?;
    if value.len() > LARGEST_VALUE {
        return Err(too_large("a saved value", LARGEST_VALUE).because("too_much_saved"));
    }
    Ok(())
}

fn check(user: &UserId, request: &SyncRequest) -> Answer<()> {
    if request.user_id.as_ref().is_some_and(|named| named != user) {
        return Err(forbidden("other_user", "user_id: it is not the caller's"));
    }
    let operations = &request.operations;
    let is_round = |it: &&Identified| matches!(it.operation, Operation::OfflineRound { .. });
    if operations.len() > MOST_OPERATIONS || operations.iter().filter(is_round).count() > 1 {
        let cause = format!("at most {MOST_OPERATIONS}, and one offline round among them");
        return Err(bad_request("operations", cause));
    }
    (operations.iter()).try_for_each(|it| check_id(&it.id))
}

pub(super) fn check_id(id: &str) -> Answer<()> {
    check_name("id", id, LONGEST_ID)
}

fn check_name(field: &str, name: &str, longest: usize) -> Answer<()> {
    if !(1..=longest).contains(&name.len()) || name.contains(char::is_control) {
        let cause = format!("must be 1 to {longest} bytes of text");
        return Err(bad_request(field, cause));
    }
    Ok(())
}
