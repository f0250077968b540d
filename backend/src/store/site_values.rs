//! `site_values`: the few things of which an installation has one.

use super::{Deed, Store, Stored, sql};

impl Store {
    pub(crate) async fn site_value(&self, name: &str) -> Stored<Option<String>> {
        let query = sql::query_scalar("SELECT value FROM site_values WHERE name = $1");
        Ok(query.bind(name).fetch_optional(&self.readers).await?)
    }

    pub(crate) async fn set_site_value(&self, name: &str, value: &str, deed: &Deed) -> Stored<()> {
        let set = sql::query(
            "INSERT INTO site_values (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2",
        );
        self.audited(set.bind(name).bind(value), deed)
            .await
            .map(drop)
    }

    /// Stores `value` unless there is one, and gives the one that stands.
    pub(crate) async fn settle_site_value(&self, name: &str, value: &str) -> Stored<String> {
        let query = sql::query_scalar(
            "INSERT INTO site_values (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET name = $1 RETURNING value",
        );
        Ok(query
            .bind(name)
            .bind(value)
            .fetch_one(&self.writers)
            .await?)
    }
}
