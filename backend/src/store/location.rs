//! Where a database is.

use std::fmt;
use std::path::Path;

use anyhow::{anyhow, bail};

use super::disk::MEGABYTE;
use super::{DatabaseFile, PostgresDatabase};

#[derive(Clone)]
pub(crate) enum Location {
    File(DatabaseFile),
    Postgres(PostgresDatabase),
}

impl Location {
    /// The database at `url`, or else the file in the folder `data`. It need not exist.
    pub(crate) fn new(data: &Path, url: Option<&str>) -> anyhow::Result<Self> {
        let Some(url) = url.map(str::trim).filter(|url| !url.is_empty()) else {
            return Ok(Self::File(DatabaseFile::in_folder(data)));
        };
        let (scheme, rest) = url.split_once([':', '：']).unwrap_or_default();
        let found = match crate::base::input::folded(scheme).as_str() {
            "sqlite" => DatabaseFile::at(&format!("sqlite:{rest}")).map(Self::File),
            "postgres" | "postgresql" => PostgresDatabase::at(url).map(Self::Postgres),
            _ => Err(anyhow!(
                "expected a URL such as sqlite:///var/lib/paizhuo/paizhuo.db or postgres://USER:PASSWORD@HOST/DATABASE"
            )),
        };
        found.map_err(|error| anyhow!("--database: {error}"))
    }

    pub(crate) fn with_reserve(mut self, megabytes: u64) -> Self {
        if let Self::File(file) = &mut self {
            file.reserve = megabytes.saturating_mul(MEGABYTE);
        }
        self
    }

    /// For backing up and restoring, which PostgreSQL has its own programs for.
    pub(crate) fn file(&self) -> anyhow::Result<&DatabaseFile> {
        match self {
            Self::File(file) => Ok(file),
            Self::Postgres(database) => {
                bail!(
                    "{database} is in PostgreSQL; back it up with pg_dump, and restore it with pg_restore"
                )
            }
        }
    }
}

/// Never with a password.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(file) => file.path().display().fmt(f),
            Self::Postgres(database) => database.fmt(f),
        }
    }
}
