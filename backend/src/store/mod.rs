//! The database. All SQL is here. Apart from `file`, `watch`, `copies`, `salvage` and `shelf`, which
//! are for SQLite, and `postgres`, `leases` and `nodes`, which are for PostgreSQL, it suits both.

mod audit;
mod copies;
mod deliveries;
mod disk;
mod figures;
mod file;
mod health;
mod invites;
mod journal;
mod keys;
mod ladders;
mod leases;
mod location;
mod logs;
mod moving;
mod nodes;
mod page;
mod personal;
mod postgres;
mod postgres_pool;
mod postgres_session;
mod progression;
mod push;
mod ratings;
mod retention;
mod rooms;
mod rounds;
mod rules;
mod salvage;
mod schema;
mod shelf;
mod site_results;
mod site_values;
mod sites;
mod sql;
mod standing;
mod tables;
mod user_row;
mod users;
mod watch;

use std::fs::File;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use paizhuo_shared::protocol::{ApiError, ErrorCode};
use tokio::task::JoinSet;

use self::sql::{Pool, Row, Transaction};
use self::watch::Watch;
use crate::base::locked::Locked;
use crate::base::metrics::METRICS;
use crate::base::supervisor;

pub(crate) use self::deliveries::{Hook, Parcel};
pub(crate) use self::site_results::Wanted as WantedResults;
pub(crate) use audit::{Actor, Deed};
pub(crate) use copies::dated_name;
pub(crate) use disk::DEFAULT_RESERVE_MB;
pub(crate) use file::DatabaseFile;
pub(crate) use journal::Batch;
pub(crate) use leases::{Claim, Lease};
pub(crate) use location::Location;
pub(crate) use nodes::{Node, NodeId};
pub(crate) use page::Page;
pub(crate) use postgres::{PostgresDatabase, Tenancy};
pub(crate) use progression::{Board, EconomyPart, Tariff, Work};
pub(crate) use push::Device;
pub(crate) use rooms::{Entry, Joining, NewLine, RoomRow, RoundFilter, Total};
pub(crate) use rounds::rule_hash;
pub(crate) use rules::{NumberedRule, StoredRule};
pub(crate) use salvage::Damage;
pub(crate) use shelf::Shelf;
pub(crate) use sites::Voucher;
pub(crate) use standing::Flag;
pub(crate) use tables::TableRow;

const OLDER: &str = "it is from an older release; restart the server to upgrade it";
const REMEDY: &str = "the database is damaged where the server cannot do without it; on SQLite, stop the server, \
    and have `paizhuo backup` copy all the rest and `paizhuo restore` put that in its place";
/// For all but the journal and the heartbeat, which have one each, so that neither waits behind a crowd.
const POSTGRES_CONNECTIONS: u32 = 8;
/// How long PostgreSQL may take over a statement: of those two, and any other.
const COMMIT_TIME: Duration = Duration::from_secs(5);
const QUERY_TIME: Duration = Duration::from_secs(15);
/// And over one that goes through a whole table while no server runs.
const BULK_TIME: Duration = Duration::from_secs(86_400);

pub(crate) type Stored<T> = Result<T, StoreError>;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("{0}")]
    Database(Arc<sqlx::Error>),
    #[error("a stored value cannot be read: {0}")]
    Corrupt(String),
    #[error("the journal's writer has stopped")]
    Closed,
    #[error("the commit met a bug")]
    Panicked,
    #[error("the last commit failed")]
    Failing,
    #[error("another server has taken the table over")]
    Deposed,
    #[error("this node could not renew its leases in time")]
    Lapsed,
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
        if matches!(error, StoreError::Database(_)) && error.is_damage() {
            tracing::error!(%error, "{REMEDY}");
        } else {
            tracing::error!(%error, "the database failed");
        }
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
    location: Location,
    readers: Pool,
    writers: Pool,
    heartbeat: Pool,
    journal: journal::Journal,
    node: NodeId,
    tenure: Locked<leases::Tenure>,
    room: Locked<Option<health::Room>>,
    /// A server holds it. A command that works beside one does not.
    lock: Option<Lock>,
}

/// Keeps other servers out until it is dropped.
#[expect(dead_code, reason = "most are only held")]
enum Lock {
    File(File, Arc<Watch>, JoinSet<()>),
    Postgres(JoinSet<()>),
}

impl Lock {
    fn watch(&self) -> Option<&Arc<Watch>> {
        match self {
            Self::File(_, watch, _) => Some(watch),
            Self::Postgres(_) => None,
        }
    }
}

impl Store {
    /// Opens a database for a server, and migrates it.
    pub(crate) async fn open(location: Location, tenancy: Tenancy) -> anyhow::Result<Self> {
        let lock = match &location {
            Location::File(file) => {
                anyhow::ensure!(
                    tenancy == Tenancy::Alone,
                    "--nats needs --database postgres://…; `paizhuo migrate` copies this installation there"
                );
                let lock = file.lock()?;
                file.keep_private();
                file.migrate().await?;
                let (watch, mut looker) = (Watch::start(file).await?, JoinSet::new());
                let its = watch.clone();
                let look = move || its.clone().keep_looking();
                looker.spawn(supervisor::restarted("database watch", look));
                Lock::File(lock, watch, looker)
            }
            Location::Postgres(database) => {
                let (connection, mut keeper) = (database.prepare(tenancy).await?, JoinSet::new());
                let keep = database.clone().keep_locked(connection, tenancy);
                keeper.spawn(supervisor::watched("database lock", keep));
                Lock::Postgres(keeper)
            }
        };
        let store = Self::connect(location, Some(lock)).await?;
        if store.has_leases() && tenancy == Tenancy::Alone {
            store.remove_all_nodes().await?;
        }
        let patient = match &store.location {
            Location::File(_) => store.writers.clone(),
            Location::Postgres(database) => database.pool(1, BULK_TIME),
        };
        if let Err(error) = rounds::share_rules(&patient).await {
            tracing::warn!(%error, "the upgrade of old rounds is not finished, and goes on at the next start");
        }
        let moved = logs::upgrade::move_actions(&patient).await;
        moved.context(
            "the upgrade of the rounds' logs is not finished, and goes on at the next start",
        )?;
        store.journal.file().await;
        Ok(store)
    }

    /// Opens a database that a server has made, and may be using. It creates and migrates nothing.
    pub(crate) async fn visit(location: Location) -> anyhow::Result<Self> {
        match &location {
            Location::File(file) => file.check_current().await?,
            Location::Postgres(database) => database.check_current().await?,
        }
        Self::connect(location, None).await
    }

    async fn connect(location: Location, lock: Option<Lock>) -> anyhow::Result<Self> {
        let (readers, writers, journal, heartbeat) = match &location {
            Location::File(file) => {
                let watch = lock.as_ref().and_then(Lock::watch).cloned();
                let writer = Pool::sqlite(file.writer().await?, watch.clone());
                let readers = Pool::sqlite(file.readers(), watch);
                (readers, writer.clone(), writer.clone(), writer)
            }
            Location::Postgres(database) => {
                let shared = database.pool(POSTGRES_CONNECTIONS, QUERY_TIME);
                let own = || database.pool(1, COMMIT_TIME);
                (shared.clone(), shared, own(), own())
            }
        };
        Ok(Self {
            location,
            readers,
            writers,
            heartbeat,
            journal: journal::Journal::on(journal),
            node: crate::base::random::id().into(),
            tenure: Locked::default(),
            room: Locked::default(),
            lock,
        })
    }

    pub(crate) fn location(&self) -> &Location {
        &self.location
    }

    /// Lets the commit in progress end. No table's commit is taken after that.
    pub(crate) async fn stop_journal(&self) {
        self.journal.stop().await;
    }

    /// Stops the journal, and moves SQLite's write-ahead log into its file.
    pub(crate) async fn close(&self) -> Stored<()> {
        self.stop_journal().await;
        self.readers.close().await;
        // A visitor's checkpoint would hold up the server's writes.
        if let Some(watch) = self.lock.as_ref().and_then(Lock::watch) {
            self.journal.file().await;
            watch.close().await;
            let checkpoint = sql::query("PRAGMA wal_checkpoint(TRUNCATE)");
            checkpoint.execute(&self.writers).await?;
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
