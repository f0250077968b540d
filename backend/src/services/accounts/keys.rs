//! Personal keys: a lasting way to be one user on any device, which also mends a forgotten password.

use paizhuo_shared::protocol::{ApiError, ErrorCode, KeySignIn, PersonalKey, SignedIn, User, link};

use super::{Accounts, TokenError, digest};
use crate::base::errors::{Answer, forbidden};
use crate::base::{input, random, wall_clock};

impl Accounts {
    /// It replaces the last. A key can set the password, so an account must show that first.
    pub(crate) async fn make_key(
        &self,
        user: &User,
        password: Option<&str>,
    ) -> Answer<PersonalKey> {
        self.check_is_ours(&user.id).await?;
        self.confirm(user, password).await?;
        let (key, now) = (random::key(), wall_clock::now());
        self.store
            .set_personal_key(&user.id, digest(&key), now)
            .await?;
        Ok(PersonalKey {
            key: Some(key),
            created: Some(now),
        })
    }

    pub(crate) async fn sign_in_by_key(&self, asked: &KeySignIn) -> Answer<SignedIn> {
        let typed = input::folded(&asked.key);
        let key = digest(link::word(typed.rsplit('#').next().unwrap_or_default()));
        let unknown = || {
            ApiError::new(
                ErrorCode::NotFound,
                "this key is wrong, or has been replaced",
            )
            .because("key_invalid")
        };
        let user = self.store.key_holder(key).await?.ok_or_else(unknown)?;
        if (self.store.standing(&user.id).await?).is_some_and(|user| user.banned) {
            return Err(TokenError::Banned.into());
        }
        let token = random::key();
        if let Some(password) = &asked.password {
            if user.guest {
                return Err(forbidden("no_account", "a guest has no password"));
            }
            let hash = self.hash_password(password).await?;
            self.store
                .change_password(&user.id, &hash, digest(&token), Some(key))
                .await?;
            self.shut_out(&user.id);
        }
        self.store
            .add_token(&user.id, digest(&token), self.expiry())
            .await?;
        Ok(self.signed_in(token, user))
    }
}
