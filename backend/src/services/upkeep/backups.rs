//! When scheduled backups are made.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use jiff::Timestamp;
use tokio::time::{Instant, sleep};

use crate::base::limits::hours;
use crate::base::metrics::METRICS;
use crate::store::{Location, Shelf, Store};

const DAILY: Duration = Duration::from_secs(86_400);
const RETRY: Duration = Duration::from_secs(600);
/// How often the disk and the clock are looked at.
const LOOK: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub(super) struct Backups {
    /// Back SQLite up this often, or never with `off` [default: 24]
    #[arg(long = "backup-hours", value_name = "H|off", value_parser = schedule)]
    backup_schedule: Option<Schedule>,
    /// How many scheduled backups are kept, while the disk has room for them
    #[arg(long, value_name = "N", default_value = "7")]
    backup_keep: NonZeroUsize,
    /// Where scheduled backups go [default: `backups`, beside the database]
    #[arg(long, value_name = "DIR")]
    backup_dir: Option<PathBuf>,
}

#[derive(Clone, Copy)]
enum Schedule {
    Off,
    Every(Duration),
}

fn schedule(text: &str) -> Result<Schedule, &'static str> {
    match crate::base::input::folded(text).as_str() {
        "off" | "never" | "false" | "0" => Ok(Schedule::Off),
        _ => (hours(text).map(Schedule::Every))
            .map_err(|_| "expected `off`, or a number above zero, for at most 100 years"),
    }
}

impl Backups {
    /// A host must not believe in backups that will never be made.
    pub(super) fn check(&self, location: &Location) -> anyhow::Result<()> {
        if let Some(Schedule::Every(_)) = self.backup_schedule {
            location.file().context("--backup-hours")?;
        }
        Ok(())
    }

    pub(super) async fn run(&self, store: &Store) {
        let schedule = self.backup_schedule.unwrap_or(Schedule::Every(DAILY));
        let (Schedule::Every(period), Location::File(database)) = (schedule, store.location())
        else {
            return std::future::pending().await;
        };
        let shelf = Shelf::new(database, self.backup_dir.as_deref());
        // The first is due by the age of the last, so restarts neither put it off nor crowd out older
        // ones. One from the future has no age.
        let last = shelf.last_made();
        METRICS
            .last_backup
            .set(last.map_or(0, Timestamp::as_second));
        let age = last.and_then(|made| Timestamp::now().duration_since(made).try_into().ok());
        let mut due = Due::after(period.saturating_sub(age.unwrap_or(period)));
        loop {
            // Copies of a file that has taken the database's place must not crowd out its own.
            if store.is_in_place() {
                shelf.give_way();
                if due.has_come() {
                    let made = self.back_up(&shelf).await;
                    due = Due::after(if made { period } else { period.min(RETRY) });
                }
            }
            sleep(period.min(LOOK)).await;
        }
    }

    async fn back_up(&self, shelf: &Shelf<'_>) -> bool {
        let made = shelf.add(self.backup_keep).await;
        match &made {
            Ok((file, None)) => tracing::info!(file = %file.display(), "backed up"),
            Ok((file, Some(damage))) => {
                tracing::error!(file = %file.display(), "backed up, but the database is damaged {damage}");
            }
            Err(error) => tracing::error!(error = format!("{error:#}"), "the backup failed"),
        }
        if made.is_ok() {
            METRICS.last_backup.set(Timestamp::now().as_second());
        }
        made.is_ok()
    }
}

/// By whichever clock gets there first: the calendar may be set back, and the other stops while a
/// machine sleeps.
struct Due(Instant, u64);

impl Due {
    fn after(time: Duration) -> Self {
        Self(Instant::now() + time, crate::base::wall_clock::after(time))
    }

    fn has_come(&self) -> bool {
        Instant::now() >= self.0 || crate::base::wall_clock::now() >= self.1
    }
}
