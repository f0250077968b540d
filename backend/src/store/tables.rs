//! `tables` and `table_members`. A table is a JSON document, which only its task writes.

use paizhuo_shared::Json;
use paizhuo_shared::protocol::{List, RoomId, RuleId, TableId, TableStatus, UserId};
use paizhuo_shared::table::Document;

use super::{Page, Row, Store, Stored, Transaction, number, signed, sql};
use crate::base::wall_clock;

pub(crate) struct TableRow {
    id: TableId,
    rule_id: RuleId,
    room: Option<RoomId>,
    site: Option<String>,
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
            room: document.room.clone(),
            site: document.locked.as_ref().map(|it| it.site.clone()),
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
        "INSERT INTO tables (id, rule_id, status, listed, awake, closed, created_at, changed_at, document, room_id, site) \
         VALUES ($1, $2, $3, $4, $5, $6, $7, $7, $8, $9, $10) ON CONFLICT (id) DO UPDATE \
         SET rule_id = $2, status = $3, listed = $4, awake = $5, closed = $6, changed_at = $7, document = $8",
    )
    .bind(table.id.as_str())
    .bind(table.rule_id.as_str())
    .bind(status_name(table.status))
    .bind(table.listed)
    .bind(table.awake)
    .bind(table.closed)
    .bind(signed(wall_clock::now()))
    .bind(table.document.as_str())
    .bind(table.room.as_ref().map(RoomId::as_str))
    .bind(table.site.as_deref())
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
        let query = sql::query("SELECT document FROM tables WHERE id = $1").bind(id.as_str());
        query.fetch_as(&self.readers, document).await
    }

    /// Each with whether they have a seat.
    pub(crate) async fn members(&self, table: &TableId) -> Stored<Vec<(UserId, bool)>> {
        let query = sql::query_as("SELECT user_id, seated FROM table_members WHERE table_id = $1");
        let rows = query.bind(table.as_str()).fetch_all(&self.readers).await?;
        let member = |(user, seated): (String, bool)| (user.into(), seated);
        Ok(rows.into_iter().map(member).collect())
    }

    /// The members whose users no longer exist.
    pub(crate) async fn deleted_members(&self, table: &TableId) -> Stored<Vec<UserId>> {
        let query = sql::query(
            "SELECT user_id FROM table_members WHERE table_id = $1 AND NOT EXISTS (SELECT 1 FROM users WHERE id = user_id)",
        );
        query.bind(table.as_str()).fetch_ids(&self.readers).await
    }

    pub(crate) async fn is_member(&self, table: &TableId, user: &UserId) -> Stored<bool> {
        let query = sql::query("SELECT 1 FROM table_members WHERE table_id = $1 AND user_id = $2");
        let query = query.bind(table.as_str()).bind(user.as_str());
        query.exists(&self.readers).await
    }

    /// The lobby, newest first.
    pub(crate) async fn listed_tables(
        &self,
        rule: Option<&str>,
        status: Option<TableStatus>,
        page: Page,
    ) -> Stored<List<Document>> {
        let mut query = sql::query("SELECT document FROM tables WHERE listed");
        if let Some(status) = status {
            query = query.push(" AND status = ").push_bind(status_name(status));
        }
        self.newest_first(query, rule, page).await
    }

    /// The tables in use, or else the open ones that are idle, listed or not. Newest first.
    pub(crate) async fn all_tables(
        &self,
        rule: Option<&str>,
        idle: bool,
        page: Page,
    ) -> Stored<List<Document>> {
        let query = sql::query(match idle {
            true => "SELECT document FROM tables WHERE NOT awake AND NOT closed",
            false => "SELECT document FROM tables WHERE awake",
        });
        self.newest_first(query, rule, page).await
    }

    /// The first so many of its open tables that are in use or have changed since `time`, those in use first.
    pub(crate) async fn tables_of_room(
        &self,
        room: &RoomId,
        time: u64,
        most: u32,
    ) -> Stored<Vec<Document>> {
        let query = sql::query(
            "SELECT document FROM tables WHERE room_id = $1 AND NOT closed AND (awake OR changed_at > $2) \
             ORDER BY awake DESC, created_at, id LIMIT $3",
        );
        let query = query
            .bind(room.as_str())
            .bind(signed(time))
            .bind(i64::from(most));
        query
            .fetch_all(&self.readers)
            .await?
            .iter()
            .map(document)
            .collect()
    }

    /// Each open table of a room, with whether this user has a seat there.
    pub(crate) async fn table_ids_of_room(
        &self,
        room: &RoomId,
        user: &UserId,
    ) -> Stored<Vec<(TableId, bool)>> {
        let query = sql::query_as(
            "SELECT id, EXISTS (SELECT 1 FROM table_members WHERE table_id = id AND user_id = $2 AND seated) \
             FROM tables WHERE room_id = $1 AND NOT closed",
        );
        let rows = query
            .bind(room.as_str())
            .bind(user.as_str())
            .fetch_all(&self.readers)
            .await?;
        Ok(rows
            .into_iter()
            .map(|(id, seated): (String, bool)| (id.into(), seated))
            .collect())
    }

    /// Those that a site has opened and that are not finished, newest first.
    pub(crate) async fn tables_of_site(&self, site: &str, page: Page) -> Stored<List<Document>> {
        let query = sql::query(
            "SELECT document FROM tables WHERE site = $1 AND NOT closed AND status IN ('waiting', 'playing')",
        );
        self.newest_first(query.bind(site), None, page).await
    }

    /// Where a user has a seat, last changed first. A finished table drops out when it goes idle.
    pub(crate) async fn tables_of_user(&self, user: &UserId, page: Page) -> Stored<List<Document>> {
        let query = sql::query(
            "SELECT document FROM table_members JOIN tables ON id = table_id \
             WHERE seated AND (awake OR status <> 'finished') AND user_id = $1",
        );
        let (query, order) = (query.bind(user.as_str()), "changed_at DESC, id");
        self.list(query, order, page, document).await
    }

    /// How many unfinished tables that are not idle have a seat of this user's.
    pub(crate) async fn tables_in_use(&self, user: &UserId) -> Stored<u32> {
        let query = sql::query_scalar(
            "SELECT COUNT(*) FROM table_members JOIN tables ON id = table_id WHERE seated AND user_id = $1 AND awake AND status <> 'finished'",
        );
        number(query.bind(user.as_str()).fetch_one(&self.readers).await?)
    }

    pub(crate) async fn table_ids_of_user(&self, user: &UserId) -> Stored<Vec<TableId>> {
        let query = sql::query("SELECT table_id FROM table_members WHERE seated AND user_id = $1");
        query.bind(user.as_str()).fetch_ids(&self.readers).await
    }

    /// The open tables that a user has left or been let in to watch, or at which they have played.
    pub(crate) async fn table_ids_of_onlooker(&self, user: &UserId) -> Stored<Vec<TableId>> {
        let ids = |text| {
            sql::query(text)
                .bind(user.as_str())
                .fetch_ids(&self.readers)
        };
        let mut tables: Vec<TableId> = ids(
            "SELECT id FROM table_members JOIN tables ON id = table_id WHERE user_id = $1 AND NOT seated AND NOT closed",
        )
        .await?;
        let played = ids(
            "SELECT t.id FROM round_players p JOIN game_states r ON r.id = p.round_id JOIN tables t ON t.id = r.table_id \
             WHERE p.user_id = $1 AND NOT t.closed EXCEPT SELECT table_id FROM table_members WHERE user_id = $1",
        );
        match played.await {
            Err(error) if error.is_damage() => tracing::error!(%user, %error, "a round is damaged"),
            played => tables.extend(played?),
        }
        Ok(tables)
    }

    pub(crate) async fn awake_tables(&self) -> Stored<Vec<TableId>> {
        let query = sql::query("SELECT id FROM tables WHERE awake");
        query.fetch_ids(&self.readers).await
    }

    /// Some of the open tables that have been idle since before `time`.
    pub(crate) async fn tables_idle_since(&self, time: u64) -> Stored<Vec<TableId>> {
        let query = sql::query(
            "SELECT id FROM tables WHERE NOT awake AND NOT closed AND changed_at < $1 LIMIT 1000",
        );
        query.bind(signed(time)).fetch_ids(&self.readers).await
    }

    /// The documents that `query` finds, of one rule or of all.
    async fn newest_first<'q>(
        &self,
        mut query: sql::Query<'q, Row>,
        rule: Option<&'q str>,
        page: Page,
    ) -> Stored<List<Document>> {
        if let Some(rule) = rule {
            query = query.push(" AND rule_id = ").push_bind(rule);
        }
        let order = "created_at DESC, id DESC";
        self.list(query, order, page, document).await
    }
}

fn document(row: &Row) -> Stored<Document> {
    Ok(serde_json::from_str(row.try_get("document")?)?)
}
