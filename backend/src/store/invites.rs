//! `invites`, and the users who came by each.

use paizhuo_shared::protocol::{Invite, List, UserId};

use super::{Deed, Page, Row, Store, Stored, number, signed, sql};
use crate::base::wall_clock;

const INVITES: &str =
    "SELECT *, (SELECT COUNT(*) FROM invited_users WHERE invite_id = id) AS users FROM invites";

impl Store {
    pub(crate) async fn add_invite(&self, invite: &Invite, deed: &Deed) -> Stored<()> {
        let insert = sql::query("INSERT INTO invites (id, code, label, created_at, expires_at) VALUES ($1, $2, $3, $4, $5)")
            .bind(&invite.id)
            .bind(&invite.code)
            .bind(&invite.label)
            .bind(signed(invite.created))
            .bind(invite.expires.map(signed));
        self.audited(insert, deed).await.map(drop)
    }

    pub(crate) async fn revoke_invite(&self, id: &str, deed: &Deed) -> Stored<()> {
        let revoke =
            sql::query("UPDATE invites SET revoked_at = $2 WHERE id = $1 AND revoked_at IS NULL");
        let revoke = revoke.bind(id).bind(signed(wall_clock::now()));
        self.audited(revoke, deed).await.map(drop)
    }

    /// Newest first, with the revoked ones last.
    pub(crate) async fn invites(&self, page: Page) -> Stored<List<Invite>> {
        let order = "revoked_at IS NOT NULL, created_at DESC, id";
        self.list(sql::query(INVITES), order, page, invite).await
    }

    /// The invite with this id or this code.
    pub(crate) async fn invite(&self, key: &str) -> Stored<Option<Invite>> {
        let query = sql::query(INVITES).push(" WHERE id = $1 OR code = $1");
        query.bind(key).fetch_as(&self.readers, invite).await
    }

    pub(crate) async fn invite_of(&self, user: &UserId) -> Stored<Option<Invite>> {
        let theirs = " WHERE id = (SELECT invite_id FROM invited_users WHERE user_id = $1)";
        let query = sql::query(INVITES).push(theirs).bind(user.as_str());
        query.fetch_as(&self.readers, invite).await
    }

    pub(crate) async fn admit(&self, user: &UserId, invite: &str) -> Stored<()> {
        sql::query("INSERT INTO invited_users (user_id, invite_id) VALUES ($1, $2) ON CONFLICT (user_id) DO UPDATE SET invite_id = $2")
            .bind(user.as_str())
            .bind(invite)
            .execute(&self.writers)
            .await?;
        Ok(())
    }

    /// Whether a user may use a site that is in invite mode.
    pub(crate) async fn is_admitted(&self, user: &UserId) -> Stored<bool> {
        let query = sql::query(
            "SELECT 1 FROM users WHERE id = $1 AND admin \
             UNION ALL SELECT 1 FROM invited_users JOIN invites ON id = invite_id WHERE user_id = $1 AND revoked_at IS NULL",
        );
        query.bind(user.as_str()).exists(&self.readers).await
    }

    pub(crate) async fn users_of_revoked_invites(&self) -> Stored<Vec<UserId>> {
        let query = sql::query(
            "SELECT user_id FROM invites JOIN invited_users ON invite_id = id WHERE revoked_at IS NOT NULL",
        );
        query.fetch_ids(&self.readers).await
    }
}

fn invite(row: &Row) -> Stored<Invite> {
    let time = |column: &str| {
        row.try_get::<Option<i64>, _>(column)?
            .map(number)
            .transpose()
    };
    Ok(Invite {
        id: row.try_get("id")?,
        code: row.try_get("code")?,
        label: row.try_get("label")?,
        created: number(row.try_get("created_at")?)?,
        expires: time("expires_at")?,
        revoked: time("revoked_at")?,
        users: number(row.try_get("users")?)?,
    })
}
