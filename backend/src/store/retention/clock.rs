//! `clock`: the one row with the server's own count of time.

use crate::base::wall_clock::Reckoning;
use crate::store::{Row, Store, Stored, number, signed, sql};

impl Store {
    /// `None` until a server has stored one.
    pub(crate) async fn reckoning(&self) -> Stored<Option<Reckoning>> {
        let read = |row: Row| {
            Ok(Reckoning {
                uptime: number(row.try_get("uptime")?)?,
                origin: row.try_get("origin")?,
                lead: row.try_get("lead_by")?,
                lead_since: number(row.try_get("lead_since")?)?,
            })
        };
        let row = sql::query("SELECT * FROM clock").fetch_optional(&self.readers);
        row.await?.map(read).transpose()
    }

    pub(crate) async fn save_reckoning(&self, reckoning: Reckoning) -> Stored<()> {
        sql::query(
            "INSERT INTO clock (id, uptime, origin, lead_by, lead_since) VALUES (1, $1, $2, $3, $4) \
             ON CONFLICT (id) DO UPDATE SET uptime = $1, origin = $2, lead_by = $3, lead_since = $4",
        )
        .bind(signed(reckoning.uptime))
        .bind(reckoning.origin)
        .bind(reckoning.lead)
        .bind(signed(reckoning.lead_since))
        .execute(&self.writers)
        .await?;
        Ok(())
    }

    /// When a user or a table was last dated, if any has been.
    pub(crate) async fn latest_date(&self) -> Stored<Option<u64>> {
        let latest: Option<i64> = sql::query_scalar(
            "SELECT MAX(latest) FROM (SELECT MAX(seen_at) AS latest FROM users \
             UNION ALL SELECT MAX(changed_at) FROM tables) AS dates",
        )
        .fetch_one(&self.readers)
        .await?;
        latest.map(number).transpose()
    }
}
