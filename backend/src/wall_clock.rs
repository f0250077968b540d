//! Times as they are stored and sent: milliseconds since 1970.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

pub(crate) fn now() -> u64 {
    millis(
        SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default(),
    )
}

pub(crate) fn after(period: Duration) -> u64 {
    now().saturating_add(millis(period))
}

pub(crate) fn before(period: Duration) -> u64 {
    now().saturating_sub(millis(period))
}

fn millis(period: Duration) -> u64 {
    period.as_millis().try_into().unwrap_or(u64::MAX)
}
