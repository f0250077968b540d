//! What the server does for its data unasked: scheduled backups, pruning, and keeping time.

mod backups;
mod clock;
mod pruning;

use std::sync::Arc;

pub(crate) use self::clock::keep_time;
use crate::base::supervisor::restarted;
use crate::store::{DEFAULT_RESERVE_MB, Location, Store};

#[derive(clap::Args)]
#[command(next_help_heading = "Backups and retention")]
pub(crate) struct Upkeep {
    /// Megabytes of the disk that are left to the rounds in play: no new round or backup takes them
    #[arg(long, value_name = "N", default_value_t = DEFAULT_RESERVE_MB)]
    pub(crate) disk_reserve_mb: u64,
    #[command(flatten)]
    backups: backups::Backups,
    #[command(flatten)]
    pruning: pruning::Pruning,
}

impl Upkeep {
    pub(crate) fn check(&self, location: &Location) -> anyhow::Result<()> {
        self.backups.check(location)
    }

    pub(crate) async fn run(self, store: Arc<Store>) {
        tokio::join!(
            restarted("pruning", || self.pruning.run(&store)),
            restarted("backups", || self.backups.run(&store)),
        );
    }
}
