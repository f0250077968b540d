//! Argon2id for the passwords of accounts and of tables, a few at a time and off the async threads.

use std::num::NonZeroUsize;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use tokio::sync::Semaphore;

use crate::errors::{Answer, bad_request, busy};
use crate::input;
use crate::workers::Workers;

const LONGEST: usize = 256;
/// With more than this many waiting, a caller is told at once to try again.
const QUEUE: usize = 64;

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
        let hash = move || {
            Argon2::default()
                .hash_password(password.as_bytes())
                .map(|hash| hash.to_string())
        };
        self.run(hash).await?.map_err(|_| busy())
    }

    pub(crate) async fn matches(&self, password: &str, hash: String) -> Answer<bool> {
        let password = input::typed(password);
        self.run(move || {
            PasswordHash::new(&hash).is_ok_and(|hash| {
                Argon2::default()
                    .verify_password(password.as_bytes(), &hash)
                    .is_ok()
            })
        })
        .await
    }

    async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Answer<T> {
        let _place = self.places.try_acquire().map_err(|_| busy())?;
        self.workers.clone().run(job).await.ok_or_else(busy)
    }
}
