//! The limits that count by the minute or by address. A limit for an address has a lower one in
//! front of it for each caller there, so that whoever is at fault is stopped before their household.

use std::hash::Hash;
use std::net::IpAddr;
use std::num::NonZeroU32;

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use paizhuo_shared::engine::Digest;
use paizhuo_shared::protocol::UserId;

use crate::base::crowd::Crowd;
use crate::base::errors::{Answer, too_many};
use crate::base::limits::Limits;

pub(crate) struct Rates {
    /// Those who are nobody yet cannot be told apart, so they are counted apart from all else.
    pub(crate) guests: Rate<IpAddr>,
    /// Registrations, and sign-ins by another site.
    pub(crate) sign_ups: Household,
    pub(crate) tables: Rate<UserId>,
    pub(crate) actions: Rate<UserId>,
    pub(crate) chat: Rate<UserId>,
    pub(crate) exports: Rate<UserId>,
    pub(crate) sockets: Crowd,
    pub(crate) connections: Crowd,
    requests: Rate<IpAddr>,
    token_requests: Share,
    /// The requests with no token, which together have only a part of their address's.
    anonymous_requests: Household,
    passwords: Household,
    /// By hash, since a username that is tried may be of any length.
    user_passwords: Rate<Digest>,
    address_tables: Rate<IpAddr>,
    address_actions: Rate<IpAddr>,
}

impl Rates {
    pub(crate) fn new(limits: &Limits) -> Self {
        let on = limits.rate_limits;
        let (requests, sign_ups) = (limits.requests_per_minute, limits.sign_ups_per_minute);
        let household = |most, share, reason| Household {
            each: Rate::new(on, thirds(most, share), reason),
            all: Rate::new(on, most, reason),
        };
        Self {
            requests: Rate::new(on, requests, "too_many_requests"),
            token_requests: Rate::new(on, thirds(requests, 1), "too_many_requests"),
            anonymous_requests: household(thirds(requests, 2), 2, "too_many_requests"),
            guests: Rate::new(on, sign_ups, "too_many_sign_ups"),
            sign_ups: household(sign_ups, 2, "too_many_sign_ups"),
            passwords: household(limits.passwords_per_minute, 2, "too_many_attempts"),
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

    pub(crate) fn request(&self, token: &str, address: IpAddr) -> Answer<()> {
        self.token_requests.spend_as(token, address)?;
        self.requests.spend(&address)
    }

    /// Counted by route, so that a loop on one leaves the others free, such as logging in.
    pub(crate) fn anonymous_request(&self, route: &str, address: IpAddr) -> Answer<()> {
        self.anonymous_requests.spend(route, address)?;
        self.requests.spend(&address)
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
        self.passwords.spend(who, address)?;
        self.user_passwords.spend(&Digest::of(&[who.as_bytes()]))
    }

    /// A guess at a code is aimed at nobody, so all of an address's count as one caller's.
    pub(crate) fn transfer_attempt(&self, address: IpAddr) -> Answer<()> {
        self.passwords.spend("a transfer code", address)
    }

    /// Frees the counts of those who have been quiet.
    pub(crate) fn sweep(&self) {
        for household in [&self.anonymous_requests, &self.sign_ups, &self.passwords] {
            household.each.sweep();
            household.all.sweep();
        }
        self.requests.sweep();
        self.guests.sweep();
        self.address_tables.sweep();
        self.address_actions.sweep();
        for by_user in [&self.tables, &self.actions, &self.chat, &self.exports] {
            by_user.sweep();
        }
        self.token_requests.sweep();
        self.user_passwords.sweep();
    }
}

/// So many thirds of a limit, rounded up.
fn thirds(whole: NonZeroU32, count: u64) -> NonZeroU32 {
    let part = (u64::from(whole.get()) * count).div_ceil(3);
    (part.try_into().ok().and_then(NonZeroU32::new)).unwrap_or(whole)
}

/// For each caller at an address. By a short hash, so that made-up names cannot fill the memory.
type Share = Rate<(IpAddr, [u8; 2])>;

impl Share {
    fn spend_as(&self, who: &str, address: IpAddr) -> Answer<()> {
        let [first, second, ..] = Digest::of(&[who.as_bytes()]).0;
        self.spend(&(address, [first, second]))
    }
}

/// An address's limit, of which one caller may use only a share.
pub(crate) struct Household {
    each: Share,
    all: Rate<IpAddr>,
}

impl Household {
    /// The caller goes first, so that one who is refused uses up nothing of the others'.
    pub(crate) fn spend(&self, who: &str, address: IpAddr) -> Answer<()> {
        self.each.spend_as(who, address)?;
        self.all.spend(&address)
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
