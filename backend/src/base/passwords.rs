//! Argon2id for the passwords of accounts and of tables, a few at a time and off the async threads.

use std::num::NonZeroUsize;

use anyhow::Context;
use argon2::password_hash::phc::{Output, PasswordHash, Salt};
use argon2::{ARGON2ID_IDENT, Algorithm, Argon2, Block, Params, Version};
use tokio::sync::Semaphore;

use crate::base::errors::{Answer, bad_request, busy};
use crate::base::workers::Workers;
use crate::base::{input, random};

const LONGEST: usize = 256;
/// With more than this many waiting, a caller is told at once to try again.
const QUEUE: usize = 64;
/// glibc keeps a freed allocation of up to 32 MiB in its thread's arena, and gives a larger one
/// back to the system at once. The part that a hash does not touch is never resident.
const RESERVED_BLOCKS: usize = (33 << 20) / Block::SIZE;

pub(crate) struct Passwords {
    workers: Workers,
    places: Semaphore,
}

impl Passwords {
    pub(crate) fn new(threads: NonZeroUsize) -> Self {
        Self {
            workers: Workers::new(threads),
            places: Semaphore::new(QUEUE),
        }
    }

    /// Hashes a new password, which must have `shortest` characters or more.
    pub(crate) async fn hash(&self, password: &str, shortest: usize) -> Answer<String> {
        let password = input::typed(password);
        let length = password.chars().count();
        if !(shortest..=LONGEST).contains(&length) {
            let reason = if length < shortest {
                "password_too_short"
            } else {
                "password_too_long"
            };
            return Err(bad_request(
                "password",
                format!("must have {shortest} to {LONGEST} characters"),
            )
            .because(reason));
        }
        self.run(move || {
            let mut hash = PasswordHash {
                algorithm: ARGON2ID_IDENT,
                version: Some(Version::default().into()),
                params: Params::default().try_into()?,
                salt: Some(Salt::new(&random::bytes::<16>())?),
                hash: None,
            };
            hash.hash = Some(compute(&password, &hash)?);
            Ok(hash.to_string())
        })
        .await
    }

    /// A password that could not be checked is an error, and not a wrong one.
    pub(crate) async fn matches(&self, password: &str, hash: String) -> Answer<bool> {
        let password = input::typed(password);
        self.run(move || {
            let hash = PasswordHash::new(&hash).context("the stored hash is damaged")?;
            let expected = hash.hash.context("the stored hash is cut short")?;
            // Outputs are compared in constant time.
            Ok(compute(&password, &hash)? == expected)
        })
        .await
    }

    async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> anyhow::Result<T> + Send + 'static,
    ) -> Answer<T> {
        let _place = self.places.try_acquire().map_err(|_| busy())?;
        let done = self.workers.clone().run(job).await;
        done.context("its thread failed")
            .flatten()
            .map_err(|error| {
                tracing::error!(error = format!("{error:#}"), "a password was not hashed");
                busy()
            })
    }
}

/// Hashes a password with the settings and the salt of `like`.
fn compute(password: &str, like: &PasswordHash) -> anyhow::Result<Output> {
    let params = Params::try_from(like)?;
    let mut output = vec![0; params.output_len().unwrap_or(Params::DEFAULT_OUTPUT_LEN)];
    let mut memory = Vec::new();
    memory
        .try_reserve_exact(params.block_count().max(RESERVED_BLOCKS))
        .context("out of memory")?;
    memory.resize(params.block_count(), Block::default());
    let algorithm = Algorithm::try_from(like.algorithm.as_str())?;
    let version = like.version.map(Version::try_from).transpose()?;
    let salt = like.salt.as_ref().context("the hash has no salt")?;
    Argon2::new(algorithm, version.unwrap_or_default(), params).hash_password_into_with_memory(
        password.as_bytes(),
        salt,
        &mut output,
        memory,
    )?;
    Ok(Output::new(&output)?)
}
