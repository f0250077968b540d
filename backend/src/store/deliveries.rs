//! Where a site's results are posted, and how the posting of each stands.

use paizhuo_shared::protocol::{Delivery, List};

use super::{Deed, Page, Row, Store, Stored, number, signed, sql};
use crate::base::wall_clock;

#[derive(Clone)]
pub(crate) struct Hook {
    pub(crate) site: String,
    pub(crate) url: String,
    pub(crate) secret: String,
}

/// A result that this server has taken on to post.
pub(crate) struct Parcel {
    pub(crate) id: String,
    pub(crate) ended: u64,
    pub(crate) result: String,
    /// With this one.
    pub(crate) tries: u32,
}

const LISTED: &str = "SELECT id, site, round_id, rule_id, ended_at, tries, due_at, delivered_at, problem FROM site_results WHERE ";

impl Store {
    /// Gives the signing secret, which is `secret` unless the site had one. `None` unless the site is active.
    pub(crate) async fn set_hook(
        &self,
        site: &str,
        url: &str,
        secret: &str,
        deed: &Deed,
    ) -> Stored<Option<String>> {
        let mut transaction = self.writers.begin().await?;
        let update = sql::query_scalar(
            "UPDATE sites SET hook_url = $2, hook_secret = COALESCE(hook_secret, $3) \
             WHERE name = $1 AND secret IS NOT NULL RETURNING hook_secret",
        );
        let secret = update
            .bind(site)
            .bind(url)
            .bind(secret)
            .fetch_optional(&mut transaction)
            .await?;
        if secret.is_some() {
            deed.record(&mut transaction).await?;
            transaction.commit().await?;
        }
        Ok(secret)
    }

    /// What is due stays so, for the next hook. False if the site has none.
    pub(crate) async fn remove_hook(&self, site: &str, deed: &Deed) -> Stored<bool> {
        let update = "UPDATE sites SET hook_url = NULL, hook_secret = NULL WHERE name = $1 AND hook_url IS NOT NULL";
        self.audited(sql::query(update).bind(site), deed).await
    }

    pub(crate) async fn hooks(&self) -> Stored<Vec<Hook>> {
        let query = sql::query_as(
            "SELECT name, hook_url, hook_secret FROM sites WHERE hook_url IS NOT NULL",
        );
        let rows = query.fetch_all(&self.readers).await?.into_iter();
        Ok(rows
            .map(|(site, url, secret)| Hook { site, url, secret })
            .collect())
    }

    /// Takes up to `most` that are due, and keeps every other node from them `until` then.
    /// Any that is due after `horizon` was put off under a wrong clock.
    pub(crate) async fn take_parcels(
        &self,
        site: &str,
        most: usize,
        until: u64,
        horizon: u64,
    ) -> Stored<Vec<Parcel>> {
        let due = sql::query_as(
            "SELECT id, due_at FROM site_results WHERE site = $1 AND due_at IS NOT NULL AND (due_at <= $2 OR due_at > $3) ORDER BY due_at LIMIT $4",
        );
        let due = due
            .bind(site)
            .bind(signed(wall_clock::now()))
            .bind(signed(horizon));
        let due: Vec<(String, i64)> = due.bind(most as i64).fetch_all(&self.readers).await?;
        let mut parcels = Vec::new();
        for (id, due_at) in due {
            let mut transaction = self.writers.begin().await?;
            let take = sql::query_as(
                "UPDATE site_results SET due_at = $3, tries = tries + 1 WHERE id = $1 AND due_at = $2 RETURNING ended_at, result, tries",
            );
            let take = take.bind(&id).bind(due_at).bind(signed(until));
            let taken: Option<(i64, String, i64)> = take.fetch_optional(&mut transaction).await?;
            transaction.commit().await?;
            if let Some((ended, result, tries)) = taken {
                let (ended, tries) = (number(ended)?, number(tries)?);
                parcels.push(Parcel {
                    id,
                    ended,
                    result,
                    tries,
                });
            }
        }
        Ok(parcels)
    }

    /// Notes what came of a try, unless the result has been taken again or resent since.
    /// A failure has its cause, and the time of any next try.
    pub(crate) async fn note_try(
        &self,
        id: &str,
        tries: u32,
        failure: Option<(String, Option<u64>)>,
    ) -> Stored<()> {
        let delivered = failure.is_none().then(|| signed(wall_clock::now()));
        let (problem, due) = failure.unzip();
        sql::query("UPDATE site_results SET delivered_at = $3, problem = $4, due_at = $5 WHERE id = $1 AND tries = $2")
            .bind(id)
            .bind(i64::from(tries))
            .bind(delivered)
            .bind(problem)
            .bind(due.flatten().map(signed))
            .execute(&self.writers)
            .await?;
        Ok(())
    }

    /// False unless its site has a hook.
    pub(crate) async fn resend(&self, id: &str, deed: &Deed) -> Stored<bool> {
        let update = sql::query(
            "UPDATE site_results SET due_at = $2, tries = 0, delivered_at = NULL, problem = NULL \
             WHERE id = $1 AND site IN (SELECT name FROM sites WHERE hook_url IS NOT NULL)",
        );
        self.audited(update.bind(id).bind(signed(wall_clock::now())), deed)
            .await
    }

    pub(crate) async fn delivery(&self, id: &str) -> Stored<Option<Delivery>> {
        let query = sql::query(LISTED).push("id = ").push_bind(id);
        query.fetch_as(&self.readers, delivery).await
    }

    /// Newest first.
    pub(crate) async fn deliveries(
        &self,
        site: Option<&str>,
        only_undelivered: bool,
        page: Page,
    ) -> Stored<List<Delivery>> {
        let mut query = sql::query(LISTED).push(if only_undelivered {
            "delivered_at IS NULL"
        } else {
            "TRUE"
        });
        if let Some(site) = site {
            query = query.push(" AND site = ").push_bind(site);
        }
        self.list(query, "ended_at DESC, id DESC", page, delivery)
            .await
    }
}

fn delivery(row: &Row) -> Stored<Delivery> {
    let time = |column| {
        row.try_get::<Option<i64>, _>(column)?
            .map(number)
            .transpose()
    };
    Ok(Delivery {
        id: row.try_get("id")?,
        site: row.try_get("site")?,
        round_id: row.try_get::<&str, _>("round_id")?.into(),
        rule_id: row.try_get::<&str, _>("rule_id")?.into(),
        ended: number(row.try_get("ended_at")?)?,
        tries: number(row.try_get("tries")?)?,
        due: time("due_at")?,
        delivered: time("delivered_at")?,
        problem: row.try_get("problem")?,
    })
}
