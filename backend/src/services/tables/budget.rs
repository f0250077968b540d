//! How much a user's tables, and an address's, may store. It is asked before a table opens and before
//! a deal, so a round in play always finishes.

use std::collections::HashMap;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::time::Duration;

use paizhuo_shared::Json;
use paizhuo_shared::protocol::{ApiError, ErrorCode, UserId};
use paizhuo_shared::table::{Rows, Table};
use tokio::time::Instant;

use super::Tables;
use crate::base::errors::{Answer, too_many};
use crate::base::limits::Limits;
use crate::base::locked::Locked;
use crate::store::{Batch, Lease, Stored, TableRow};

const DAY: Duration = Duration::from_secs(86_400);
/// About what a row and its index entries take, beside its JSON.
pub(super) const ROW_BYTES: usize = 256;

/// What is stored is owed as time: a whole day for a day's allowance. Each payer has the moment at
/// which their debt will have run out, and is refused while that is more than a day away.
pub(super) struct Budget {
    /// Megabytes a day for a user and for an address, unless rate limits are off.
    allowances: Option<(NonZeroU32, NonZeroU32)>,
    debts: Locked<Debts>,
}

#[derive(Default)]
struct Debts {
    /// Each with the address that they last came from.
    users: HashMap<UserId, (Instant, Option<IpAddr>)>,
    addresses: HashMap<IpAddr, Instant>,
}

impl Budget {
    pub(super) fn new(limits: &Limits) -> Self {
        let allowances = (limits.stored_mb_per_day, limits.address_stored_mb_per_day);
        Self {
            allowances: limits.rate_limits.then_some(allowances),
            debts: Locked::default(),
        }
    }

    fn admit(&self, user: &UserId, address: IpAddr) -> Answer<()> {
        let Some((for_user, for_address)) = self.allowances else {
            return Ok(());
        };
        let (mut debts, now) = (self.debts.lock(), Instant::now());
        let shared = debts.addresses.get(&address).copied().unwrap_or(now);
        let (own, from) = debts.users.entry(user.clone()).or_insert((now, None));
        *from = Some(address);
        for (until, whose, allowance) in [
            (*own, "a user's", for_user),
            (shared, "an address's", for_address),
        ] {
            if until > now + DAY {
                let message =
                    format!("{whose} tables may store {allowance} MB a day; wait and try again");
                return Err(too_many("stored_too_much", message));
            }
        }
        Ok(())
    }

    /// In equal shares.
    pub(super) fn charge(&self, users: &[&UserId], bytes: usize) {
        let Some((for_user, for_address)) = self.allowances else {
            return;
        };
        let (mut debts, now) = (self.debts.lock(), Instant::now());
        let owe = |until: &mut Instant, allowance: NonZeroU32| {
            let days = bytes as f64 / users.len() as f64 / (f64::from(allowance.get()) * 1e6);
            *until = now.max(*until) + DAY.mul_f64(days);
        };
        for &user in users {
            let (own, from) = debts.users.entry(user.clone()).or_insert((now, None));
            owe(own, for_user);
            if let Some(address) = *from {
                owe(debts.addresses.entry(address).or_insert(now), for_address);
            }
        }
    }

    /// Frees those who owe nothing. A user stays a while longer, for the address of a round in play.
    pub(super) fn sweep(&self) {
        let (mut debts, now) = (self.debts.lock(), Instant::now());
        debts.users.retain(|_, (until, _)| *until + DAY / 24 > now);
        debts.addresses.retain(|_, until| *until > now);
    }
}

impl Tables {
    /// Whether this user may begin something that will be stored.
    pub(super) fn check_storage(&self, user: &UserId, address: IpAddr) -> Answer<()> {
        if !self.store.has_room() {
            let message = "the server's disk is nearly full, so nothing new can begin";
            return Err(ApiError::new(ErrorCode::Unavailable, message).because("disk_full"));
        }
        self.budget.admit(user, address)
    }

    /// Stores a table's rows. Those who were dealt in share the cost of a round and its actions,
    /// whoever makes them, and of its rule only if no round had that before.
    pub(super) async fn commit(
        &self,
        table: &Table,
        lease: Option<Lease>,
        mut rows: Rows,
    ) -> Stored<()> {
        let deals = rows.started.iter().map(|round| {
            let setup = &round.opening.setup;
            ROW_BYTES + length(setup.loadouts.iter().chain([&setup.carry]))
        });
        let entries = rows.actions.iter().map(|action| {
            let events = action.entry.events.iter().map(|told| &told.event);
            length(events.chain([&action.entry.action_data]))
        });
        let bytes: usize = deals.chain(entries).map(|text| text + ROW_BYTES).sum();
        let mut paid = Vec::new();
        for end in &mut rows.ended {
            end.earners.retain(|_| self.growth.is_on());
            paid.extend(end.earners.iter().map(|(user, _)| user.clone()));
        }
        let batch = Box::new(Batch {
            lease,
            table: rows.document.then(|| TableRow::of(table.document())),
            tariff: (!paid.is_empty()).then(|| self.growth.tariff()),
            rows,
        });
        let new_rules = self.store.commit(batch).await?;
        if let Some(live) = table.round().filter(|_| bytes > 0) {
            let payers = live.stored.players.iter().flatten().map(|it| &it.user_id);
            (self.budget).charge(&Vec::from_iter(payers), bytes + new_rules);
        }
        self.growth.announce(&paid, None);
        Ok(())
    }
}

fn length<'a>(texts: impl Iterator<Item = &'a Json>) -> usize {
    texts.map(|json| json.as_str().len()).sum()
}
