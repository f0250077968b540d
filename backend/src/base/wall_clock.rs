//! Times as they are stored and sent: milliseconds since 1970.
//!
//! The host's clock may be wrong for a while, so there are two readings, which are equal while it is
//! right. Things are dated by the later, [`now`], and what cannot be undone goes by the earlier, [`certain`].

mod reckoning;

use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

pub(crate) use self::reckoning::Reckoning;
use crate::base::locked::Locked;
use crate::store::{Store, Stored};

/// How often the reckoning is compared with the host's clock, and stored.
const TICK: Duration = Duration::from_secs(60);

/// With the moment that it is for. A command has none, and takes the host's clock as it is.
static RECKONED: LazyLock<Locked<Option<(Reckoning, Instant)>>> = LazyLock::new(Locked::default);

/// The host's clock, unless that has fallen behind a time that has certainly come.
pub(crate) fn now() -> u64 {
    host().max(certain())
}

/// The latest time that has certainly come. Nothing is deleted, and nobody is signed out, by any other.
pub(crate) fn certain() -> u64 {
    reckoned().map_or_else(host, Reckoning::time)
}

pub(crate) fn after(period: Duration) -> u64 {
    now().saturating_add(millis(period))
}

/// What is dated before this is certainly older than `period`.
pub(crate) fn before(period: Duration) -> u64 {
    certain().saturating_sub(millis(period))
}

/// Takes up the database's reckoning, and keeps it from then on. Nothing may be dated before this.
pub(crate) async fn start(store: &Arc<Store>) -> Stored<()> {
    let stored = match store.reckoning().await? {
        Some(stored) => stored,
        None => Reckoning::from(store.latest_date().await?.unwrap_or(u64::MAX).min(host())),
    };
    let mut doubted = tick(store, stored, false).await;
    let store = store.clone();
    tokio::spawn(crate::base::supervisor::watched("clock", async move {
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
async fn tick(store: &Store, mut reckoning: Reckoning, doubted: bool) -> bool {
    reckoning.uptime = (reckoning.uptime).max(reckoned().map_or(0, |own| own.uptime));
    reckoning.compare(host());
    *RECKONED.lock() = Some((reckoning, Instant::now()));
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

fn reckoned() -> Option<Reckoning> {
    let (mut reckoning, at) = (*RECKONED.lock())?;
    // Time in which no tick came was not seen to pass, whatever a virtual machine's timer says.
    reckoning.uptime += millis(at.elapsed().min(2 * TICK));
    Some(reckoning)
}

fn host() -> u64 {
    let since_1970 = SystemTime::now().duration_since(UNIX_EPOCH);
    millis(since_1970.unwrap_or_default())
}

pub(crate) fn millis(period: Duration) -> u64 {
    period.as_millis().try_into().unwrap_or(u64::MAX)
}
