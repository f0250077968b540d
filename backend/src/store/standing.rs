//! What admins see and change in `users`: the role, bans, mutes and passwords.

use paizhuo_shared::engine::Digest;
use paizhuo_shared::protocol::{List, ManagedUser, UserId};

use super::page::containing;
use super::{Deed, Page, Row, Store, Stored, number, sql};

const WITH_SITE: &str = "SELECT * FROM users LEFT JOIN site_users ON user_id = id WHERE ";

#[derive(Clone, Copy)]
pub(crate) enum Flag {
    Admin,
    Banned,
    Muted,
}

impl Store {
    /// A user as the database has them now. The database does not know who is online.
    pub(crate) async fn standing(&self, user: &UserId) -> Stored<Option<ManagedUser>> {
        let query = sql::query(WITH_SITE).push("id = $1").bind(user.as_str());
        query.fetch_as(&self.readers, managed).await
    }

    /// Those with `search` in a name or in "SITE SUB", or as their id. An exact match comes first, then the last seen.
    pub(crate) async fn find_users(
        &self,
        search: &str,
        only: Option<Flag>,
        page: Page,
    ) -> Stored<List<ManagedUser>> {
        let only = match only {
            Some(Flag::Admin) => "admin",
            Some(Flag::Banned) => "banned",
            Some(Flag::Muted) => "muted",
            None => "",
        };
        let found = sql::query(WITH_SITE).push(
            r"(id = $1 OR username LIKE $2 ESCAPE '\' OR LOWER(nickname) LIKE $2 ESCAPE '\' OR LOWER(site || ' ' || subject) LIKE $2 ESCAPE '\')
              AND CASE $3 WHEN 'admin' THEN admin WHEN 'banned' THEN banned WHEN 'muted' THEN muted ELSE TRUE END",
        );
        let found = found.bind(search).bind(containing(search)).bind(only);
        let order = "(id = $1 OR COALESCE(username, LOWER(subject), id) = $1 OR LOWER(nickname) = $1) DESC, seen_at DESC, id";
        self.list(found, order, page, managed).await
    }

    /// False, and nothing is logged, if the flag was so already.
    pub(crate) async fn set_flag(
        &self,
        user: &UserId,
        flag: Flag,
        on: bool,
        deed: &Deed,
    ) -> Stored<bool> {
        let sql = match flag {
            Flag::Admin => "UPDATE users SET admin = $2 WHERE id = $1 AND admin <> $2",
            Flag::Banned => "UPDATE users SET banned = $2 WHERE id = $1 AND banned <> $2",
            Flag::Muted => "UPDATE users SET muted = $2 WHERE id = $1 AND muted <> $2",
        };
        let update = sql::query(sql).bind(user.as_str()).bind(on);
        self.audited(update, deed).await
    }

    /// Also revokes the user's tokens and transfer code.
    pub(crate) async fn reset_password(
        &self,
        user: &UserId,
        hash: &str,
        deed: &Deed,
    ) -> Stored<()> {
        let mut transaction = self.writers.begin().await?;
        sql::query("UPDATE users SET password_hash = $2 WHERE id = $1")
            .bind(user.as_str())
            .bind(hash)
            .execute(&mut transaction)
            .await?;
        for sql in [
            "DELETE FROM tokens WHERE user_id = $1",
            "DELETE FROM transfer_codes WHERE user_id = $1",
            "DELETE FROM personal_keys WHERE user_id = $1",
        ] {
            let revoke = sql::query(sql).bind(user.as_str());
            revoke.execute(&mut transaction).await?;
        }
        deed.record(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn is_token_of_banned(&self, token: Digest) -> Stored<bool> {
        let query = sql::query(
            "SELECT 1 FROM tokens JOIN users ON id = user_id WHERE hash = $1 AND banned",
        );
        query.bind(token.to_string()).exists(&self.readers).await
    }
}

fn managed(row: &Row) -> Stored<ManagedUser> {
    Ok(ManagedUser {
        id: row.try_get::<&str, _>("id")?.into(),
        nickname: row.try_get("nickname")?,
        username: row.try_get("username")?,
        site: row.try_get("site")?,
        sub: row.try_get("subject")?,
        admin: row.try_get("admin")?,
        banned: row.try_get("banned")?,
        muted: row.try_get("muted")?,
        online: false,
        created: number(row.try_get("created_at")?)?,
        seen: number(row.try_get("seen_at")?)?,
    })
}
