//! What a table cannot know by itself: the time, its rule, and chance.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use paizhuo_engine::{Digest, Json, Opening, Rng, RuleRevision, Rules, Secret};
use paizhuo_protocol::refusals::Answer;
use paizhuo_protocol::{RoundId, RuleId, UserId};

/// A reading of a clock that never goes back. Its origin is the driver's choice.
pub type Moment = Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Now {
    pub at: Moment,
    /// The same moment on the wall clock, in milliseconds. It is only ever shown.
    pub time: u64,
}

impl Now {
    pub fn after(self, period: Duration) -> Self {
        let millis = period.as_millis().try_into().unwrap_or(u64::MAX);
        Self {
            at: self.at.saturating_add(period),
            time: self.time.saturating_add(millis),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// How long a player may be offline before a bot stands in.
    pub grace: Duration,
    /// How long a socket may go unheard.
    pub silence: Duration,
    /// How long a table stays awake with no player attending.
    pub idle: Duration,
    pub spectators: usize,
}

/// What a round pins, and the logic that plays it.
#[derive(Clone)]
pub struct Playable {
    pub revision: RuleRevision,
    /// Names the revision in a store.
    pub hash: Digest,
    pub rules: Arc<dyn Rules>,
}

/// Answers at once, and without I/O.
pub trait Host: Send + Sync {
    fn limits(&self) -> Limits;

    /// A rule's newest revision, with a table's house rules in it.
    fn playable(&self, rule: &RuleId, house_rules: Option<&Json>) -> Answer<Playable>;

    fn secret(&self, round_number: u32) -> Secret;

    fn round_id(&self, opening: &Opening) -> RoundId;

    /// For a choice that the table makes itself.
    fn rng(&self) -> Rng;

    /// Whether this user may begin a round, which will have to be stored.
    fn admit(&self, _user: &UserId, _address: Option<IpAddr>) -> Answer<()> {
        Ok(())
    }
}
