//! One way to run a statement on either database. sqlx's own `Any` driver cannot read SQLite's
//! booleans, takes no options but a URL's, and copies every row.

use std::borrow::Cow;
use std::fmt::Write;
use std::sync::Arc;
use std::time::Duration;

use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;
use sqlx::{
    AssertSqlSafe, Column as _, ColumnIndex, Decode, FromRow, Postgres, Row as _, SqlSafeStr,
    SqlStr, Sqlite, Type, TypeInfo as _, ValueRef as _,
};

use super::Stored;
use super::postgres_pool::{PostgresPool, within};
use super::watch::{Watch, WatchedPool, watching};

/// How long connections may take to close.
const CLOSING: Duration = Duration::from_secs(2);

/// Does the same with either database's row.
macro_rules! either {
    ($value:expr, $inner:ident => $body:expr) => {
        match $value {
            Row::Sqlite($inner) => $body,
            Row::Postgres($inner) => $body,
        }
    };
}

#[derive(Clone)]
pub(super) enum Pool {
    Sqlite(WatchedPool),
    Postgres(PostgresPool),
}

/// It is rolled back unless it is committed.
pub(super) enum Transaction {
    Sqlite(sqlx::Transaction<'static, Sqlite>, Option<Arc<Watch>>),
    /// With how long a statement may take.
    Postgres(sqlx::Transaction<'static, Postgres>, Duration),
}

impl Pool {
    pub(super) fn sqlite(connections: sqlx::SqlitePool, watch: Option<Arc<Watch>>) -> Self {
        Self::Sqlite(WatchedPool { connections, watch })
    }

    /// For writing. On SQLite it waits for the one write lock. On PostgreSQL others run beside it,
    /// so what it reads in order to change needs [`Transaction::guard`] or a row's lock.
    pub(super) async fn begin(&self) -> sqlx::Result<Transaction> {
        self.begin_with("BEGIN IMMEDIATE", "BEGIN ISOLATION LEVEL READ COMMITTED")
            .await
    }

    /// For reading the database as of one moment.
    pub(super) async fn moment(&self) -> sqlx::Result<Transaction> {
        self.begin_with("BEGIN", "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            .await
    }

    async fn begin_with(
        &self,
        sqlite: &'static str,
        postgres: &'static str,
    ) -> sqlx::Result<Transaction> {
        Ok(match self {
            Self::Sqlite(WatchedPool { connections, watch }) => {
                let begun = watching(watch.as_deref(), connections.begin_with(sqlite));
                Transaction::Sqlite(begun.await?, watch.clone())
            }
            Self::Postgres(pool) => {
                let current = pool.current();
                Transaction::Postgres(pool.run(current.begin_with(postgres)).await?, pool.patience)
            }
        })
    }

    pub(super) async fn close(&self) {
        match self {
            Self::Sqlite(pool) => pool.connections.close().await,
            Self::Postgres(pool) => {
                drop(tokio::time::timeout(CLOSING, pool.current().close()).await)
            }
        }
    }
}

impl Transaction {
    pub(super) async fn commit(self) -> sqlx::Result<()> {
        match self {
            Self::Sqlite(transaction, watch) => {
                watching(watch.as_deref(), transaction.commit()).await
            }
            Self::Postgres(transaction, patience) => within(patience, transaction.commit()).await,
        }
    }

    /// Waits until no other transaction has guarded this name, and keeps them waiting in turn.
    pub(super) async fn guard(&mut self, name: &str) -> sqlx::Result<()> {
        if let Self::Postgres(..) = self {
            let lock = query("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))");
            lock.bind(name).execute(self).await?;
        }
        Ok(())
    }
}

/// Where a statement runs.
pub(super) enum Via<'a> {
    Pool(&'a Pool),
    Transaction(&'a mut Transaction),
}

impl Via<'_> {
    /// For a statement that is not the last.
    pub(super) fn again(&mut self) -> Via<'_> {
        match self {
            Self::Pool(pool) => Via::Pool(pool),
            Self::Transaction(transaction) => Via::Transaction(transaction),
        }
    }

    pub(super) fn is_sqlite(&self) -> bool {
        matches!(
            self,
            Self::Pool(Pool::Sqlite(_)) | Self::Transaction(Transaction::Sqlite(..))
        )
    }
}

impl<'a> From<&'a Pool> for Via<'a> {
    fn from(pool: &'a Pool) -> Self {
        Self::Pool(pool)
    }
}

impl<'a> From<&'a mut Transaction> for Via<'a> {
    fn from(transaction: &'a mut Transaction) -> Self {
        Self::Transaction(transaction)
    }
}

/// A parameter. PostgreSQL needs the type of a `NULL` too.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value<'q> {
    Text(Option<Cow<'q, str>>),
    Whole(Option<i64>),
    Real(Option<f64>),
    Flag(Option<bool>),
    Bytes(Option<Vec<u8>>),
}

macro_rules! values {
    ($($type:ty => $variant:ident,)*) => {$(
        impl<'q> From<$type> for Value<'q> {
            fn from(value: $type) -> Self {
                Self::$variant(Some(value.into()))
            }
        }

        impl<'q> From<Option<$type>> for Value<'q> {
            fn from(value: Option<$type>) -> Self {
                Self::$variant(value.map(Into::into))
            }
        }
    )*};
}

values! {
    &'q str => Text,
    &'q String => Text,
    String => Text,
    i64 => Whole,
    f64 => Real,
    bool => Flag,
    Vec<u8> => Bytes,
}

pub(super) enum Row {
    Sqlite(SqliteRow),
    Postgres(PgRow),
}

/// What a column can be read as.
pub(super) trait Field<'r>:
    Decode<'r, Sqlite> + Decode<'r, Postgres> + Type<Sqlite> + Type<Postgres>
{
}

impl<'r, T> Field<'r> for T where
    T: Decode<'r, Sqlite> + Decode<'r, Postgres> + Type<Sqlite> + Type<Postgres>
{
}

impl Row {
    pub(super) fn try_get<'r, T, I>(&'r self, column: I) -> sqlx::Result<T>
    where
        T: Field<'r>,
        I: ColumnIndex<SqliteRow> + ColumnIndex<PgRow>,
    {
        either!(self, row => row.try_get(column))
    }

    /// Each column's name and value, by the type that the schema gives it.
    pub(super) fn fields(&self) -> sqlx::Result<Vec<(&str, Value<'static>)>> {
        let columns: Vec<(&str, &str)> = either!(self, row => {
            let columns = row.columns().iter();
            columns.map(|column| (column.name(), column.type_info().name())).collect()
        });
        let field = |(index, (name, kind))| {
            let value = match kind {
                "BOOLEAN" | "BOOL" => Value::Flag(self.try_get(index)?),
                "INTEGER" | "INT8" => Value::Whole(self.try_get(index)?),
                "BLOB" | "BYTEA" => Value::Bytes(self.try_get(index)?),
                "TEXT" => self.try_get::<Option<String>, _>(index)?.into(),
                _ if either!(self, row => row.try_get_raw(index)?.is_null()) => Value::Real(None),
                _ => Value::Real(self.try_get(index)?),
            };
            Ok((name, value))
        };
        columns.into_iter().enumerate().map(field).collect()
    }
}

/// A statement whose rows are read as `T`. Its parameters are `$1`, `$2` and so on.
#[must_use]
pub(super) struct Query<'q, T> {
    text: Cow<'static, str>,
    values: Vec<Value<'q>>,
    read: fn(Row) -> sqlx::Result<T>,
}

pub(super) fn query<'q>(text: &'static str) -> Query<'q, Row> {
    Query::new(text, Ok)
}

/// Each row is read as a tuple.
pub(super) fn query_as<'q, T>(text: &'static str) -> Query<'q, T>
where
    T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow>,
{
    Query::new(text, |row| either!(&row, row => T::from_row(row)))
}

/// Each row is read as its first column.
pub(super) fn query_scalar<'q, T: for<'r> Field<'r>>(text: &'static str) -> Query<'q, T> {
    Query::new(text, |row| row.try_get(0))
}

impl<'q, T> Query<'q, T> {
    fn new(text: &'static str, read: fn(Row) -> sqlx::Result<T>) -> Self {
        let (text, values) = (text.into(), Vec::new());
        Self { text, values, read }
    }

    pub(super) fn bind(mut self, value: impl Into<Value<'q>>) -> Self {
        self.values.push(value.into());
        self
    }

    pub(super) fn push(mut self, text: &'static str) -> Self {
        self.text.to_mut().push_str(text);
        self
    }

    /// Adds the name of a table or a column.
    pub(super) fn push_name(mut self, name: &str) -> Self {
        let _ = write!(self.text.to_mut(), "\"{}\"", name.replace('"', "\"\""));
        self
    }

    /// Adds a parameter, and its place in the text.
    pub(super) fn push_bind(mut self, value: impl Into<Value<'q>>) -> Self {
        let _ = write!(self.text.to_mut(), "${}", self.values.len() + 1);
        self.bind(value)
    }

    /// A statement that counts this one's rows.
    pub(super) fn count(&self) -> Query<'q, i64> {
        Query {
            text: format!("SELECT COUNT(*) FROM ({}) AS counted", self.text).into(),
            values: self.values.clone(),
            read: |row| row.try_get(0),
        }
    }

    /// The number of rows that it changed.
    pub(super) async fn execute(self, via: impl Into<Via<'_>>) -> sqlx::Result<u64> {
        execute(via.into(), checked(self.text), self.values).await
    }

    /// Runs it with ` VALUES`, these rows and `then` at its end. It must have no other parameters.
    pub(super) async fn execute_with_rows(
        self,
        values: Vec<Value<'_>>,
        width: usize,
        then: &'static str,
        via: impl Into<Via<'_>>,
    ) -> sqlx::Result<u64> {
        let (via, mut text) = (via.into(), self.text.into_owned());
        // SQLite would search all the earlier names for each `$n`.
        let numbered = !via.is_sqlite();
        for index in 0..values.len() {
            text.push_str(match index % width {
                _ if index == 0 => " VALUES (",
                0 => "),(",
                _ => ",",
            });
            match numbered {
                true => _ = write!(text, "${}", index + 1),
                false => text.push('?'),
            }
        }
        text.extend([")", then]);
        execute(via, checked(text.into()), values).await
    }

    pub(super) async fn fetch_all(self, via: impl Into<Via<'_>>) -> sqlx::Result<Vec<T>> {
        let rows = fetch(via.into(), checked(self.text), self.values).await?;
        rows.into_iter().map(self.read).collect()
    }

    pub(super) async fn fetch_optional(self, via: impl Into<Via<'_>>) -> sqlx::Result<Option<T>> {
        let rows = fetch(via.into(), checked(self.text), self.values).await?;
        rows.into_iter().next().map(self.read).transpose()
    }

    pub(super) async fn fetch_one(self, via: impl Into<Via<'_>>) -> sqlx::Result<T> {
        let found = self.fetch_optional(via).await?;
        found.ok_or(sqlx::Error::RowNotFound)
    }
}

impl Query<'_, Row> {
    pub(super) async fn exists(self, via: impl Into<Via<'_>>) -> Stored<bool> {
        Ok(self.fetch_optional(via).await?.is_some())
    }

    /// The first column of each row.
    pub(super) async fn fetch_ids<Id: From<String>>(
        self,
        via: impl Into<Via<'_>>,
    ) -> Stored<Vec<Id>> {
        let id = |row: &Row| Ok(Id::from(row.try_get(0)?));
        self.fetch_all(via).await?.iter().map(id).collect()
    }

    /// The first row, if there is one, as `read` makes it.
    pub(super) async fn fetch_as<T>(
        self,
        via: impl Into<Via<'_>>,
        read: fn(&Row) -> Stored<T>,
    ) -> Stored<Option<T>> {
        self.fetch_optional(via)
            .await?
            .as_ref()
            .map(read)
            .transpose()
    }
}

/// A query's text is made only of literals, quoted names and places for parameters.
fn checked(text: Cow<'static, str>) -> SqlStr {
    match text {
        Cow::Borrowed(literal) => literal.into_sql_str(),
        Cow::Owned(built) => AssertSqlSafe(built).into_sql_str(),
    }
}

macro_rules! bound {
    ($database:ty, $text:expr, $values:expr, $clean:expr) => {
        ($values.into_iter()).fold(
            sqlx::query::<$database>($text),
            |query, value| match value {
                Value::Text(text) => query.bind(text.map($clean)),
                Value::Whole(number) => query.bind(number),
                Value::Real(number) => query.bind(number),
                Value::Flag(flag) => query.bind(flag),
                Value::Bytes(bytes) => query.bind(bytes),
            },
        )
    };
}

/// Binds a statement and calls `$method` on it. What that gives goes through `$sqlite` or `$postgres`.
macro_rules! run {
    ($via:expr, $text:expr, $values:expr, $method:ident, $sqlite:expr, $postgres:expr) => {{
        let sqlite = |text, values: Vec<_>| bound!(Sqlite, text, values, Cow::into_owned);
        let postgres = |text, values: Vec<_>| bound!(Postgres, text, values, without_nul);
        match $via {
            Via::Pool(Pool::Sqlite(pool)) => {
                let work = sqlite($text, $values).$method(&pool.connections);
                (Box::pin(watching(pool.watch.as_deref(), work)).await).map($sqlite)
            }
            Via::Transaction(Transaction::Sqlite(transaction, _)) => {
                let work = sqlite($text, $values).$method(&mut **transaction);
                work.await.map($sqlite)
            }
            Via::Pool(Pool::Postgres(pool)) => {
                let current = pool.current();
                let work = postgres($text, $values).$method(&current);
                Box::pin(pool.run(work)).await.map($postgres)
            }
            Via::Transaction(Transaction::Postgres(transaction, patience)) => {
                let work = postgres($text, $values).$method(&mut **transaction);
                Box::pin(within(*patience, work)).await.map($postgres)
            }
        }
    }};
}

/// PostgreSQL's text cannot hold a NUL. Nothing stored has one, but a key that is looked for may.
fn without_nul(text: Cow<'_, str>) -> String {
    text.replace('\0', "\u{fffd}")
}

async fn execute(via: Via<'_>, text: SqlStr, values: Vec<Value<'_>>) -> sqlx::Result<u64> {
    run!(
        via,
        text,
        values,
        execute,
        |done| done.rows_affected(),
        |done| done.rows_affected()
    )
}

async fn fetch(via: Via<'_>, text: SqlStr, values: Vec<Value<'_>>) -> sqlx::Result<Vec<Row>> {
    run!(
        via,
        text,
        values,
        fetch_all,
        |rows| rows.into_iter().map(Row::Sqlite).collect(),
        |rows| rows.into_iter().map(Row::Postgres).collect()
    )
}
