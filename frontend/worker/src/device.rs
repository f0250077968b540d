//! The host of a table on the device. All its chance comes from one key, so a reload changes nothing.

use std::time::Duration;

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Digest, Opening, Rng, RuleRevision, Secret};
use paizhuo_shared::protocol::refusals::Answer;
use paizhuo_shared::protocol::{RoundId, RuleId};
use paizhuo_shared::table::{Host, Limits, Playable};

use crate::Games;

pub(crate) struct Device {
    pub(crate) games: Games,
    /// With the house rules in it.
    pub(crate) rule: RuleRevision,
    pub(crate) key: Digest,
}

/// Nothing here looks a rule up by its hash.
pub(crate) const UNHASHED: Digest = Digest([0; 32]);

pub(crate) fn local_id(digest: Digest) -> String {
    format!("local-{}", hex::encode(&digest.0[..8]))
}

impl Host for Device {
    fn limits(&self) -> Limits {
        Limits {
            grace: Duration::MAX,
            silence: Duration::MAX,
            idle: Duration::MAX,
            spectators: 0,
        }
    }

    /// A table may be older than this build, whose game no longer reads its config. It then goes on
    /// with the built-in rule, and without house rules.
    fn playable(&self, id: &RuleId, house_rules: Option<&Json>) -> Answer<Playable> {
        let ready = |revision: RuleRevision| {
            Ok(Playable {
                rules: self.games.load(&revision, None)?,
                revision,
                hash: UNHASHED,
            })
        };
        ready(self.rule.clone()).or_else(|error| {
            let mut built_in = (self.games.built_in)().into_iter();
            let own = built_in.find(|rule| rule.id == id.as_str() && house_rules.is_none());
            ready(own.ok_or(error)?.unnumbered())
        })
    }

    fn secret(&self, round_number: u32) -> Secret {
        Secret::from_bytes(Digest::of(&[b"secret", &self.key.0, &round_number.to_be_bytes()]).0)
    }

    fn round_id(&self, opening: &Opening) -> RoundId {
        local_id(opening.hash()).into()
    }

    fn rng(&self) -> Rng {
        Rng::from_key(self.key.0)
    }
}
