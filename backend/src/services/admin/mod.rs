//! What admins can do, by a route or by a command. Each change goes into the audit log.

mod draft;
mod figures;
mod rules;
mod trial;
mod users;

use std::time::Duration;

pub(crate) use self::draft::{exported, read_draft};
pub(crate) use self::figures::figures;
pub(crate) use self::rules::RuleDesk;
pub(crate) use self::trial::Trials;
pub(crate) use self::users::{check_unmuted, fresh_password, reset_password, sanction};
use crate::app::App;
use crate::base::wall_clock;

/// How soon a server notices what a command has changed.
const WATCH: Duration = Duration::from_secs(1);

/// What a running server keeps for its console.
pub(crate) struct Console {
    pub(crate) trials: Trials,
    started: u64,
}

impl Console {
    pub(crate) fn new() -> Self {
        Self {
            trials: Trials::new(),
            started: wall_clock::now(),
        }
    }
}

/// Commands change the database from another process, and each leaves an entry in the audit log.
/// When one appears, the server drops what it has cached.
pub(crate) async fn follow_commands(app: &App) {
    let mut seen = 0;
    loop {
        tokio::time::sleep(WATCH).await;
        // After a failure, the next look tries again.
        if let Ok(last) = app.store.last_command().await
            && last != seen
            && app.rulebook.reload(&app.store).await.is_ok()
            && crate::services::other_sites::shut_out_revoked(app)
                .await
                .is_ok()
        {
            app.accounts.forget(|_| true);
            seen = last;
        }
    }
}
