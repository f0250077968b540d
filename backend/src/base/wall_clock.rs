//! Times as they are stored and sent: milliseconds since 1970.
//!
//! The host's clock may be wrong for a while, so there are two readings, which are equal while it is
//! right. Things are dated by the later, [`now`], and what cannot be undone goes by the earlier, [`certain`].

mod reckoning;

use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

pub(crate) use self::reckoning::Reckoning;
use crate::base::locked::Locked;

/// How often the reckoning is compared with the host's clock, and stored.
pub(crate) const TICK: Duration = Duration::from_secs(60);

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

/// Goes on from a stored reckoning, which is first compared with the host's clock.
pub(crate) fn reckon(mut reckoning: Reckoning) -> Reckoning {
    reckoning.uptime = (reckoning.uptime).max(reckoned().map_or(0, |own| own.uptime));
    reckoning.compare(host());
    *RECKONED.lock() = Some((reckoning, Instant::now()));
    reckoning
}

pub(crate) fn reckoned() -> Option<Reckoning> {
    let (mut reckoning, at) = (*RECKONED.lock())?;
    // Time in which no tick came was not seen to pass, whatever a virtual machine's timer says.
    reckoning.uptime += millis(at.elapsed().min(2 * TICK));
    Some(reckoning)
}

pub(crate) fn host() -> u64 {
    let since_1970 = SystemTime::now().duration_since(UNIX_EPOCH);
    millis(since_1970.unwrap_or_default())
}

pub(crate) fn millis(period: Duration) -> u64 {
    period.as_millis().try_into().unwrap_or(u64::MAX)
}
