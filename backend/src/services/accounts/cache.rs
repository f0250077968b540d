//! Tokens that were used lately, so that most requests need no query to find their user.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use paizhuo_shared::engine::Digest;
use paizhuo_shared::protocol::User;

use crate::base::locked::Locked;
use crate::store::Stored;

const CAPACITY: usize = 50_000;
/// How long a change that another program makes to the database can go unnoticed.
const FRESH: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct TokenCache(Locked<Cached>);

#[derive(Default)]
struct Cached {
    tokens: HashMap<Digest, Known>,
    /// Rises whenever something is forgotten, so that a read begun earlier does not bring it back.
    generation: u64,
}

struct Known {
    user: User,
    expires: u64,
    read: Instant,
}

impl TokenCache {
    /// A token's user and its expiry. `read` is run only if they are not known.
    pub(super) async fn get_or_read(
        &self,
        token: Digest,
        read: impl Future<Output = Stored<Option<(User, u64)>>>,
    ) -> Stored<Option<(User, u64)>> {
        let generation = {
            let cached = self.0.lock();
            if let Some(known) = cached.tokens.get(&token)
                && known.read.elapsed() < FRESH
            {
                return Ok(Some((known.user.clone(), known.expires)));
            }
            cached.generation
        };
        let found = read.await?;
        let mut cached = self.0.lock();
        if let Some((user, expires)) = found.clone()
            && cached.generation == generation
            && cached.tokens.len() < CAPACITY
        {
            let read = Instant::now();
            let known = Known {
                user,
                expires,
                read,
            };
            cached.tokens.insert(token, known);
        }
        Ok(found)
    }

    pub(super) fn extend(&self, token: Digest, expires: u64) {
        if let Some(known) = self.0.lock().tokens.get_mut(&token) {
            known.expires = expires;
        }
    }

    pub(super) fn forget(&self, changed: impl Fn(Digest, &User) -> bool) {
        let mut cached = self.0.lock();
        cached.generation += 1;
        cached
            .tokens
            .retain(|token, known| !changed(*token, &known.user));
    }

    pub(super) fn sweep(&self) {
        let tokens = &mut self.0.lock().tokens;
        tokens.retain(|_, known| known.read.elapsed() < FRESH);
        tokens.shrink_to_fit();
    }
}
