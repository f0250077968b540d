//! The database. All SQL is here, and apart from this file, `file`, `copies`, `health` and the
//! migrations it suits PostgreSQL too.

mod actions;
mod audit;
mod copies;
mod figures;
mod file;
mod growth;
mod health;
mod invites;
mod journal;
mod page;
mod personal;
mod ratings;
mod retention;
mod rounds;
mod rules;
mod sites;
mod standing;
mod tables;
mod users;

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use paizhuo_shared::protocol::{ApiError, ErrorCode};
use sqlx::sqlite::SqlitePoolOptions;
use sqlx::{ConnectOptions, Pool};
use tokio::sync::Mutex;

use crate::metrics::METRICS;

pub(crate) use actions::NewAction;
pub(crate) use audit::{Actor, Deed};
pub(crate) use copies::dated_name;
pub(crate) use file::DatabaseFile;
pub(crate) use growth::{Board, EconomyPart, Payday, Work};
pub(crate) use journal::Batch;
pub(crate) use page::Page;
pub(crate) use rounds::{Participant, RoundEnd, StoredRound};
pub(crate) use rules::{NumberedRule, StoredRule};
pub(crate) use standing::Flag;
pub(crate) use tables::TableRow;

type Database = sqlx::Sqlite;
type Connection = <Database as sqlx::Database>::Connection;
type Row = <Database as sqlx::Database>::Row;

/// Takes the write lock at once, so that a transaction waits for it and does not fail halfway.
const BEGIN: &str = "BEGIN IMMEDIATE";
const READERS: u32 = 4;

pub(crate) type Stored<T> = Result<T, StoreError>;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("{0}")]
    Database(Arc<sqlx::Error>),
    #[error("a stored value cannot be read: {0}")]
    Corrupt(String),
    #[error("the database has been closed")]
    Closed,
    #[error("the last commit failed")]
    Failing,
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        Self::Database(Arc::new(error))
    }
}

impl From<serde_json::Error> for StoreError {
    /// Keeps only the position, since the message may quote a hidden card.
    fn from(error: serde_json::Error) -> Self {
        Self::Corrupt(format!("JSON, at column {}", error.column()))
    }
}

/// The cause is for the host's log, and not for the client.
impl From<StoreError> for ApiError {
    fn from(error: StoreError) -> Self {
        tracing::error!(%error, "the database failed");
        METRICS.storage_errors.inc();
        Self::new(
            ErrorCode::Unavailable,
            "the database is not available; try again",
        )
        .because("storage")
    }
}

/// Reads see only what has been committed.
pub(crate) struct Store {
    file: DatabaseFile,
    readers: Pool<Database>,
    /// SQLite has one writer at a time, and queueing here is fairer than polling its lock.
    writer: Arc<Mutex<Connection>>,
    journal: journal::Journal,
    /// A server holds it. A command that works beside one does not.
    lock: Option<File>,
}

impl Store {
    /// Opens the database at `url`, or else the one in the folder `data`, and migrates it.
    pub(crate) async fn open(data: &Path, url: Option<&str>) -> anyhow::Result<Self> {
        let file = DatabaseFile::locate(data, url)?;
        let lock = file.lock()?;
        file.migrate().await?;
        Self::connect(file, Some(lock)).await
    }

    /// Opens a database that a server has made, and may be using. It creates and migrates nothing.
    pub(crate) async fn visit(file: DatabaseFile) -> anyhow::Result<Self> {
        if file.existing_schema().await? != file::Schema::Current {
            return Err(
                file.unusable("it is from an older release; restart the server to upgrade it")
            );
        }
        Self::connect(file, None).await
    }

    async fn connect(file: DatabaseFile, lock: Option<File>) -> anyhow::Result<Self> {
        let options = file.options();
        let writer = options.connect().await;
        let writer = writer.map_err(|error| file.unusable(error))?;
        let readers = SqlitePoolOptions::new()
            .max_connections(READERS)
            .test_before_acquire(false)
            .acquire_timeout(Duration::from_secs(10))
            .connect_lazy_with(options.pragma("query_only", "ON"));
        let writer = Arc::new(Mutex::new(writer));
        let journal = journal::Journal::start(writer.clone());
        Ok(Self {
            file,
            readers,
            writer,
            journal,
            lock,
        })
    }

    pub(crate) fn file(&self) -> &DatabaseFile {
        &self.file
    }

    /// In bytes, without the write-ahead log.
    pub(crate) async fn size(&self) -> Stored<u64> {
        let query = "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()";
        number(sqlx::query_scalar(query).fetch_one(&self.readers).await?)
    }

    /// Lets the commit in progress end, and moves the write-ahead log into the database file.
    pub(crate) async fn close(&self) -> Stored<()> {
        self.journal.stop().await;
        self.readers.close().await;
        // A visitor's checkpoint would hold up the server's writes.
        if self.lock.is_some() {
            sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)")
                .execute(&mut *self.writer.lock().await)
                .await?;
        }
        Ok(())
    }
}

/// PostgreSQL has no unsigned integers, so every number is stored as an `i64`.
fn signed(number: u64) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}

fn number<T: TryFrom<i64>>(stored: i64) -> Stored<T> {
    T::try_from(stored).map_err(|_| StoreError::Corrupt(format!("{stored} is out of range")))
}

fn optional_json<T: serde::de::DeserializeOwned>(text: Option<&str>) -> Stored<Option<T>> {
    Ok(text.map(serde_json::from_str).transpose()?)
}
