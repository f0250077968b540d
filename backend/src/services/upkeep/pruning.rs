//! Removes the guests and the rounds that are no longer to be kept.

use std::time::Duration;

use tokio::time::sleep;

use crate::base::limits::days;
use crate::base::wall_clock;
use crate::store::{Store, Stored};

const PRUNING: Duration = Duration::from_secs(3600);
/// A user's visits are noted only once a day.
const UNNOTED: Duration = Duration::from_secs(86_400);

#[derive(clap::Args)]
pub(super) struct Pruning {
    /// How long a guest who does not come back is kept
    #[arg(long = "guest-keep-days", value_name = "D", default_value = "180", value_parser = days)]
    guest_keep: Duration,
    /// How long a finished round is kept [default: for ever]
    #[arg(long = "round-keep-days", value_name = "D", value_parser = days)]
    round_keep: Option<Duration>,
}

impl Pruning {
    pub(super) async fn run(&self, store: &Store) {
        loop {
            if let Err(error) = self.prune(store).await {
                tracing::warn!(%error, "old data could not be pruned");
            }
            sleep(PRUNING).await;
        }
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
}
