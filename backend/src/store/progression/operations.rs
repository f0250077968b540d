//! `profile_operations` and `saved_values`: what users ask and admins grant, each applied once.

use paizhuo_shared::Json;
use paizhuo_shared::engine::brief;
use paizhuo_shared::progression::{Cause, Change, Operation, Played, Reward};
use paizhuo_shared::protocol::{ApiError, SavedValue, Settled, UserId};

use super::Tariff;
use super::payouts::count_deal;
use super::purse::Purse;
use crate::base::errors::{Answer, illegal, not_found, unauthenticated};
use crate::base::wall_clock;
use crate::store::{Deed, Row, Store, Stored, number, optional_json, signed, sql};

/// What one user may have saved.
const MOST_VALUES: i64 = 128;
const MOST_SAVED_BYTES: i64 = 256 << 10;

/// An operation, once all that needs no profile has been checked.
pub(crate) enum Work {
    Operation(Operation),
    /// A verified record.
    Round {
        rule: String,
        played: Played,
    },
    Refused(ApiError),
}

impl Store {
    /// Settles operations in order, in one transaction. Each comes with its id.
    pub(crate) async fn settle(
        &self,
        user: &UserId,
        operations: Vec<(String, Work)>,
        tariff: &Tariff,
    ) -> Stored<Answer<Vec<Settled>>> {
        let mut transaction = self.begin_for(user).await?;
        let Some(mut purse) = Purse::open(&mut transaction, user, tariff).await? else {
            return Ok(Err(unauthenticated()));
        };
        let mut results = Vec::new();
        for (id, work) in operations {
            let error = match purse.recall(&id).await? {
                Some(error) => error,
                None => {
                    let error = purse.perform(work).await?.err();
                    purse.remember(&id, error.as_ref()).await?;
                    error
                }
            };
            results.push(Settled { id, error });
        }
        transaction.commit().await?;
        Ok(Ok(results))
    }

    /// Commits a gift together with its audit entry. A known `id` gives nothing.
    pub(crate) async fn grant(
        &self,
        user: &UserId,
        id: &str,
        reward: &Reward,
        tariff: &Tariff,
        deed: &Deed,
    ) -> Stored<Answer<Change>> {
        let mut transaction = self.begin_for(user).await?;
        let Some(mut purse) = Purse::open(&mut transaction, user, tariff).await? else {
            return Ok(Err(not_found("user")));
        };
        // No id of the user's own can have a control character.
        let id = format!("grant\n{id}");
        if purse.recall(&id).await?.is_some() {
            return Ok(Ok(Change::default()));
        }
        let change = purse.apply(Cause::Grant(reward)).await?;
        if change.is_ok() {
            purse.remember(&id, None).await?;
            deed.record(&mut transaction).await?;
            transaction.commit().await?;
        }
        Ok(change.map_err(ApiError::from))
    }

    /// The id and nickname of whoever has this username or id.
    pub(crate) async fn recipient(&self, name: &str) -> Stored<Option<(UserId, String)>> {
        let found: Option<(String, String)> = sql::query_as(
            "SELECT id, nickname FROM users WHERE username = $1 OR id = $1 ORDER BY (id = $1) DESC",
        )
        .bind(name)
        .fetch_optional(&self.readers)
        .await?;
        Ok(found.map(|(id, nickname)| (id.into(), nickname)))
    }

    pub(crate) async fn saved_since(&self, user: &UserId, version: u64) -> Stored<Vec<SavedValue>> {
        let rows = sql::query("SELECT * FROM saved_values WHERE user_id = $1 AND version > $2")
            .bind(user.as_str())
            .bind(signed(version))
            .fetch_all(&self.readers)
            .await?;
        let read = |row: &Row| {
            Ok(SavedValue {
                key: row.try_get("key")?,
                value: Json::from_text(row.try_get("value")?)?,
                at: number(row.try_get("saved_at")?)?,
            })
        };
        rows.iter().map(read).collect()
    }

    pub(crate) async fn forget_operations_before(&self, time: u64) -> Stored<()> {
        sql::query("DELETE FROM profile_operations WHERE settled_at < $1")
            .bind(signed(time))
            .execute(&self.writers)
            .await?;
        Ok(())
    }
}

impl Purse<'_> {
    /// For an id that has been settled, its refusal if it had one.
    async fn recall(&mut self, id: &str) -> Stored<Option<Option<ApiError>>> {
        let known: Option<Option<String>> = sql::query_scalar(
            "SELECT error FROM profile_operations WHERE user_id = $1 AND id = $2",
        )
        .bind(self.user.as_str())
        .bind(id)
        .fetch_optional(&mut *self.transaction)
        .await?;
        let read = |stored: Option<String>| {
            let error: Option<ApiError> = optional_json(stored.as_deref())?;
            Ok(error.map(|error| ApiError {
                message: brief(&error.message),
                ..error
            }))
        };
        known.map(read).transpose()
    }

    async fn remember(&mut self, id: &str, error: Option<&ApiError>) -> Stored<()> {
        sql::query("INSERT INTO profile_operations (user_id, id, error, settled_at) VALUES ($1, $2, $3, $4)")
            .bind(self.user.as_str())
            .bind(id)
            .bind(error.map(serde_json::to_string).transpose()?)
            .bind(signed(wall_clock::now()))
            .execute(&mut *self.transaction)
            .await?;
        Ok(())
    }

    async fn perform(&mut self, work: Work) -> Stored<Answer<()>> {
        let applied = match work {
            Work::Refused(error) => return Ok(Err(error)),
            Work::Round { rule, played } => {
                if !count_deal(self.transaction, played.commitment).await? {
                    let message = "a round with this commitment has been counted";
                    return Ok(Err(illegal("already_counted", message)));
                }
                self.pay(&rule, &played).await?
            }
            Work::Operation(operation) => {
                if let Operation::Save { key, value, at } = &operation {
                    return self.save(&operation, key, value, *at).await;
                }
                self.apply(Cause::Operation(&operation)).await?
            }
        };
        Ok(applied.map(drop).map_err(ApiError::from))
    }

    async fn save(
        &mut self,
        operation: &Operation,
        key: &str,
        value: &Json,
        at: u64,
    ) -> Stored<Answer<()>> {
        let now = signed(wall_clock::now());
        let (at, bytes) = (signed(at).min(now), value.as_str().len() as i64);
        let mut others: Vec<(String, i64, i64)> =
            sql::query_as("SELECT key, bytes, saved_at FROM saved_values WHERE user_id = $1")
                .bind(self.user.as_str())
                .fetch_all(&mut *self.transaction)
                .await?;
        // A stored time is in the future only after the host's clock was set back.
        if (others.iter()).any(|(other, _, since)| other == key && (at + 1..=now).contains(since)) {
            return Ok(Ok(()));
        }
        others.retain(|(other, ..)| other != key);
        let held: i64 = others.iter().map(|(_, bytes, _)| bytes).sum();
        if others.len() as i64 >= MOST_VALUES || held + bytes > MOST_SAVED_BYTES {
            let message =
                format!("a user may save {MOST_VALUES} values of {MOST_SAVED_BYTES} bytes in all");
            return Ok(Err(illegal("too_much_saved", message)));
        }
        if let Err(denial) = self.apply(Cause::Operation(operation)).await? {
            return Ok(Err(denial.into()));
        }
        sql::query(
            "INSERT INTO saved_values (user_id, key, value, bytes, saved_at, version) VALUES ($1, $2, $3, $4, $5, $6) \
             ON CONFLICT (user_id, key) DO UPDATE SET value = $3, bytes = $4, saved_at = $5, version = $6",
        )
        .bind(self.user.as_str())
        .bind(key)
        .bind(value.as_str())
        .bind(bytes)
        .bind(at)
        .bind(signed(self.profile.version))
        .execute(&mut *self.transaction)
        .await?;
        Ok(Ok(()))
    }
}
