//! What the server lends to a table's state machine.

use std::net::IpAddr;

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Opening, Rng, Secret};
use paizhuo_shared::protocol::{RoundId, RuleId, UserId};
use paizhuo_shared::table::{Host, Limits, Playable};

use super::Tables;
use crate::base::errors::Answer;
use crate::base::random;

impl Host for Tables {
    fn limits(&self) -> Limits {
        Limits {
            grace: self.limits.grace,
            silence: self.limits.silence,
            idle: self.limits.table_idle,
            spectators: self.limits.spectators_per_table,
        }
    }

    fn playable(&self, rule: &RuleId, house_rules: Option<&Json>) -> Answer<Playable> {
        self.rulebook.for_table(rule, house_rules)
    }

    fn secret(&self, _round_number: u32) -> Secret {
        Secret::from_bytes(random::bytes())
    }

    fn round_id(&self, _: &Opening) -> RoundId {
        random::sorted_id().into()
    }

    fn rng(&self) -> Rng {
        Rng::from_key(random::bytes())
    }

    fn admit(&self, user: &UserId, address: Option<IpAddr>) -> Answer<()> {
        address.map_or(Ok(()), |address| self.check_storage(user, address))
    }
}
