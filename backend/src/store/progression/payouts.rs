//! What a round pays, with `points` and `counted_deals`.

use paizhuo_shared::engine::Digest;
use paizhuo_shared::progression::{Cause, Change, Company, Denial, Played};
use paizhuo_shared::table::RoundEnd;

use super::Board;
use super::Tariff;
use super::purse::Purse;
use crate::store::{StoreError, Stored, Transaction, sql};

/// For the transaction of a round's last action. Nothing about one profile can keep a round from ending.
pub(in crate::store) async fn pay(
    transaction: &mut Transaction,
    RoundEnd { round, earners, .. }: &RoundEnd,
    tariff: Option<&Tariff>,
) -> Stored<()> {
    // Void or unpaid, its record is about to be public, and must not pass for an offline one.
    count_deal(transaction, round.opening.secret.commitment()).await?;
    let (rule, Some(tariff)) = (&round.opening.rule.id, tariff) else {
        return Ok(());
    };
    for (user, played) in earners {
        match Purse::open(transaction, user, tariff).await {
            Ok(Some(mut purse)) => _ = purse.pay(rule, played).await?,
            Ok(None) => {}
            Err(StoreError::Corrupt(cause)) => tracing::error!(%user, cause, "a round went unpaid"),
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// False if it has been counted before.
pub(super) async fn count_deal(transaction: &mut Transaction, commitment: Digest) -> Stored<bool> {
    let added =
        sql::query("INSERT INTO counted_deals (commitment) VALUES ($1) ON CONFLICT DO NOTHING")
            .bind(commitment.to_string())
            .execute(transaction)
            .await?;
    Ok(added > 0)
}

impl Purse<'_> {
    pub(super) async fn pay(
        &mut self,
        rule: &str,
        played: &Played,
    ) -> Stored<Result<Change, Denial>> {
        let paid = self.apply(Cause::Round(played)).await?;
        let points = paid.as_ref().map_or(0, |change| change.points);
        let board = match played.company {
            Company::People => Board::People,
            Company::Bots | Company::Offline => Board::Bots,
        };
        if points > 0 {
            sql::query(
                "INSERT INTO points (rule_id, board, user_id, points, rounds) VALUES ($1, $2, $3, $4, 1) \
                 ON CONFLICT (user_id, rule_id, board) DO UPDATE SET points = points.points + $4, rounds = points.rounds + 1",
            )
            .bind(rule)
            .bind(board.name())
            .bind(self.user.as_str())
            .bind(i64::from(points))
            .execute(&mut *self.transaction)
            .await?;
        }
        Ok(paid)
    }
}
