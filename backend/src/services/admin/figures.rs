//! How much the server is used, and what it takes.

use paizhuo_shared::protocol::Figures;

use crate::app::App;
use crate::base::errors::Answer;
use crate::base::metrics::resident_memory;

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
