//! The limits that count by the minute or by address.

use std::hash::Hash;
use std::net::IpAddr;
use std::num::NonZeroU32;

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use paizhuo_shared::engine::Digest;
use paizhuo_shared::protocol::UserId;

use crate::crowd::Crowd;
use crate::errors::{Answer, too_many};
use crate::limits::Limits;

pub(crate) struct Rates {
    pub(crate) requests: Rate<IpAddr>,
    pub(crate) sign_ups: Rate<IpAddr>,
    pub(crate) passwords: Rate<IpAddr>,
    pub(crate) tables: Rate<UserId>,
    pub(crate) actions: Rate<UserId>,
    pub(crate) chat: Rate<UserId>,
    pub(crate) exports: Rate<UserId>,
    pub(crate) sockets: Crowd,
    pub(crate) connections: Crowd,
    /// By hash, since a username that is tried may be of any length.
    user_passwords: Rate<Digest>,
    address_tables: Rate<IpAddr>,
    address_actions: Rate<IpAddr>,
}

impl Rates {
    pub(crate) fn new(limits: &Limits, on: bool) -> Self {
        Self {
            requests: Rate::new(on, limits.requests_per_minute, "too_many_requests"),
            sign_ups: Rate::new(on, limits.sign_ups_per_minute, "too_many_sign_ups"),
            passwords: Rate::new(on, limits.passwords_per_minute, "too_many_attempts"),
            tables: Rate::new(on, limits.tables_per_minute, "too_many_requests"),
            actions: Rate::new(on, limits.actions_per_minute, "too_many_requests"),
            chat: Rate::new(on, limits.chat_lines_per_minute, "chat_too_fast"),
            exports: Rate::new(on, limits.exports_per_minute, "too_many_requests"),
            sockets: Crowd::new(on, limits.sockets_per_address, "sockets"),
            connections: Crowd::new(on, limits.connections_per_address, "connections"),
            user_passwords: Rate::new(on, limits.user_passwords_per_minute, "too_many_attempts"),
            address_tables: Rate::new(on, limits.address_tables_per_minute, "too_many_requests"),
            address_actions: Rate::new(on, limits.address_actions_per_minute, "too_many_requests"),
        }
    }

    /// The user goes first, so that one who is refused uses up nothing of their neighbours'.
    pub(crate) fn action(&self, user: &UserId, address: IpAddr) -> Answer<()> {
        self.actions.spend(user)?;
        self.address_actions.spend(&address)
    }

    pub(crate) fn new_table(&self, user: &UserId, address: IpAddr) -> Answer<()> {
        self.tables.spend(user)?;
        self.address_tables.spend(&address)
    }

    /// `who` is a user's id or a username. The address goes first and has the lower limit, so that
    /// nobody can lock another out of their account from one address.
    pub(crate) fn attempt(&self, who: &str, address: IpAddr) -> Answer<()> {
        self.passwords.spend(&address)?;
        self.user_passwords.spend(&Digest::of(&[who.as_bytes()]))
    }

    /// Frees the counts of those who have been quiet.
    pub(crate) fn sweep(&self) {
        [
            &self.requests,
            &self.sign_ups,
            &self.passwords,
            &self.address_tables,
            &self.address_actions,
        ]
        .into_iter()
        .for_each(Rate::sweep);
        [&self.tables, &self.actions, &self.chat, &self.exports]
            .into_iter()
            .for_each(Rate::sweep);
        self.user_passwords.sweep();
    }
}

pub(crate) struct Rate<K: Clone + Eq + Hash> {
    limiter: Option<DefaultKeyedRateLimiter<K>>,
    per_minute: NonZeroU32,
    reason: &'static str,
}

impl<K: Clone + Eq + Hash> Rate<K> {
    fn new(on: bool, per_minute: NonZeroU32, reason: &'static str) -> Self {
        let limiter = on.then(|| RateLimiter::keyed(Quota::per_minute(per_minute)));
        Self {
            limiter,
            per_minute,
            reason,
        }
    }

    /// Counts one use, or refuses it.
    pub(crate) fn spend(&self, key: &K) -> Answer<()> {
        match &self.limiter {
            Some(limiter) if limiter.check_key(key).is_err() => {
                let message = format!(
                    "the limit is {} a minute; wait and try again",
                    self.per_minute
                );
                Err(too_many(self.reason, message))
            }
            _ => Ok(()),
        }
    }

    fn sweep(&self) {
        if let Some(limiter) = &self.limiter {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}
