//! The deal of the guided first round.

use paizhuo_engine::{Digest, FixedDeal, Secret};

/// Under the standard rule the hints lead through the void, a peng and a kong to the first hu. A
/// change to the bots may need another number: a test in the worker plays the round.
const NUMBER: u64 = 4151;

pub fn lesson_deal() -> FixedDeal {
    FixedDeal {
        secret: Secret::from_bytes(Digest::of(&[&NUMBER.to_be_bytes()]).0),
        bot_seed: NUMBER,
    }
}
