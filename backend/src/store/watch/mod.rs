//! Notices that the database has been deleted, replaced or written over under the server. SQLite would
//! go on committing to files that no restart will find.

mod contents;
mod rescue;

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use sqlx::{Executor as _, SqliteConnection};

use self::contents::Seen;
use super::disk::{Identity, identity};
use super::file::{DatabaseFile, INDEX, LOG, suffixed};
use crate::base::locked::Locked;

pub(super) struct Watch {
    file: DatabaseFile,
    database: Part,
    log: Part,
    index: Part,
    seen: Locked<Seen>,
    /// Only a restart clears it.
    loss: OnceLock<Loss>,
    /// Keeps SQLite's own hold on the files while the pools' connections come and go.
    anchor: tokio::sync::Mutex<Anchor>,
}

struct Anchor {
    connection: Option<SqliteConnection>,
    rescued: bool,
}

/// One of the database's files, as it was at the start.
struct Part {
    path: PathBuf,
    /// It must stay open: closing any handle of a file frees the process's locks on it, SQLite's too.
    open: File,
    identity: Identity,
}

#[derive(Clone, Debug, thiserror::Error)]
enum Loss {
    #[error("{} was deleted or moved while the server ran", .0.display())]
    Gone(PathBuf),
    #[error("{} was replaced while the server ran", .0.display())]
    Replaced(PathBuf),
    #[error("{} was written over while the server ran", .0.display())]
    Overwritten(PathBuf),
}

impl Watch {
    pub(super) async fn start(file: &DatabaseFile) -> anyhow::Result<Arc<Self>> {
        let started = async {
            let mut connection = file.connect().await?;
            connection.execute("SELECT 1 FROM sqlite_schema").await?;
            // After a crash, the index tells of a checkpoint under way until one has been made.
            let _ = connection.execute("PRAGMA wal_checkpoint(PASSIVE)").await;
            let real = file.real_path();
            let watch = Self {
                file: file.clone(),
                database: Part::open(file.path())?,
                log: Part::open(&suffixed(&real, LOG))?,
                index: Part::open(&suffixed(&real, INDEX))?,
                seen: Locked::default(),
                loss: OnceLock::new(),
                anchor: tokio::sync::Mutex::new(Anchor {
                    connection: Some(connection),
                    rescued: false,
                }),
            };
            watch.check()?;
            Ok::<_, sqlx::Error>(Arc::new(watch))
        };
        started.await.map_err(|error| file.unusable(error))
    }

    /// Fails unless what is committed now is what a restart would find.
    pub(super) fn check(&self) -> io::Result<()> {
        let mut seen = self.seen.lock();
        if self.loss.get().is_none()
            && let Some(loss) = self.look(&mut seen)?
        {
            tracing::error!(
                "{loss}, so nothing more is stored or acknowledged; the server now saves what it can, and then says what to do"
            );
            let _ = self.loss.set(loss);
        }
        (self.loss.get()).map_or(Ok(()), |loss| Err(io::Error::other(loss.clone())))
    }

    fn look(&self, seen: &mut Seen) -> io::Result<Option<Loss>> {
        for part in [&self.database, &self.log, &self.index] {
            if let Some(loss) = part.displacement()? {
                return Ok(Some(loss));
            }
        }
        let overwritten = self.overwritten_part(seen)?;
        Ok(overwritten.map(|part| Loss::Overwritten(part.path.clone())))
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        // The last connection to close would write the log into whatever the file now holds.
        if self.loss.get().is_some() {
            std::mem::forget(self.anchor.get_mut().connection.take());
        }
    }
}

impl Part {
    fn open(path: &Path) -> io::Result<Self> {
        let (path, open) = (std::path::absolute(path)?, File::open(path)?);
        let identity = identity(&open.metadata()?);
        Ok(Self {
            path,
            open,
            identity,
        })
    }

    /// `None` while its path leads to it.
    fn displacement(&self) -> io::Result<Option<Loss>> {
        match fs::metadata(&self.path) {
            Ok(found) if identity(&found) == self.identity => Ok(None),
            Ok(_) => Ok(Some(Loss::Replaced(self.path.clone()))),
            Err(error)
                if [ErrorKind::NotFound, ErrorKind::NotADirectory].contains(&error.kind()) =>
            {
                Ok(Some(Loss::Gone(self.path.clone())))
            }
            Err(error) => Err(error),
        }
    }
}

/// Connections to SQLite, whose files a server looks at around each use.
#[derive(Clone)]
pub(super) struct WatchedPool {
    pub(super) connections: sqlx::SqlitePool,
    /// A command that works beside a server has none.
    pub(super) watch: Option<Arc<Watch>>,
}

/// The first look keeps `work` off another's file. The second keeps it from being acknowledged.
pub(super) async fn watching<T>(
    watch: Option<&Watch>,
    work: impl Future<Output = sqlx::Result<T>>,
) -> sqlx::Result<T> {
    watch.map_or(Ok(()), Watch::check)?;
    let done = work.await;
    watch.map_or(Ok(()), Watch::check)?;
    done
}
