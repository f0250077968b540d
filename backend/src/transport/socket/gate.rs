//! One-use keys that open a socket, so that no token has to go in a URL.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use paizhuo_shared::engine::Digest;

use crate::base::errors::{Answer, busy};
use crate::base::locked::Locked;
use crate::base::random;
use crate::services::accounts::digest;
use crate::store::Store;

const CAPACITY: usize = 100_000;

pub(crate) struct Gate {
    life: Duration,
    /// Set in a cluster, where a key is good at any node and so is kept in the database.
    shared: Option<Arc<Store>>,
    /// Each with the hash of the token that asked for it.
    keys: Locked<HashMap<String, (Digest, Instant)>>,
}

impl Gate {
    pub(crate) fn new(life: Duration, shared: Option<Arc<Store>>) -> Self {
        Self {
            life,
            shared,
            keys: Locked::default(),
        }
    }

    pub(crate) async fn issue(&self, token: Digest) -> Answer<String> {
        let key = random::key();
        if let Some(store) = &self.shared {
            store.add_gate_key(digest(&key), token, self.life).await?;
            return Ok(key);
        }
        let mut keys = self.keys.lock();
        if keys.len() >= CAPACITY {
            return Err(busy());
        }
        keys.insert(key.clone(), (token, Instant::now()));
        Ok(key)
    }

    pub(super) async fn redeem(&self, key: &str) -> Answer<Option<Digest>> {
        if let Some(store) = &self.shared {
            return Ok(store.take_gate_key(digest(key)).await?);
        }
        let found = self.keys.lock().remove(key);
        Ok(found.and_then(|(token, issued)| (issued.elapsed() <= self.life).then_some(token)))
    }

    pub(crate) fn sweep(&self) {
        let mut keys = self.keys.lock();
        keys.retain(|_, (_, issued)| issued.elapsed() <= self.life);
        keys.shrink_to_fit();
    }
}
