//! Whether the SQLite file can be used.

use std::sync::atomic::Ordering;

use super::{Store, StoreError, Stored};

impl Store {
    /// It writes only after a commit has failed, to learn whether writing works again.
    pub(crate) async fn check(&self) -> Stored<()> {
        sqlx::query("SELECT 1 FROM users LIMIT 1")
            .fetch_optional(&self.readers)
            .await?;
        let failing = &self.journal.failing;
        if failing.load(Ordering::Relaxed) {
            // Checks must not queue up in front of play.
            let mut writer = self.writer.try_lock().map_err(|_| StoreError::Failing)?;
            sqlx::query("PRAGMA user_version = 0")
                .execute(&mut *writer)
                .await?;
            failing.store(false, Ordering::Relaxed);
        }
        Ok(())
    }
}
