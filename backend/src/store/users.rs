//! `users`, and the tokens and transfer codes that stand for them, of which only hashes are kept.

mod bringing;

use paizhuo_shared::engine::Digest;
use paizhuo_shared::protocol::{User, UserId};

use super::user_row::user;
use super::{Deed, Row, Store, Stored, Transaction, number, signed, sql};
use crate::base::wall_clock;

/// A condition on `users`.
pub(super) const LASTING_GUEST: &str = "(username IS NULL AND (EXISTS (SELECT 1 FROM room_members m WHERE m.user_id = users.id) \
     OR EXISTS (SELECT 1 FROM room_claims c WHERE c.user_id = users.id)))";

impl Store {
    /// Adds a user, or gives a guest a username, together with a token. False if the username is
    /// taken, or if the user has one already.
    pub(crate) async fn save_user(
        &self,
        user: &User,
        password_hash: Option<&str>,
        token: Digest,
        expires: u64,
    ) -> Stored<bool> {
        let mut transaction = self.writers.begin().await?;
        let saved = sql::query(
            "INSERT INTO users (id, nickname, username, password_hash, created_at, seen_at, face, unnamed) VALUES ($1, $2, $3, $4, $5, $5, $6, $7) \
             ON CONFLICT (id) DO UPDATE SET nickname = $2, username = $3, password_hash = $4, unnamed = $7 WHERE users.username IS NULL",
        )
        .bind(user.id.as_str())
        .bind(&user.nickname)
        .bind(user.username.as_ref())
        .bind(password_hash)
        .bind(signed(wall_clock::now()))
        .bind(i64::from(user.face))
        .bind(user.unnamed)
        .execute(&mut transaction)
        .await;
        match saved {
            Err(sqlx::Error::Database(error)) if error.is_unique_violation() => return Ok(false),
            Ok(0) => return Ok(false),
            other => other?,
        };
        insert_token(&mut transaction, &user.id, token, expires).await?;
        transaction.commit().await?;
        Ok(true)
    }

    /// What is `None` stays as it is.
    pub(crate) async fn rename_user(
        &self,
        user: &UserId,
        nickname: Option<&str>,
        face: Option<u8>,
    ) -> Stored<()> {
        sql::query("UPDATE users SET nickname = COALESCE($2, nickname), unnamed = (unnamed AND $3), face = COALESCE($4, face) WHERE id = $1")
            .bind(user.as_str())
            .bind(nickname)
            .bind(nickname.is_none())
            .bind(face.map(i64::from))
            .execute(&self.writers)
            .await?;
        Ok(())
    }

    pub(crate) async fn user(&self, id: &UserId) -> Stored<Option<User>> {
        let query = sql::query("SELECT * FROM users WHERE id = $1").bind(id.as_str());
        query.fetch_as(&self.readers, user).await
    }

    /// Whether they are a guest who has, or can take back, a place in a room. Such a user's tokens never expire.
    pub(crate) async fn is_lasting_guest(&self, id: &UserId) -> Stored<bool> {
        let query = sql::query("SELECT 1 FROM users WHERE id = $1 AND ").push(LASTING_GUEST);
        query.bind(id.as_str()).exists(&self.readers).await
    }

    /// A user and the hash of their password.
    pub(crate) async fn account(&self, username: &str) -> Stored<Option<(User, String)>> {
        let query = sql::query("SELECT * FROM users WHERE username = $1").bind(username);
        let read = |row: &Row| Ok((user(row)?, row.try_get("password_hash")?));
        query.fetch_as(&self.readers, read).await
    }

    /// Whose a token is, and when it expires. A banned user's is nobody's.
    pub(crate) async fn token(&self, token: Digest) -> Stored<Option<(User, u64)>> {
        let query = sql::query(
            "SELECT id, nickname, face, unnamed, username, admin, expires_at FROM tokens JOIN users ON id = user_id WHERE hash = $1 AND NOT banned",
        );
        let read = |row: &Row| Ok((user(row)?, number(row.try_get("expires_at")?)?));
        let query = query.bind(token.to_string());
        query.fetch_as(&self.readers, read).await
    }

    pub(crate) async fn tokens_of(&self, user: &UserId) -> Stored<Vec<Digest>> {
        let hashes: Vec<String> = sql::query_scalar("SELECT hash FROM tokens WHERE user_id = $1")
            .bind(user.as_str())
            .fetch_all(&self.readers)
            .await?;
        Ok(hashes.iter().filter_map(|hash| hash.parse().ok()).collect())
    }

    pub(crate) async fn add_token(&self, user: &UserId, token: Digest, expires: u64) -> Stored<()> {
        let mut transaction = self.writers.begin().await?;
        insert_token(&mut transaction, user, token, expires).await?;
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn renew_token(
        &self,
        user: &UserId,
        token: Digest,
        expires: u64,
    ) -> Stored<()> {
        let mut transaction = self.writers.begin().await?;
        sql::query("UPDATE tokens SET expires_at = $2 WHERE hash = $1")
            .bind(token.to_string())
            .bind(signed(expires))
            .execute(&mut transaction)
            .await?;
        note_seen(&mut transaction, user).await?;
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn revoke_token(&self, token: Digest) -> Stored<()> {
        sql::query("DELETE FROM tokens WHERE hash = $1")
            .bind(token.to_string())
            .execute(&self.writers)
            .await?;
        Ok(())
    }

    /// Replaces any code that the user had. An admin who does it leaves a `deed`.
    pub(crate) async fn offer_transfer(
        &self,
        user: &UserId,
        code: Digest,
        expires: u64,
        deed: Option<&Deed>,
    ) -> Stored<()> {
        let offer = sql::query(
            "INSERT INTO transfer_codes (user_id, hash, expires_at) VALUES ($1, $2, $3) \
             ON CONFLICT (user_id) DO UPDATE SET hash = $2, expires_at = $3",
        );
        let offer = offer
            .bind(user.as_str())
            .bind(code.to_string())
            .bind(signed(expires));
        match deed {
            Some(deed) => self.audited(offer, deed).await.map(drop),
            None => Ok(offer.execute(&self.writers).await.map(drop)?),
        }
    }

    /// Exchanges a code that is still good for a token.
    pub(crate) async fn accept_transfer(
        &self,
        code: Digest,
        token: Digest,
        expires: u64,
    ) -> Stored<Option<User>> {
        let mut transaction = self.writers.begin().await?;
        let id: Option<String> = sql::query_scalar(
            "DELETE FROM transfer_codes WHERE hash = $1 AND expires_at > $2 RETURNING user_id",
        )
        .bind(code.to_string())
        .bind(signed(wall_clock::certain()))
        .fetch_optional(&mut transaction)
        .await?;
        let Some(id) = id else { return Ok(None) };
        let found = sql::query("SELECT * FROM users WHERE id = $1").bind(id);
        let user = user(&found.fetch_one(&mut transaction).await?)?;
        insert_token(&mut transaction, &user.id, token, expires).await?;
        transaction.commit().await?;
        Ok(Some(user))
    }

    pub(crate) async fn delete_expired_keys(&self) -> Stored<()> {
        let tokens = "DELETE FROM tokens WHERE expires_at < $1 AND NOT EXISTS (SELECT 1 FROM users WHERE id = tokens.user_id AND ";
        for query in [
            sql::query(tokens).push(LASTING_GUEST).push(")"),
            sql::query("DELETE FROM transfer_codes WHERE expires_at < $1"),
        ] {
            query
                .bind(signed(wall_clock::certain()))
                .execute(&self.writers)
                .await?;
        }
        Ok(())
    }
}

pub(super) async fn insert_token(
    transaction: &mut Transaction,
    user: &UserId,
    token: Digest,
    expires: u64,
) -> Stored<()> {
    sql::query("INSERT INTO tokens (hash, user_id, expires_at) VALUES ($1, $2, $3)")
        .bind(token.to_string())
        .bind(user.as_str())
        .bind(signed(expires))
        .execute(&mut *transaction)
        .await?;
    note_seen(transaction, user).await
}

async fn note_seen(transaction: &mut Transaction, user: &UserId) -> Stored<()> {
    sql::query("UPDATE users SET seen_at = $2 WHERE id = $1")
        .bind(user.as_str())
        .bind(signed(wall_clock::now()))
        .execute(transaction)
        .await?;
    Ok(())
}

/// Keeps other transactions from changing these users, their profiles and their ratings. Everyone
/// takes the locks in one order, and so nobody waits in a circle.
pub(super) async fn lock(transaction: &mut Transaction, users: &[&UserId]) -> Stored<()> {
    if let Transaction::Postgres(..) = transaction {
        let ids: Vec<_> = users.iter().map(|user| user.as_str()).collect();
        if !ids.is_empty() {
            sql::query("SELECT 1 FROM users WHERE id = ANY (string_to_array($1, ' ')) ORDER BY id FOR NO KEY UPDATE")
                .bind(ids.join(" "))
                .execute(transaction)
                .await?;
        }
    }
    Ok(())
}

impl Store {
    /// A transaction that will change this user's profile.
    pub(super) async fn begin_for(&self, user: &UserId) -> Stored<Transaction> {
        let mut transaction = self.writers.begin().await?;
        lock(&mut transaction, &[user]).await?;
        Ok(transaction)
    }
}
