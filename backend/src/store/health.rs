//! Whether the database can be used, how large it is, and whether its disk has room.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::disk::{MEGABYTE, free_bytes};
use super::{Location, Lock, Pool, Store, StoreError, Stored, number, sql};

/// A check must not wait in front of play for long.
const WRITE_WAIT: Duration = Duration::from_millis(500);
/// For how long one look at the disk stands.
const FRESH: Duration = Duration::from_millis(250);

/// What the last look at the disk found.
pub(super) struct Room {
    enough: bool,
    seen: Instant,
}

impl Store {
    /// False while SQLite's disk has less than its reserve left. PostgreSQL's cannot be seen from here.
    pub(crate) fn has_room(&self) -> bool {
        let Location::File(file) = &self.location else {
            return true;
        };
        let mut last = self.room.lock();
        if let Some(room) = last.as_ref().filter(|room| room.seen.elapsed() < FRESH) {
            return room.enough;
        }
        // A disk that does not tell is no reason to stop play.
        let free = free_bytes(file.folder()).unwrap_or(u64::MAX);
        let enough = free >= file.reserve;
        match (last.as_ref().is_none_or(|room| room.enough), enough) {
            (true, false) => tracing::error!(
                free_mb = free / MEGABYTE,
                disk_reserve_mb = file.reserve / MEGABYTE,
                "the disk is nearly full, so no new round begins; make room"
            ),
            (false, true) => tracing::info!("the disk has room again"),
            _ => {}
        }
        let seen = Instant::now();
        *last = Some(Room { enough, seen });
        enough
    }

    /// It writes only after a commit has failed, to learn whether writing works again.
    pub(crate) async fn check(&self) -> Stored<()> {
        if self.journal.has_stopped() {
            return Err(StoreError::Closed);
        }
        if let Some(damage) = self.journal.damage() {
            return Err(damage.clone());
        }
        let read = sql::query("SELECT 1 FROM users LIMIT 1");
        read.fetch_optional(&self.readers).await?;
        let failing = &self.journal.failing;
        if failing.load(Ordering::Relaxed) {
            let write = sql::query(match self.writers {
                Pool::Sqlite(_) => "PRAGMA user_version = 0",
                Pool::Postgres(_) => {
                    "WITH log AS (DELETE FROM open_logs WHERE FALSE) UPDATE cluster SET id = id"
                }
            });
            let written = tokio::time::timeout(WRITE_WAIT, write.execute(&self.writers)).await;
            written.map_err(|_| StoreError::Failing)??;
            failing.store(false, Ordering::Relaxed);
        }
        Ok(())
    }

    /// False once SQLite's files have been deleted, replaced or written over.
    pub(crate) fn is_in_place(&self) -> bool {
        let watch = self.lock.as_ref().and_then(Lock::watch);
        watch.is_none_or(|watch| watch.check().is_ok())
    }

    /// In bytes, without the write-ahead log.
    pub(crate) async fn size(&self) -> Stored<u64> {
        let size = sql::query_scalar(match self.readers {
            Pool::Sqlite(_) => {
                "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
            }
            Pool::Postgres(_) => "SELECT pg_database_size(current_database())",
        });
        number(size.fetch_one(&self.readers).await?)
    }
}
