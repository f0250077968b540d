//! The migrations of both databases, and which of them a database has had.

use sqlx::SqlStr;
use sqlx::migrate::{Migration, MigrationType, Migrator};

macro_rules! migrations {
    ($folder:literal: $($version:literal $name:literal,)*) => {
        Migrator::with_migrations(vec![$(migration(
            $version,
            $name,
            include_str!(concat!("../../migrations/", $folder, "/", stringify!($version), "_", $name, ".sql")),
        )),*])
    };
}

#[allow(clippy::zero_prefixed_literal, reason = "as in the files' names")]
pub(super) fn sqlite() -> Migrator {
    migrations! { "sqlite":
        0001 "initial",
        0002 "admin",
        0003 "invites",
        0004 "sites",
        0005 "progression",
        0006 "ratings",
        0007 "clock",
        0008 "pinned_rules",
        0009 "sittings",
        0010 "faces",
        0011 "rooms",
        0012 "site_results",
        0013 "logs",
    }
}

#[allow(clippy::zero_prefixed_literal, reason = "as in the files' names")]
pub(super) fn postgres() -> Migrator {
    migrations! { "postgres":
        0001 "initial",
        0002 "nodes",
        0003 "clock",
        0004 "pinned_rules",
        0005 "sittings",
        0006 "faces",
        0007 "rooms",
        0008 "site_results",
        0009 "logs",
    }
}

fn migration(version: i64, name: &'static str, sql: &'static str) -> Migration {
    let (kind, sql) = (MigrationType::Simple, SqlStr::from_static(sql));
    Migration::new(version, name.into(), kind, sql, false)
}

/// What a database holds, of all that this release can use.
#[derive(PartialEq)]
pub(super) enum Schema {
    Empty,
    /// With the number of migrations that it has had.
    Older(usize),
    Current,
}

pub(super) const LIST_APPLIED: &str = "SELECT version, checksum FROM _sqlx_migrations";

impl Schema {
    /// `applied` has the rows of [`LIST_APPLIED`], or is `None` if there are tables that no migration
    /// made. The error says why the database cannot be used.
    pub(super) fn of(own: &Migrator, applied: Option<Vec<(i64, Vec<u8>)>>) -> Result<Self, String> {
        let applied = applied.ok_or("it belongs to another program")?;
        if (applied.iter()).any(|(version, _)| !own.version_exists(*version)) {
            return Err(format!(
                "it is from a newer release than this one ({}); install that release, or restore an older backup",
                env!("CARGO_PKG_VERSION")
            ));
        }
        let known = |(version, checksum): &(i64, Vec<u8>)| {
            own.iter()
                .any(|own| own.version == *version && *own.checksum == **checksum)
        };
        if !applied.iter().all(known) {
            return Err("it was made by another program, or by an unreleased build".to_owned());
        }
        Ok(match applied.len() {
            0 => Self::Empty,
            all if all == own.iter().count() => Self::Current,
            some => Self::Older(some),
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_file_is_listed() {
        for (folder, own) in [("sqlite", super::sqlite()), ("postgres", super::postgres())] {
            let folder = format!("{}/migrations/{folder}", env!("CARGO_MANIFEST_DIR"));
            let files = std::fs::read_dir(folder).unwrap();
            assert_eq!(files.count(), own.iter().count());
        }
    }
}
