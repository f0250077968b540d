//! The deal of the guided first round.

use paizhuo_engine::{Digest, FixedDeal, Secret};

/// Under the standard rule the person deals, and the hints lead through a chi and a peng to an early
/// hu. A change to the bots may need another number: a test of the worker plays the round.
const NUMBER: u64 = 17_232;

pub fn lesson_deal() -> FixedDeal {
    FixedDeal {
        secret: Secret::from_bytes(Digest::of(&[&NUMBER.to_be_bytes()]).0),
        bot_seed: NUMBER,
    }
}
