//! Rate limits, by address for strangers and by user for players.

use std::hash::Hash;
use std::net::IpAddr;
use std::num::NonZeroU32;

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use paizhuo_shared::protocol::UserId;

use crate::errors::{Answer, too_many};
use crate::limits::Limits;

pub(crate) struct Rates {
    pub(crate) requests: Rate<IpAddr>,
    pub(crate) sign_ups: Rate<IpAddr>,
    pub(crate) passwords: Rate<IpAddr>,
    pub(crate) tables: Rate<UserId>,
    pub(crate) actions: Rate<UserId>,
    pub(crate) chat: Rate<UserId>,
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
        }
    }

    /// Frees the counts of those who have been quiet.
    pub(crate) fn sweep(&self) {
        [&self.requests, &self.sign_ups, &self.passwords]
            .into_iter()
            .for_each(Rate::sweep);
        [&self.tables, &self.actions, &self.chat]
            .into_iter()
            .for_each(Rate::sweep);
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
