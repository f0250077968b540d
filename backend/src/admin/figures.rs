//! How much the server is used, and what it takes.

use paizhuo_shared::protocol::Figures;

use crate::app::App;
use crate::errors::Answer;

pub(crate) async fn figures(app: &App) -> Answer<Figures> {
    Ok(Figures {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        started: app.console.started,
        online: app.roster.online(),
        memory_bytes: resident_memory(),
        database_bytes: app.store.size().await?,
        counts: app.store.counts().await?,
    })
}

/// Only Linux tells this way.
fn resident_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))?;
    let kibibytes: u64 = line.trim_end_matches("kB").trim().parse().ok()?;
    kibibytes.checked_mul(1024)
}
