//! `sites`, and which user each of a site's own users is here.

use std::collections::HashSet;

use paizhuo_shared::engine::Digest;
use paizhuo_shared::protocol::{List, Site, UserId};
use url::Url;

use super::users::insert_token;
use super::{Deed, Page, Store, Stored, Transaction, number, signed, sql};
use crate::base::{random, wall_clock};

/// A site's user gets a token on each visit, and keeps only this many.
const TOKENS_KEPT: i64 = 32;

/// What a site has said of a user, and the secret under which it did.
pub(crate) struct Voucher {
    pub(crate) site: String,
    pub(crate) secret: String,
    pub(crate) subject: String,
    pub(crate) name: Option<String>,
}

impl Store {
    /// By name.
    pub(crate) async fn sites(&self, page: Page) -> Stored<List<Site>> {
        let rows = sql::query(
            "SELECT name, hook_url, secret IS NULL AS revoked, issued_at, (SELECT COUNT(*) FROM site_users WHERE site = name) AS users \
             FROM sites ORDER BY name",
        )
        .fetch_all(&self.readers)
        .await?;
        let sites = rows.iter().map(|row| {
            // The rest of it may hold a key of the site's.
            let hook = row
                .try_get::<Option<&str>, _>("hook_url")?
                .and_then(|it| Url::parse(it).ok());
            Ok(Site {
                hook: hook.map(|url| url.origin().ascii_serialization()),
                name: row.try_get("name")?,
                revoked: row.try_get("revoked")?,
                issued: number(row.try_get("issued_at")?)?,
                users: number(row.try_get("users")?)?,
            })
        });
        Ok(page.of(sites.collect::<Stored<_>>()?))
    }

    pub(crate) async fn site_secret(&self, site: &str) -> Stored<Option<String>> {
        let query = "SELECT secret FROM sites WHERE name = $1 AND secret IS NOT NULL";
        let query = sql::query_scalar(query).bind(site);
        Ok(query.fetch_optional(&self.readers).await?)
    }

    /// False if the site has a secret already.
    pub(crate) async fn issue_site(&self, site: &str, secret: &str, deed: &Deed) -> Stored<bool> {
        let issue = sql::query(
            "INSERT INTO sites (name, secret, issued_at) VALUES ($1, $2, $3) \
             ON CONFLICT (name) DO UPDATE SET secret = $2, issued_at = $3 WHERE sites.secret IS NULL",
        )
        .bind(site)
        .bind(secret)
        .bind(signed(wall_clock::now()));
        self.audited(issue, deed).await
    }

    /// Its hook and its users' tokens and transfer codes go too. False if the site has no secret.
    pub(crate) async fn revoke_site(&self, site: &str, deed: &Deed) -> Stored<bool> {
        let mut transaction = self.writers.begin().await?;
        transaction.guard(&format!("site {site}")).await?;
        let revoked =
            sql::query("UPDATE sites SET secret = NULL, hook_url = NULL, hook_secret = NULL WHERE name = $1 AND secret IS NOT NULL")
                .bind(site)
                .execute(&mut transaction)
                .await?;
        if revoked == 0 {
            return Ok(false);
        }
        for sql in [
            "DELETE FROM tokens WHERE user_id IN (SELECT user_id FROM site_users WHERE site = $1)",
            "DELETE FROM transfer_codes WHERE user_id IN (SELECT user_id FROM site_users WHERE site = $1)",
        ] {
            let query = sql::query(sql).bind(site);
            query.execute(&mut transaction).await?;
        }
        deed.record(&mut transaction).await?;
        transaction.commit().await?;
        Ok(true)
    }

    /// Gives a token to the user whom a site vouches for, who is made as `nickname` if they are new.
    /// False if the site's secret is no longer the voucher's.
    pub(crate) async fn sign_in_site_user(
        &self,
        voucher: &Voucher,
        nickname: &str,
        token: Digest,
        expires: u64,
    ) -> Stored<bool> {
        let mut transaction = self.writers.begin().await?;
        let Some(id) = vouched_for(&mut transaction, voucher, nickname).await? else {
            return Ok(false);
        };
        sql::query(
            "DELETE FROM tokens WHERE user_id = $1 AND hash NOT IN \
             (SELECT hash FROM tokens WHERE user_id = $1 ORDER BY expires_at DESC LIMIT $2)",
        )
        .bind(id.as_str())
        .bind(TOKENS_KEPT - 1)
        .execute(&mut transaction)
        .await?;
        insert_token(&mut transaction, &id, token, expires).await?;
        transaction.commit().await?;
        Ok(true)
    }

    /// The same, without a token.
    pub(crate) async fn enrol_site_user(
        &self,
        voucher: &Voucher,
        nickname: &str,
    ) -> Stored<Option<UserId>> {
        let mut transaction = self.writers.begin().await?;
        let id = vouched_for(&mut transaction, voucher, nickname).await?;
        transaction.commit().await?;
        Ok(id)
    }

    pub(crate) async fn knows_site_user(&self, voucher: &Voucher) -> Stored<bool> {
        let query = sql::query("SELECT 1 FROM site_users WHERE site = $1 AND subject = $2");
        query
            .bind(&voucher.site)
            .bind(&voucher.subject)
            .exists(&self.readers)
            .await
    }

    pub(crate) async fn users_of_revoked_sites(&self) -> Stored<HashSet<UserId>> {
        let query = "SELECT user_id FROM sites JOIN site_users ON site = name WHERE secret IS NULL";
        let ids = sql::query(query).fetch_ids(&self.readers).await?;
        Ok(HashSet::from_iter(ids))
    }

    pub(crate) async fn is_site_user(&self, user: &UserId) -> Stored<bool> {
        Ok(self.site_of(user).await?.is_some())
    }

    /// The site that signs this user in, and its id for them.
    pub(crate) async fn site_of(&self, user: &UserId) -> Stored<Option<(String, String)>> {
        let query = sql::query_as("SELECT site, subject FROM site_users WHERE user_id = $1");
        Ok(query
            .bind(user.as_str())
            .fetch_optional(&self.readers)
            .await?)
    }
}

async fn vouched_for(
    transaction: &mut Transaction,
    voucher: &Voucher,
    nickname: &str,
) -> Stored<Option<UserId>> {
    transaction.guard(&format!("site {}", voucher.site)).await?;
    let known: Option<Option<String>> = sql::query_scalar(
        "SELECT user_id FROM sites LEFT JOIN site_users ON site = name AND subject = $3 WHERE name = $1 AND secret = $2",
    )
    .bind(&voucher.site)
    .bind(&voucher.secret)
    .bind(&voucher.subject)
    .fetch_optional(&mut *transaction)
    .await?;
    let Some(None) = known else {
        return Ok(known.flatten().map(UserId::from));
    };
    let id = UserId::from(random::id());
    sql::query("INSERT INTO users (id, nickname, created_at, seen_at) VALUES ($1, $2, $3, $3)")
        .bind(id.as_str())
        .bind(nickname)
        .bind(signed(wall_clock::now()))
        .execute(&mut *transaction)
        .await?;
    sql::query("INSERT INTO site_users (site, subject, user_id) VALUES ($1, $2, $3)")
        .bind(&voucher.site)
        .bind(&voucher.subject)
        .bind(id.as_str())
        .execute(transaction)
        .await?;
    Ok(Some(id))
}
