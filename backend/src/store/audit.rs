//! `audit_log`: what admins did, in the console and on the command line.

use std::fmt::Display;

use paizhuo_shared::Json;
use paizhuo_shared::protocol::{AuditEntry, List, User};
use serde::Serialize;

use super::page::containing;
use super::sql::{self, Via};
use super::{Page, Row, Store, Stored, number, signed};
use crate::base::wall_clock;

/// Who does something that only an admin may.
#[derive(Clone)]
pub(crate) enum Actor {
    User(User),
    CommandLine,
}

/// An entry that is yet to be written.
pub(crate) struct Deed {
    actor: Actor,
    action: &'static str,
    target: String,
    detail: Json,
}

impl Actor {
    /// `action` is `thing.verb`, and `target` names the thing.
    pub(crate) fn deed(&self, action: &'static str, target: impl Display) -> Deed {
        Deed {
            actor: self.clone(),
            action,
            target: target.to_string(),
            detail: Json::null(),
        }
    }
}

impl Deed {
    /// Every admin can read `detail` for good, so it must hold no secret.
    pub(crate) fn with(self, detail: &impl Serialize) -> Self {
        let detail = Json::of(detail);
        Self { detail, ..self }
    }

    /// For the transaction that makes the change, so that neither is stored without the other.
    pub(super) async fn record(&self, via: impl Into<Via<'_>>) -> Stored<()> {
        let admin = match &self.actor {
            Actor::User(user) => Some(user),
            Actor::CommandLine => None,
        };
        sql::query("INSERT INTO audit_log (done_at, admin_id, admin_name, action, target, detail) VALUES ($1, $2, $3, $4, $5, $6)")
            .bind(signed(wall_clock::now()))
            .bind(admin.map(|user| user.id.as_str()))
            .bind(admin.map(|user| user.username.as_ref().unwrap_or(&user.nickname)))
            .bind(self.action)
            .bind(&self.target)
            .bind(self.detail.as_str())
            .execute(via)
            .await?;
        Ok(())
    }
}

impl Store {
    pub(crate) async fn audit(&self, deed: &Deed) -> Stored<()> {
        deed.record(&self.writers).await
    }

    /// Runs a statement together with its entry. False, and nothing is logged, if it changed no row.
    pub(super) async fn audited(&self, change: sql::Query<'_, Row>, deed: &Deed) -> Stored<bool> {
        let mut transaction = self.writers.begin().await?;
        let changed = change.execute(&mut transaction).await? > 0;
        if changed {
            deed.record(&mut transaction).await?;
        }
        transaction.commit().await?;
        Ok(changed)
    }

    /// The entries that have `search` anywhere in them, newest first.
    pub(crate) async fn audit_log(&self, search: &str, page: Page) -> Stored<List<AuditEntry>> {
        let found = sql::query(
            r"SELECT * FROM audit_log WHERE LOWER(COALESCE(admin_name, '') || ' ' || action || ' ' || target || ' ' || detail) LIKE $1 ESCAPE '\'",
        );
        let found = found.bind(containing(search));
        self.list(found, "id DESC", page, entry).await
    }

    /// A number that rises whenever a command changes something.
    pub(crate) async fn last_command(&self) -> Stored<i64> {
        let query =
            sql::query_scalar("SELECT COALESCE(MAX(id), 0) FROM audit_log WHERE admin_id IS NULL");
        Ok(query.fetch_one(&self.readers).await?)
    }
}

fn entry(row: &Row) -> Stored<AuditEntry> {
    Ok(AuditEntry {
        id: number(row.try_get("id")?)?,
        time: number(row.try_get("done_at")?)?,
        admin_id: row.try_get::<Option<&str>, _>("admin_id")?.map(Into::into),
        admin_name: row.try_get("admin_name")?,
        action: row.try_get("action")?,
        target: row.try_get("target")?,
        detail: Json::from_text(row.try_get("detail")?)?,
    })
}
