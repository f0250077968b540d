//! `personal_keys`, of which only hashes are kept.

use paizhuo_shared::engine::Digest;
use paizhuo_shared::protocol::{User, UserId};

use super::{Store, Stored, number, signed, sql, user_row};

impl Store {
    /// Replaces any that the user had.
    pub(crate) async fn set_personal_key(
        &self,
        user: &UserId,
        key: Digest,
        now: u64,
    ) -> Stored<()> {
        sql::query(
            "INSERT INTO personal_keys (user_id, hash, created_at) VALUES ($1, $2, $3) \
             ON CONFLICT (user_id) DO UPDATE SET hash = $2, created_at = $3",
        )
        .bind(user.as_str())
        .bind(key.to_string())
        .bind(signed(now))
        .execute(&self.writers)
        .await?;
        Ok(())
    }

    pub(crate) async fn personal_key_made(&self, user: &UserId) -> Stored<Option<u64>> {
        let query = sql::query_scalar("SELECT created_at FROM personal_keys WHERE user_id = $1");
        let made = query.bind(user.as_str()).fetch_optional(&self.readers);
        made.await?.map(number).transpose()
    }

    pub(crate) async fn key_holder(&self, key: Digest) -> Stored<Option<User>> {
        let query = sql::query(
            "SELECT users.* FROM personal_keys JOIN users ON id = user_id WHERE hash = $1",
        );
        query
            .bind(key.to_string())
            .fetch_as(&self.readers, user_row::user)
            .await
    }
}
