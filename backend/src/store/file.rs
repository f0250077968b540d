//! The SQLite file itself: where it is, who may use it, and which release it is from.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection as _, SqliteConnection as Connection, SqlitePool};

use super::disk::{DEFAULT_RESERVE_MB, MEGABYTE};
use super::schema::{self, LIST_APPLIED, Schema};
use super::shelf::Shelf;

/// How long a write waits for another program's lock before its sender is told to retry.
const LOCK_WAIT: Duration = Duration::from_secs(2);

const READERS: u32 = 4;

/// How the names of the write-ahead log and of its index end.
pub(super) const LOG: &str = "-wal";
pub(super) const INDEX: &str = "-shm";

#[derive(Clone)]
pub(crate) struct DatabaseFile {
    pub(super) path: PathBuf,
    /// The bytes of a disk that new rounds and backups leave free.
    pub(super) reserve: u64,
}

impl DatabaseFile {
    pub(super) fn new(path: PathBuf) -> Self {
        let reserve = DEFAULT_RESERVE_MB * MEGABYTE;
        Self { path, reserve }
    }

    pub(crate) fn in_folder(data: &Path) -> Self {
        Self::new(data.join("paizhuo.db"))
    }

    pub(super) fn at(url: &str) -> anyhow::Result<Self> {
        let options: SqliteConnectOptions = url.parse().map_err(|error| anyhow!("{error}"))?;
        if url.contains(":memory:") || url.contains("mode=memory") {
            bail!("it must be a file, or nothing would outlast a restart");
        }
        Ok(Self::new(options.get_filename().to_owned()))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Without links. The log and its index are beside it.
    pub(super) fn real_path(&self) -> PathBuf {
        match self.path.is_symlink() {
            true => (self.path.canonicalize()).unwrap_or_else(|_| self.path.clone()),
            false => self.path.clone(),
        }
    }

    /// Where copies go unless the host names another folder.
    pub(crate) fn backups(&self) -> PathBuf {
        self.folder().join("backups")
    }

    pub(super) fn folder(&self) -> &Path {
        folder_of(&self.path)
    }

    /// Held for as long as the result is. A second server would fork the tables' logs.
    pub(super) fn lock(&self) -> anyhow::Result<File> {
        let (database, folder) = (self.path.display(), self.folder());
        make_folder(folder)
            .with_context(|| format!("cannot make the data folder {}", folder.display()))?;
        let path = self.path.with_added_extension("lock");
        let file = (private_file().create(true).open(&path))
            .with_context(|| format!("cannot write beside the database {database}"))?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => {
                bail!("another server is using the database {database}; stop it first")
            }
            Err(TryLockError::Error(error)) => bail!("cannot lock {}: {error}", path.display()),
        }
    }

    /// Makes the database, or brings it up to this release after copying it.
    pub(super) async fn migrate(&self) -> anyhow::Result<()> {
        match self.schema().await? {
            Schema::Current => return Ok(()),
            // SQLite would let everyone read it, and gives the log the same permissions.
            Schema::Empty => {
                let made = private_file().create(true).open(&self.path);
                made.map_err(|error| self.unusable(error))?;
            }
            Schema::Older(migrations) => {
                // An upgrade that fails at every start replaces its own copy, and so fills no disk.
                let name = format!("before-upgrade-from-schema-{migrations}.db");
                let copy = self.backups().join(name);
                Shelf::new(self, None).make_room_for(self.size_of_copy().await?);
                let damage = (self.back_up(&copy).await)
                    .context("the database was not upgraded, since it could not be backed up")?;
                if let Some(damage) = damage {
                    tracing::error!(backup = %copy.display(), "the database is damaged {damage}");
                }
                tracing::info!(backup = %copy.display(), "upgrading the database");
            }
        }
        let mut connection = self.connect().await.map_err(|error| self.unusable(error))?;
        let migrated = schema::sqlite().run(&mut connection).await;
        migrated.map_err(|error| self.unusable(error))?;
        let closed = connection.close().await;
        closed.map_err(|error| self.unusable(error))
    }

    /// Closes those of its files that every user of the machine may open.
    pub(super) fn keep_private(&self) {
        let own = ["", LOG, INDEX].map(|suffix| suffixed(&self.real_path(), suffix));
        let backups = fs::read_dir(self.backups()).into_iter().flatten().flatten();
        let replaced = backups
            .filter(|entry| entry.file_name().to_string_lossy().starts_with("replaced-"))
            .map(|entry| entry.path());
        let lock = self.path.with_added_extension("lock");
        for file in own.into_iter().chain([lock]).chain(replaced) {
            if let Err(error) = make_private(&file)
                && file.exists()
            {
                tracing::warn!(%error, file = %file.display(), "other users of this machine can read it");
            }
        }
    }

    /// Fails unless there is a database with something in it.
    pub(super) async fn existing_schema(&self) -> anyhow::Result<Schema> {
        let schema = self.schema().await?;
        ensure!(
            schema != Schema::Empty,
            "there is no database at {}; name the server's with --data or --config, or run `paizhuo serve` once to make it",
            self.path.display()
        );
        Ok(schema)
    }

    /// Only reads, so a database that is refused is left as it was.
    pub(super) async fn schema(&self) -> anyhow::Result<Schema> {
        let exists = self.path.try_exists();
        if !exists.map_err(|error| self.unusable(error))? {
            return Ok(Schema::Empty);
        }
        let read = async {
            let mut connection = self.reader().await?;
            let applied = applied_migrations(&mut connection).await?;
            connection.close().await.map(|()| applied)
        };
        let applied = read.await.map_err(|error| self.unusable(error))?;
        Schema::of(&schema::sqlite(), applied).map_err(|cause| self.unusable(cause))
    }

    /// Fails unless a server of this release has made the database.
    pub(super) async fn check_current(&self) -> anyhow::Result<()> {
        match self.existing_schema().await? {
            Schema::Current => Ok(()),
            _ => Err(self.unusable(super::OLDER)),
        }
    }

    pub(super) fn readers(&self) -> SqlitePool {
        // A reader's cache is void after any commit.
        let options = self.plain_options().pragma("cache_size", "-128");
        pool(READERS).connect_lazy_with(options.read_only(true))
    }

    /// SQLite has one writer at a time, and queueing for one connection is fairer than polling its lock.
    pub(super) async fn writer(&self) -> anyhow::Result<SqlitePool> {
        let lasting = pool(1).idle_timeout(None).max_lifetime(None);
        // An insert of many rows keeps a journal of its own, which would else go to a new file each time.
        let options = self.options().pragma("temp_store", "MEMORY");
        // In KiB. The system caches the file too.
        let options = options.pragma("cache_size", "-512");
        let connected = lasting.connect_with(options).await;
        connected.map_err(|error| self.unusable(error))
    }

    pub(super) async fn connect(&self) -> sqlx::Result<Connection> {
        self.options().connect().await
    }

    fn options(&self) -> SqliteConnectOptions {
        self.plain_options()
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
    }

    pub(super) async fn reader(&self) -> sqlx::Result<Connection> {
        self.plain_options().read_only(true).connect().await
    }

    pub(super) fn plain_options(&self) -> SqliteConnectOptions {
        SqliteConnectOptions::new()
            .filename(&self.path)
            .busy_timeout(LOCK_WAIT)
            .disable_statement_logging()
    }

    pub(super) fn unusable(&self, cause: impl std::fmt::Display) -> anyhow::Error {
        anyhow!("cannot use the database {}: {cause}", self.path.display())
    }
}

fn pool(connections: u32) -> SqlitePoolOptions {
    SqlitePoolOptions::new()
        .max_connections(connections)
        .test_before_acquire(false)
        .acquire_timeout(Duration::from_secs(30))
}

/// Each version with its checksum. `None` if there are tables that no migration made.
async fn applied_migrations(
    connection: &mut Connection,
) -> sqlx::Result<Option<Vec<(i64, Vec<u8>)>>> {
    let tables: Vec<String> =
        sqlx::query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table'")
            .fetch_all(&mut *connection)
            .await?;
    if !tables.iter().any(|name| name == "_sqlx_migrations") {
        return Ok(tables.is_empty().then(Vec::new));
    }
    sqlx::query_as(LIST_APPLIED)
        .fetch_all(connection)
        .await
        .map(Some)
}

pub(super) fn folder_of(file: &Path) -> &Path {
    let folder = file.parent().filter(|path| !path.as_os_str().is_empty());
    folder.unwrap_or(Path::new("."))
}

/// For its owner alone, since a database holds the cards of the rounds in play.
pub(super) fn make_folder(folder: &Path) -> std::io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// For writing. If it makes the file, that is for its owner alone.
pub(super) fn private_file() -> fs::OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

/// A file that only its group may open as well has been shared on purpose, and stays so.
pub(super) fn make_private(file: &Path) -> std::io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mode = fs::metadata(file)?.permissions().mode();
        if mode & 0o007 != 0 {
            fs::set_permissions(file, fs::Permissions::from_mode(mode & 0o700))?;
        }
    }
    Ok(())
}

pub(super) fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
