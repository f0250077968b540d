//! What the server does for its data unasked: scheduled backups, and pruning.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::Context;
use tokio::time::sleep;

use crate::limits::{days, hours};
use crate::metrics::METRICS;
use crate::store::{DatabaseFile, Location, Store, Stored, dated_name};
use crate::wall_clock;

/// How the names of scheduled backups begin. No other file is ever removed.
const SCHEDULED: &str = "scheduled";
const BACKUP_RETRY: Duration = Duration::from_secs(600);
const PRUNING: Duration = Duration::from_secs(3600);
/// A user's visits are noted only once a day.
const UNNOTED: Duration = Duration::from_secs(86_400);

#[derive(clap::Args)]
#[command(next_help_heading = "Backups and retention")]
pub(crate) struct Upkeep {
    /// Back the database up this often [default: never]
    #[arg(long = "backup-hours", value_name = "H", value_parser = hours)]
    backup_period: Option<Duration>,
    /// How many scheduled backups are kept
    #[arg(long, value_name = "N", default_value = "7")]
    backup_keep: NonZeroUsize,
    /// Where scheduled backups go [default: `backups`, beside the database]
    #[arg(long, value_name = "DIR")]
    backup_dir: Option<PathBuf>,
    /// How long a guest who does not come back is kept
    #[arg(long = "guest-keep-days", value_name = "D", default_value = "180", value_parser = days)]
    guest_keep: Duration,
    /// How long a finished round is kept [default: for ever]
    #[arg(long = "round-keep-days", value_name = "D", value_parser = days)]
    round_keep: Option<Duration>,
}

impl Upkeep {
    /// A host must not believe in backups that will never be made.
    pub(crate) fn check(&self, location: &Location) -> anyhow::Result<()> {
        if self.backup_period.is_some() {
            location.file().context("--backup-hours")?;
        }
        Ok(())
    }

    pub(crate) async fn run(self, store: Arc<Store>) {
        let pruning = async {
            loop {
                if let Err(error) = self.prune(&store).await {
                    tracing::warn!(%error, "old data could not be pruned");
                }
                sleep(PRUNING).await;
            }
        };
        tokio::join!(pruning, self.keep_backing_up(store.location()));
    }

    async fn prune(&self, store: &Store) -> Stored<()> {
        let idle_since = wall_clock::before(self.guest_keep + UNNOTED);
        let guests = store.prune_guests(idle_since).await?;
        let rounds = match self.round_keep {
            Some(keep) => store.prune_rounds(wall_clock::before(keep)).await?,
            None => 0,
        };
        if guests + rounds > 0 {
            tracing::info!(guests, rounds, "pruned");
        }
        Ok(())
    }

    /// The next is due by the age of the last, so restarts neither put it off nor crowd out older ones.
    async fn keep_backing_up(&self, location: &Location) {
        let (Some(period), Location::File(database)) = (self.backup_period, location) else {
            return;
        };
        let folder = self.backup_dir.clone();
        let folder = folder.unwrap_or_else(|| database.backups());
        loop {
            if let Some((made, _)) = scheduled(&folder).last() {
                let seconds = made
                    .duration_since(UNIX_EPOCH)
                    .unwrap_or_default()
                    .as_secs();
                METRICS.last_backup.set(seconds.cast_signed());
                sleep(period.saturating_sub(made.elapsed().unwrap_or_default())).await;
            }
            if let Err(error) = self.back_up(database, &folder).await {
                tracing::error!(error = format!("{error:#}"), "the backup failed");
                sleep(period.min(BACKUP_RETRY)).await;
            }
        }
    }

    async fn back_up(&self, database: &DatabaseFile, folder: &Path) -> anyhow::Result<()> {
        let file = folder.join(dated_name(SCHEDULED));
        database.back_up(&file).await?;
        tracing::info!(file = %file.display(), "backed up");
        let others = scheduled(folder).into_iter().rev();
        let others = others.filter(|(_, other)| *other != file);
        for (_, old) in others.skip(self.backup_keep.get() - 1) {
            if let Err(error) = fs::remove_file(&old) {
                tracing::warn!(%error, file = %old.display(), "an old backup could not be removed");
            }
        }
        Ok(())
    }
}

/// The scheduled backups in a folder, oldest first. It removes any that a crash left half written.
fn scheduled(folder: &Path) -> Vec<(SystemTime, PathBuf)> {
    let mut backups = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let date = name.to_str().and_then(|name| name.strip_prefix(SCHEDULED));
        let ending =
            date.map(|date| date.trim_start_matches(|c: char| c == '-' || c.is_ascii_digit()));
        match (ending, entry.metadata().and_then(|file| file.modified())) {
            (Some(".db"), Ok(made)) => backups.push((made, entry.path())),
            (Some(".db.partial" | ".db.partial-journal"), _) => drop(fs::remove_file(entry.path())),
            _ => {}
        }
    }
    backups.sort();
    backups
}
