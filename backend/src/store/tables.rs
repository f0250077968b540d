//! `tables` and `table_members`. A table is a JSON document, which only its task writes.

use paizhuo_shared::Json;
use paizhuo_shared::protocol::{List, RuleId, TableId, TableStatus, UserId};
use paizhuo_shared::table::Document;

use super::{Page, Store, Stored, Transaction, number, signed, sql};
use crate::base::wall_clock;

pub(crate) struct TableRow {
    id: TableId,
    rule_id: RuleId,
    status: TableStatus,
    listed: bool,
    awake: bool,
    closed: bool,
    pub(crate) document: Json,
}

impl TableRow {
    pub(crate) fn of(document: &Document) -> Box<Self> {
        Box::new(Self {
            id: document.id.clone(),
            rule_id: document.rule_id.clone(),
            status: document.status,
            listed: document.is_listed(),
            awake: document.awake,
            closed: document.closed,
            document: Json::of(document),
        })
    }
}

fn status_name(status: TableStatus) -> &'static str {
    match status {
        TableStatus::Waiting => "waiting",
        TableStatus::Playing => "playing",
        TableStatus::Finished => "finished",
    }
}

pub(super) async fn save(
    transaction: &mut Transaction,
    table: &TableRow,
    members: &[(UserId, Option<bool>)],
) -> Stored<()> {
    sql::query(
        "INSERT INTO tables (id, rule_id, status, listed, awake, closed, created_at, changed_at, document) \
         VALUES ($1, $2, $3, $4, $5, $6, $7, $7, $8) ON CONFLICT (id) DO UPDATE \
         SET status = $3, listed = $4, awake = $5, closed = $6, changed_at = $7, document = $8",
    )
    .bind(table.id.as_str())
    .bind(table.rule_id.as_str())
    .bind(status_name(table.status))
    .bind(table.listed)
    .bind(table.awake)
    .bind(table.closed)
    .bind(signed(wall_clock::now()))
    .bind(table.document.as_str())
    .execute(&mut *transaction)
    .await?;
    for (user, seated) in members {
        let query = match seated {
            Some(seated) => sql::query(
                "INSERT INTO table_members (seated, table_id, user_id) VALUES ($1, $2, $3) \
                 ON CONFLICT (table_id, user_id) DO UPDATE SET seated = $1",
            )
            .bind(*seated),
            None => sql::query("DELETE FROM table_members WHERE table_id = $1 AND user_id = $2"),
        };
        query
            .bind(table.id.as_str())
            .bind(user.as_str())
            .execute(&mut *transaction)
            .await?;
    }
    Ok(())
}

impl Store {
    pub(crate) async fn table(&self, id: &TableId) -> Stored<Option<Document>> {
        let document: Option<String> =
            sql::query_scalar("SELECT document FROM tables WHERE id = $1")
                .bind(id.as_str())
                .fetch_optional(&self.readers)
                .await?;
        super::optional_json(document.as_deref())
    }

    /// Each with whether they have a seat.
    pub(crate) async fn members(&self, table: &TableId) -> Stored<Vec<(UserId, bool)>> {
        let rows: Vec<(String, bool)> =
            sql::query_as("SELECT user_id, seated FROM table_members WHERE table_id = $1")
                .bind(table.as_str())
                .fetch_all(&self.readers)
                .await?;
        Ok(rows
            .into_iter()
            .map(|(user, seated)| (user.into(), seated))
            .collect())
    }

    /// The members whose users no longer exist.
    pub(crate) async fn deleted_members(&self, table: &TableId) -> Stored<Vec<UserId>> {
        let query = sql::query_scalar(
            "SELECT user_id FROM table_members WHERE table_id = $1 AND NOT EXISTS (SELECT 1 FROM users WHERE id = user_id)",
        );
        let users: Vec<String> = query.bind(table.as_str()).fetch_all(&self.readers).await?;
        Ok(users.into_iter().map(UserId::from).collect())
    }

    pub(crate) async fn is_member(&self, table: &TableId, user: &UserId) -> Stored<bool> {
        let query = sql::query("SELECT 1 FROM table_members WHERE table_id = $1 AND user_id = $2");
        Ok(query
            .bind(table.as_str())
            .bind(user.as_str())
            .fetch_optional(&self.readers)
            .await?
            .is_some())
    }

    /// The lobby, newest first.
    pub(crate) async fn listed_tables(
        &self,
        rule: Option<&str>,
        status: Option<TableStatus>,
        page: Page,
    ) -> Stored<List<Document>> {
        let mut filters = vec![];
        filters.extend(rule.map(|rule| (" AND rule_id = ", rule)));
        filters.extend(status.map(|status| (" AND status = ", status_name(status))));
        let from = " FROM tables WHERE listed";
        self.documents(from, &filters, "created_at DESC, id DESC", page)
            .await
    }

    /// The tables in use, or else the open ones that are idle, listed or not. Newest first.
    pub(crate) async fn all_tables(
        &self,
        rule: Option<&str>,
        idle: bool,
        page: Page,
    ) -> Stored<List<Document>> {
        let from = match idle {
            true => " FROM tables WHERE NOT awake AND NOT closed",
            false => " FROM tables WHERE awake",
        };
        let filters = Vec::from_iter(rule.map(|rule| (" AND rule_id = ", rule)));
        self.documents(from, &filters, "created_at DESC, id DESC", page)
            .await
    }

    /// Where a user has a seat, last changed first. A finished table drops out when it goes idle.
    pub(crate) async fn tables_of_user(&self, user: &UserId, page: Page) -> Stored<List<Document>> {
        let from = " FROM table_members JOIN tables ON id = table_id WHERE seated AND (awake OR status <> 'finished')";
        let filters = [(" AND user_id = ", user.as_str())];
        self.documents(from, &filters, "changed_at DESC, id", page)
            .await
    }

    /// How many unfinished tables that are not idle have a seat of this user's.
    pub(crate) async fn tables_in_use(&self, user: &UserId) -> Stored<u32> {
        let query = sql::query_scalar(
            "SELECT COUNT(*) FROM table_members JOIN tables ON id = table_id WHERE seated AND user_id = $1 AND awake AND status <> 'finished'",
        );
        number(query.bind(user.as_str()).fetch_one(&self.readers).await?)
    }

    pub(crate) async fn table_ids_of_user(&self, user: &UserId) -> Stored<Vec<TableId>> {
        let query =
            sql::query_scalar("SELECT table_id FROM table_members WHERE seated AND user_id = $1");
        Ok(ids(query
            .bind(user.as_str())
            .fetch_all(&self.readers)
            .await?))
    }

    /// The open tables that a user has left, or been let in to watch.
    pub(crate) async fn table_ids_of_onlooker(&self, user: &UserId) -> Stored<Vec<TableId>> {
        let query = sql::query_scalar(
            "SELECT id FROM table_members JOIN tables ON id = table_id WHERE user_id = $1 AND NOT seated AND NOT closed",
        );
        let found = query.bind(user.as_str()).fetch_all(&self.readers);
        Ok(ids(found.await?))
    }

    pub(crate) async fn awake_tables(&self) -> Stored<Vec<TableId>> {
        Ok(ids(sql::query_scalar("SELECT id FROM tables WHERE awake")
            .fetch_all(&self.readers)
            .await?))
    }

    /// Some of the open tables that have been idle since before `time`.
    pub(crate) async fn tables_idle_since(&self, time: u64) -> Stored<Vec<TableId>> {
        let query = sql::query_scalar(
            "SELECT id FROM tables WHERE NOT awake AND NOT closed AND changed_at < $1 LIMIT 1000",
        );
        Ok(ids(query
            .bind(signed(time))
            .fetch_all(&self.readers)
            .await?))
    }

    /// `from` has the `FROM` and `WHERE` clauses. Each filter adds a condition and its value.
    async fn documents(
        &self,
        from: &'static str,
        filters: &[(&'static str, &str)],
        order: &'static str,
        page: Page,
    ) -> Stored<List<Document>> {
        let select = |what| {
            (filters.iter()).fold(sql::query(what).push(from), |query, (condition, value)| {
                query.push(condition).push_bind(*value)
            })
        };
        let count = select("SELECT COUNT(*)").fetch_one(&self.readers).await?;
        let query = select("SELECT document").push(" ORDER BY ").push(order);
        let query = query.push(" LIMIT ").push_bind(page.limit());
        let query = query.push(" OFFSET ").push_bind(page.offset());
        let rows = query.fetch_all(&self.readers).await?;
        let documents = (rows.iter()).map(|row| Ok(serde_json::from_str(row.try_get(0)?)?));
        Ok(page.holding(documents.collect::<Stored<_>>()?, count.try_get(0)?))
    }
}

fn ids(ids: Vec<String>) -> Vec<TableId> {
    ids.into_iter().map(TableId::from).collect()
}
