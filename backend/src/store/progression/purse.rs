//! `profiles` and `ledger`: one user's profile inside a transaction, and reading both.

use paizhuo_shared::progression::{Cause, Change, Company, Denial, Operation, Profile, Step};
use paizhuo_shared::protocol::{LedgerRow, List, UserId};

use super::Tariff;
use crate::store::{Page, Row, Store, Stored, Transaction, number, optional_json, signed, sql};

pub(super) struct Purse<'a> {
    pub(super) transaction: &'a mut Transaction,
    pub(super) user: &'a UserId,
    pub(super) profile: Profile,
    tariff: &'a Tariff,
}

impl<'a> Purse<'a> {
    /// `None` if the user has been deleted. The transaction must have locked the user.
    pub(super) async fn open(
        transaction: &'a mut Transaction,
        user: &'a UserId,
        tariff: &'a Tariff,
    ) -> Stored<Option<Self>> {
        let found: Option<Option<String>> = sql::query_scalar(
            "SELECT document FROM users LEFT JOIN profiles ON user_id = id WHERE id = $1",
        )
        .bind(user.as_str())
        .fetch_optional(&mut *transaction)
        .await?;
        let Some(document) = found else {
            return Ok(None);
        };
        Ok(Some(Self {
            transaction,
            user,
            profile: optional_json(document.as_deref())?.unwrap_or_default(),
            tariff,
        }))
    }

    /// Writes the next version and its ledger rows. A denial writes nothing.
    pub(super) async fn apply(&mut self, cause: Cause<'_>) -> Stored<Result<Change, Denial>> {
        let moment = self.tariff.calendar().moment();
        let terms = self.tariff.terms.as_deref();
        let Step { profile, change } = match self.profile.after(cause, terms, moment) {
            Ok(step) => step,
            Err(denial) => {
                if let Denial::Breach(breach) = denial {
                    tracing::error!(user = %self.user, %breach, "a profile write was refused");
                }
                return Ok(Err(denial));
            }
        };
        let mut rows = vec![("gold", change.gold)];
        rows.extend(change.shards.iter().map(|(key, by)| (key.as_str(), *by)));
        rows.retain(|(_, amount)| *amount != 0);
        write(self.transaction, self.user, &profile, &rows, name(cause)).await?;
        self.profile = profile;
        Ok(Ok(change))
    }
}

pub(super) async fn read(from: impl Into<sql::Via<'_>>, user: &UserId) -> Stored<Profile> {
    let query = sql::query_scalar("SELECT document FROM profiles WHERE user_id = $1");
    let document: Option<String> = query.bind(user.as_str()).fetch_optional(from).await?;
    Ok(optional_json(document.as_deref())?.unwrap_or_default())
}

/// Stores a profile's next version, with a row in the ledger for each currency and amount.
pub(super) async fn write(
    transaction: &mut Transaction,
    user: &UserId,
    profile: &Profile,
    rows: &[(&str, i64)],
    cause: &str,
) -> Stored<()> {
    sql::query(
        "INSERT INTO profiles (user_id, version, document) VALUES ($1, $2, $3) \
         ON CONFLICT (user_id) DO UPDATE SET version = $2, document = $3",
    )
    .bind(user.as_str())
    .bind(signed(profile.version))
    .bind(serde_json::to_string(profile)?)
    .execute(&mut *transaction)
    .await?;
    for (currency, amount) in rows {
        sql::query("INSERT INTO ledger (user_id, version, currency, amount, cause, written_at) VALUES ($1, $2, $3, $4, $5, $6)")
            .bind(user.as_str())
            .bind(signed(profile.version))
            .bind(*currency)
            .bind(*amount)
            .bind(cause)
            .bind(signed(profile.changed_at))
            .execute(&mut *transaction)
            .await?;
    }
    Ok(())
}

fn name(cause: Cause<'_>) -> &'static str {
    match cause {
        Cause::Operation(operation) => match operation {
            Operation::SignIn { .. } => "sign_in",
            Operation::ClaimTask { .. } => "task",
            Operation::ClaimMilestone { .. } => "milestone",
            Operation::Buy { .. } => "shop",
            Operation::ViewSponsor { .. } => "sponsor",
            Operation::Raise { .. } => "raise",
            Operation::Save { .. } => "save",
            Operation::OfflineRound { .. } => "offline_round",
        },
        Cause::Round(played) if played.company == Company::Offline => "offline_round",
        Cause::Round(_) => "round",
        Cause::Code(_) => "code",
        Cause::Grant(_) => "grant",
    }
}

impl Store {
    pub(crate) async fn profile(&self, user: &UserId) -> Stored<Profile> {
        read(&self.readers, user).await
    }

    /// Newest first.
    pub(crate) async fn ledger(&self, user: &UserId, page: Page) -> Stored<List<LedgerRow>> {
        let rows = sql::query("SELECT * FROM ledger WHERE user_id = $1").bind(user.as_str());
        let read = |row: &Row| {
            Ok(LedgerRow {
                version: number(row.try_get("version")?)?,
                currency: row.try_get("currency")?,
                amount: row.try_get("amount")?,
                cause: row.try_get("cause")?,
                at: number(row.try_get("written_at")?)?,
            })
        };
        let order = "version DESC, currency DESC";
        self.list(rows, order, page, read).await
    }
}
