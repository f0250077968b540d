//! The server's database, as a test reaches it behind the server's back.

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, PgConnection, Row};

use super::Server;

const WHOLE_OPENING: &str = r#"'{"rule":' || (SELECT rule FROM pinned_rules WHERE hash = rule_hash) || ',' || SUBSTR(opening, 2)"#;

/// Runs SQL on a connection of either kind.
macro_rules! around {
    ($connection:expr, $sql:expr, $meanwhile:expr) => {{
        let mut connection = $connection.await.unwrap();
        let rows = sqlx::raw_sql(AssertSqlSafe($sql))
            .fetch_all(&mut connection)
            .await
            .unwrap();
        $meanwhile();
        connection.close().await.unwrap();
        rows.iter().map(|row| row.get(0)).collect()
    }};
}

impl Server {
    /// Runs SQL beside the server, and returns the first column of each row, which must be text.
    pub(crate) fn sql(&self, sql: &str) -> Vec<String> {
        self.sql_around(sql, || ())
    }

    /// Waits until a query finds so many rows.
    #[track_caller]
    pub(crate) fn await_rows(&self, query: &str, rows: usize) {
        super::wait_until(query, || self.sql(query).len() == rows);
    }

    /// The whole opening of the round that `condition` finds, with its rule.
    pub(crate) fn opening(&self, condition: &str) -> String {
        let query = format!("SELECT {WHOLE_OPENING} FROM game_states WHERE {condition}");
        self.sql(&query).remove(0)
    }

    /// Stores these rounds as the first releases did, and as an upgrade that was killed leaves them.
    pub(crate) fn unshare_rules(&self, condition: &str) {
        self.sql(&format!(
            "UPDATE game_states SET opening = {WHOLE_OPENING}, rule_hash = NULL WHERE {condition}; \
             DROP INDEX game_states_by_rule"
        ));
    }

    /// Gives each round's row, and each packed log, a page of SQLite's to itself.
    pub(crate) fn spread_rounds(&self) {
        // What follows a compressed value is not read. Each log becomes one row that fills a page.
        self.sql(
            "UPDATE game_states SET opening = printf('%-2500s', opening); \
             UPDATE packed_logs SET packed = (SELECT unhex(group_concat(hex(packed), '' ORDER BY slice) \
             || hex(zeroblob(8000 - SUM(length(packed)) % 4092))) FROM packed_logs one WHERE one.round_id = packed_logs.round_id) \
             WHERE slice = 0; DELETE FROM packed_logs WHERE slice > 0; VACUUM",
        );
    }

    /// Keeps the server from logging any action during `meanwhile`.
    pub(crate) fn while_locked(&self, meanwhile: impl FnOnce()) {
        let lock = self.either(
            "BEGIN IMMEDIATE",
            "BEGIN; LOCK open_logs, packed_logs IN SHARE MODE",
        );
        self.sql_around(lock, meanwhile);
    }

    /// Makes the database refuse every action, until [`Self::mend`].
    pub(crate) fn fail_actions(&self) {
        self.fail_rows(self.either("journal", "open_logs"), "TRUE");
        self.fail_last_actions();
    }

    /// The same for those that end a round.
    pub(crate) fn fail_last_actions(&self) {
        let outcome = r#"NEW.lines LIKE '%"ending":"played"}]%'"#;
        let (table, condition) = self.either(("journal", outcome), ("packed_logs", "TRUE"));
        self.fail_rows(table, condition);
    }

    pub(crate) fn fail_rows(&self, table: &str, condition: &str) {
        let (function, body) = self.either(
            ("", "BEGIN SELECT RAISE(ABORT, 'the disk is full'); END"),
            (
                "CREATE OR REPLACE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RAISE 'the disk is full'; END$$;",
                "EXECUTE FUNCTION fail()",
            ),
        );
        let unless_there = self.either("IF NOT EXISTS", "");
        self.sql(&format!(
            "{function} CREATE TRIGGER {unless_there} failing BEFORE INSERT ON {table} FOR EACH ROW WHEN ({condition}) {body}"
        ));
    }

    pub(crate) fn mend(&self) {
        self.sql(self.either("DROP TRIGGER failing", "DROP FUNCTION fail CASCADE"));
    }

    /// All that is stored, as text.
    pub(crate) fn dump(&self) -> String {
        if self.postgres.is_some() {
            return self
                .sql("SELECT CAST(database_to_xml(TRUE, TRUE, '') AS TEXT)")
                .concat();
        }
        let files = ["data/paizhuo.db", "data/paizhuo.db-wal"]
            .map(|file| std::fs::read(self.path(file)).unwrap());
        String::from_utf8_lossy(&files.concat()).into_owned()
    }

    pub(super) fn either<T>(&self, sqlite: T, postgres: T) -> T {
        if self.postgres.is_some() {
            postgres
        } else {
            sqlite
        }
    }

    /// The connection and any transaction of its are held open during `meanwhile`.
    fn sql_around(&self, sql: &str, meanwhile: impl FnOnce()) -> Vec<String> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .unwrap();
        runtime.block_on(async {
            if let Some(database) = &self.postgres {
                return around!(PgConnection::connect(&database.url), sql, meanwhile);
            }
            let options = SqliteConnectOptions::new()
                .filename(self.path("data/paizhuo.db"))
                .busy_timeout(super::PATIENCE);
            around!(options.connect(), sql, meanwhile)
        })
    }
}
