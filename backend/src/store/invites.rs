//! `invites`, and the users who came by each.

use paizhuo_shared::protocol::{Invite, List, UserId};

use super::{Deed, Page, Row, Store, Stored, number, signed, sql};
use crate::base::wall_clock;

macro_rules! select {
    ($rest:literal) => {
        sql::query(concat!(
            "SELECT *, (SELECT COUNT(*) FROM invited_users WHERE invite_id = id) AS users FROM invites ",
            $rest
        ))
    };
}

impl Store {
    pub(crate) async fn add_invite(&self, invite: &Invite, deed: &Deed) -> Stored<()> {
        let mut transaction = self.writers.begin().await?;
        sql::query("INSERT INTO invites (id, code, label, created_at, expires_at) VALUES ($1, $2, $3, $4, $5)")
            .bind(&invite.id)
            .bind(&invite.code)
            .bind(&invite.label)
            .bind(signed(invite.created))
            .bind(invite.expires.map(signed))
            .execute(&mut transaction)
            .await?;
        deed.record(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn revoke_invite(&self, id: &str, deed: &Deed) -> Stored<()> {
        let mut transaction = self.writers.begin().await?;
        let revoked =
            sql::query("UPDATE invites SET revoked_at = $2 WHERE id = $1 AND revoked_at IS NULL")
                .bind(id)
                .bind(signed(wall_clock::now()))
                .execute(&mut transaction)
                .await?;
        if revoked > 0 {
            deed.record(&mut transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Newest first, with the revoked ones last.
    pub(crate) async fn invites(&self, page: Page) -> Stored<List<Invite>> {
        let total = sql::query_scalar("SELECT COUNT(*) FROM invites")
            .fetch_one(&self.readers)
            .await?;
        let rows =
            select!("ORDER BY revoked_at IS NOT NULL, created_at DESC, id LIMIT $1 OFFSET $2")
                .bind(page.limit())
                .bind(page.offset())
                .fetch_all(&self.readers)
                .await?;
        Ok(page.holding(rows.iter().map(invite).collect::<Stored<_>>()?, total))
    }

    /// The invite with this id or this code.
    pub(crate) async fn invite(&self, key: &str) -> Stored<Option<Invite>> {
        let query = select!("WHERE id = $1 OR code = $1").bind(key);
        let row = query.fetch_optional(&self.readers).await?;
        row.as_ref().map(invite).transpose()
    }

    pub(crate) async fn invite_of(&self, user: &UserId) -> Stored<Option<Invite>> {
        let query = select!("WHERE id = (SELECT invite_id FROM invited_users WHERE user_id = $1)");
        let row = query
            .bind(user.as_str())
            .fetch_optional(&self.readers)
            .await?;
        row.as_ref().map(invite).transpose()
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
        let row = query
            .bind(user.as_str())
            .fetch_optional(&self.readers)
            .await?;
        Ok(row.is_some())
    }

    pub(crate) async fn users_of_revoked_invites(&self) -> Stored<Vec<UserId>> {
        let query = sql::query_scalar(
            "SELECT user_id FROM invites JOIN invited_users ON invite_id = id WHERE revoked_at IS NOT NULL",
        );
        let users: Vec<String> = query.fetch_all(&self.readers).await?;
        Ok(users.into_iter().map(UserId::from).collect())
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
