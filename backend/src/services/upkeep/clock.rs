//! Keeps the server's count of time in the database, and says when the host's clock is in doubt.

use std::sync::Arc;

use crate::base::supervisor::watched;
use crate::base::wall_clock::{Reckoning, TICK, host, reckon, reckoned};
use crate::store::{Store, Stored};

/// Takes up the database's reckoning, and keeps it from then on. Nothing may be dated before this.
pub(crate) async fn keep_time(store: &Arc<Store>) -> Stored<()> {
    let stored = match store.reckoning().await? {
        Some(stored) => stored,
        None => Reckoning::from(store.latest_date().await?.unwrap_or(u64::MAX).min(host())),
    };
    let mut doubted = tick(store, stored, false).await;
    let store = store.clone();
    tokio::spawn(watched("clock", async move {
        loop {
            tokio::time::sleep(TICK).await;
            // Other nodes write it too, so one whose clock is right clears the doubt of one whose is not.
            let stored = store
                .reckoning()
                .await
                .inspect_err(|error| tracing::warn!(%error, "the stored time could not be read"));
            if let Some(known) = stored.ok().flatten().or_else(reckoned) {
                doubted = tick(&store, known, doubted).await;
            }
        }
    }));
    Ok(())
}

/// Says whether the host's clock is in doubt.
async fn tick(store: &Store, known: Reckoning, doubted: bool) -> bool {
    let reckoning = reckon(known);
    let minutes = reckoning.lead / 60_000;
    match (doubted, reckoning.lead.signum()) {
        (false, 1) => tracing::warn!(
            minutes,
            "the clock is ahead of this server's own count, or the server was off; \
             that time brings nothing nearer to expiry until it has held for a week"
        ),
        (false, -1) => tracing::warn!(
            minutes = -minutes,
            "the clock is behind this server's own count, which is used until that has held for a week"
        ),
        (true, 0) => tracing::info!("the clock is trusted again"),
        _ => {}
    }
    if let Err(error) = store.save_reckoning(reckoning).await {
        tracing::warn!(%error, "the time could not be stored");
    }
    reckoning.lead != 0
}
