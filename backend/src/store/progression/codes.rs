//! `redeem_codes` and `redemptions`.

use paizhuo_shared::progression::{Cause, Change};
use paizhuo_shared::protocol::{ApiError, Code, List, UserId};

use super::Tariff;
use super::purse::Purse;
use crate::base::errors::{Answer, illegal, not_found, unauthenticated};
use crate::base::wall_clock;
use crate::store::{Deed, Page, Row, Store, Stored, number, signed, sql};

impl Store {
    /// False if another code reads the same.
    pub(crate) async fn add_code(&self, code: &Code, deed: &Deed) -> Stored<bool> {
        let insert = sql::query(
            "INSERT INTO redeem_codes (id, code, reward, uses, most_uses, expires_at, created_at) \
             VALUES ($1, $2, $3, 0, $4, $5, $6) ON CONFLICT DO NOTHING",
        )
        .bind(&code.id)
        .bind(&code.code)
        .bind(serde_json::to_string(&code.reward)?)
        .bind(i64::from(code.most_uses))
        .bind(signed(code.expires_at))
        .bind(signed(wall_clock::now()));
        self.audited(insert, deed).await
    }

    /// Makes a code expire now and by any clock, unless it has. `None` if there is no such code.
    pub(crate) async fn withdraw_code(&self, id: &str, deed: &Deed) -> Stored<Option<Code>> {
        let withdraw = sql::query(
            "UPDATE redeem_codes SET withdrawn = TRUE, expires_at = CASE WHEN expires_at > $2 THEN $2 ELSE expires_at END \
             WHERE id = $1 AND NOT withdrawn AND expires_at > $3",
).bind(id).bind(signed(wall_clock::now())).bind(signed(wall_clock::certain()));
        self.audited(withdraw, deed).await?;
        let found = sql::query("SELECT * FROM redeem_codes WHERE id = $1").bind(id);
        found.fetch_as(&self.readers, code).await
    }

    /// Newest first.
    pub(crate) async fn codes(&self, page: Page) -> Stored<List<Code>> {
        let all = sql::query("SELECT * FROM redeem_codes");
        self.list(all, "created_at DESC, id", page, code).await
    }

    pub(crate) async fn redeem(
        &self,
        user: &UserId,
        text: &str,
        tariff: &Tariff,
    ) -> Stored<Answer<Change>> {
        // A wrong guess never waits for the writer, nor makes a table wait.
        let found = sql::query("SELECT * FROM redeem_codes WHERE code = $1").bind(text);
        let Some(code) = found.fetch_as(&self.readers, code).await? else {
            return Ok(Err(not_found("code")));
        };
        let mut transaction = self.begin_for(user).await?;
        let Some(mut purse) = Purse::open(&mut transaction, user, tariff).await? else {
            return Ok(Err(unauthenticated()));
        };
        let first = sql::query("INSERT INTO redemptions (user_id, code_id, redeemed_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING")
            .bind(user.as_str())
            .bind(&code.id)
            .bind(signed(wall_clock::now()))
            .execute(&mut *purse.transaction)
            .await?;
        if first == 0 {
            return Ok(Err(illegal("code_redeemed", "you have redeemed this code")));
        }
        if code.expired {
            return Ok(Err(illegal("code_expired", "this code has expired")));
        }
        let taken = sql::query("UPDATE redeem_codes SET uses = uses + 1 WHERE id = $1 AND uses < most_uses AND NOT withdrawn")
            .bind(&code.id)
            .execute(&mut *purse.transaction)
            .await?;
        if taken == 0 {
            return Ok(Err(illegal("code_used_up", "this code has been used up")));
        }
        let change = purse.apply(Cause::Code(&code.reward)).await?;
        if change.is_ok() {
            transaction.commit().await?;
        }
        Ok(change.map_err(ApiError::from))
    }
}

fn code(row: &Row) -> Stored<Code> {
    let expires_at: u64 = number(row.try_get("expires_at")?)?;
    let withdrawn: bool = row.try_get("withdrawn")?;
    Ok(Code {
        id: row.try_get("id")?,
        code: row.try_get("code")?,
        reward: serde_json::from_str(row.try_get("reward")?)?,
        uses: number(row.try_get("uses")?)?,
        most_uses: number(row.try_get("most_uses")?)?,
        expires_at,
        expired: withdrawn || expires_at <= wall_clock::now(),
    })
}
