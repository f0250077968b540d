//! `economy`: what the host has set.

use crate::store::{Deed, Store, Stored, sql};

#[derive(Clone, Copy)]
pub(crate) enum EconomyPart {
    Config,
    Picture,
}

impl EconomyPart {
    fn name(self) -> &'static str {
        match self {
            Self::Config => "config",
            Self::Picture => "picture",
        }
    }
}

impl Store {
    pub(crate) async fn economy(&self, part: EconomyPart) -> Stored<Option<String>> {
        let query = sql::query_scalar("SELECT value FROM economy WHERE part = $1");
        Ok(query
            .bind(part.name())
            .fetch_optional(&self.readers)
            .await?)
    }

    /// `None` removes the part.
    pub(crate) async fn set_economy(
        &self,
        part: EconomyPart,
        value: Option<&str>,
        deed: &Deed,
    ) -> Stored<()> {
        let change = match value {
            Some(value) => sql::query("INSERT INTO economy (part, value) VALUES ($1, $2) ON CONFLICT (part) DO UPDATE SET value = $2")
                .bind(part.name())
                .bind(value),
            None => sql::query("DELETE FROM economy WHERE part = $1").bind(part.name()),
        };
        let mut transaction = self.writers.begin().await?;
        change.execute(&mut transaction).await?;
        deed.record(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }
}
