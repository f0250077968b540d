//! One-use keys that open a socket, so that no token has to go in a URL.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use paizhuo_shared::engine::Digest;

use crate::errors::{Answer, busy};
use crate::locked::Locked;
use crate::random;

const CAPACITY: usize = 100_000;

pub(crate) struct Gate {
    life: Duration,
    /// Each with the hash of the token that asked for it.
    keys: Locked<HashMap<String, (Digest, Instant)>>,
}

impl Gate {
    pub(crate) fn new(life: Duration) -> Self {
        Self {
            life,
            keys: Locked::default(),
        }
    }

    pub(crate) fn issue(&self, token: Digest) -> Answer<String> {
        let key = random::key();
        let mut keys = self.keys.lock();
        if keys.len() >= CAPACITY {
            return Err(busy());
        }
        keys.insert(key.clone(), (token, Instant::now()));
        Ok(key)
    }

    pub(super) fn redeem(&self, key: &str) -> Option<Digest> {
        let (token, issued) = self.keys.lock().remove(key)?;
        (issued.elapsed() <= self.life).then_some(token)
    }

    pub(crate) fn sweep(&self) {
        let mut keys = self.keys.lock();
        keys.retain(|_, (_, issued)| issued.elapsed() <= self.life);
        keys.shrink_to_fit();
    }
}
