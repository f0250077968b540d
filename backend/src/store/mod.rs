//! The database. All SQL is here, and apart from this file and the migrations it suits PostgreSQL too.

mod actions;
mod journal;
mod page;
mod rounds;
mod rules;
mod tables;
mod users;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use paizhuo_shared::protocol::{ApiError, ErrorCode};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Pool};
use tokio::sync::Mutex;

pub(crate) use actions::NewAction;
pub(crate) use journal::Batch;
pub(crate) use page::Page;
pub(crate) use rounds::{Participant, RoundEnd, StoredRound};
pub(crate) use rules::StoredRule;
pub(crate) use tables::TableRow;

type Database = sqlx::Sqlite;
type Connection = <Database as sqlx::Database>::Connection;
type Row = <Database as sqlx::Database>::Row;

/// Takes the write lock at once, so that a transaction waits for it and does not fail halfway.
const BEGIN: &str = "BEGIN IMMEDIATE";
/// How long a write waits for another program's lock before its sender is told to retry.
const LOCK_WAIT: Duration = Duration::from_secs(2);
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
        Self::new(
            ErrorCode::Unavailable,
            "the database is not available; try again",
        )
        .because("storage")
    }
}

/// Reads see only what has been committed.
pub(crate) struct Store {
    readers: Pool<Database>,
    /// SQLite has one writer at a time, and queueing here is fairer than polling its lock.
    writer: Arc<Mutex<Connection>>,
    journal: journal::Journal,
    /// Locked while this server runs: a second one would fork the tables' logs.
    _lock: File,
}

impl Store {
    /// Opens the database at `url`, or else the one in the folder `data`, and migrates it.
    pub(crate) async fn open(data: &Path, url: Option<&str>) -> anyhow::Result<Self> {
        let file = match url {
            Some(url) => file_of(url)?,
            None => {
                fs::create_dir_all(data)
                    .with_context(|| format!("cannot make the data folder {}", data.display()))?;
                data.join("paizhuo.db")
            }
        };
        let lock = lock(&file)?;
        let options = SqliteConnectOptions::new()
            .filename(&file)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .busy_timeout(LOCK_WAIT)
            .disable_statement_logging();
        let unusable = |cause: &dyn std::error::Error| {
            anyhow!("cannot use the database {}: {cause}", file.display())
        };
        let mut writer = options
            .clone()
            .create_if_missing(true)
            .connect()
            .await
            .map_err(|error| unusable(&error))?;
        sqlx::migrate!("migrations/sqlite")
            .run(&mut writer)
            .await
            .map_err(|error| unusable(&error))?;
        let readers = SqlitePoolOptions::new()
            .max_connections(READERS)
            .test_before_acquire(false)
            .acquire_timeout(Duration::from_secs(10))
            .connect_lazy_with(options.pragma("query_only", "ON"));
        let writer = Arc::new(Mutex::new(writer));
        let journal = journal::Journal::start(writer.clone());
        Ok(Self {
            readers,
            writer,
            journal,
            _lock: lock,
        })
    }

    /// Lets the commit in progress end, and moves the write-ahead log into the database file.
    pub(crate) async fn close(&self) -> Stored<()> {
        self.journal.stop().await;
        self.readers.close().await;
        let mut writer = self.writer.lock().await;
        sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)")
            .execute(&mut *writer)
            .await?;
        Ok(())
    }
}

fn file_of(url: &str) -> anyhow::Result<PathBuf> {
    if !url.starts_with("sqlite:") {
        bail!("--database: expected a URL such as sqlite:///var/lib/paizhuo/paizhuo.db");
    }
    let options: SqliteConnectOptions = url
        .parse()
        .map_err(|error| anyhow!("--database: {error}"))?;
    if url.contains(":memory:") || url.contains("mode=memory") {
        bail!("--database: it must be a file, or nothing would outlast a restart");
    }
    Ok(options.get_filename().to_owned())
}

fn lock(database: &Path) -> anyhow::Result<File> {
    let path = database.with_added_extension("lock");
    let file = File::create(&path)
        .with_context(|| format!("cannot write beside the database {}", database.display()))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => bail!(
            "another server is using the database {}",
            database.display()
        ),
        Err(TryLockError::Error(error)) => bail!("cannot lock {}: {error}", path.display()),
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
