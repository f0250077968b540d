//! Moves the rule out of each round that an older release stored. It commits a few rounds at a time,
//! and each can be read before and after, so it may be killed at any moment.

use std::collections::BTreeMap;
use std::sync::Once;

use paizhuo_shared::Json;

use super::{EVERY_ROUND, in_lots, pinned};
use crate::store::{Pool, Stored, sql};

/// The index comes last, and so tells that there is nothing left to move.
pub(in crate::store) async fn share_rules(pool: &Pool) -> Stored<()> {
    let indexed = sql::query(match pool {
        Pool::Sqlite(_) => "SELECT 1 FROM sqlite_schema WHERE name = 'game_states_by_rule'",
        Pool::Postgres(_) => "SELECT 1 WHERE to_regclass('game_states_by_rule') IS NOT NULL",
    });
    if indexed.exists(pool).await? {
        return Ok(());
    }
    let said = Once::new();
    in_lots(pool, EVERY_ROUND, async |rounds| {
        said.call_once(|| tracing::info!("moving the rule out of each stored round"));
        convert(pool, rounds).await
    })
    .await?;
    let mut transaction = pool.begin().await?;
    transaction.guard("rules of rounds").await?;
    let index =
        sql::query("CREATE INDEX IF NOT EXISTS game_states_by_rule ON game_states (rule_hash)");
    index.execute(&mut transaction).await?;
    Ok(transaction.commit().await?)
}

/// Every value keeps its bytes, on which the round's hashes depend.
async fn convert(pool: &Pool, rounds: &[String]) -> Stored<()> {
    let mut transaction = pool.begin().await?;
    // Nodes that start together take turns.
    transaction.guard("rules of rounds").await?;
    let mut held = Vec::new();
    for round in rounds {
        let read = "SELECT opening FROM game_states WHERE id = $1 AND rule_hash IS NULL";
        let read = sql::query_scalar::<String>(read).bind(round);
        let Some(text) = read.fetch_optional(&mut transaction).await? else {
            continue;
        };
        let mut opening: BTreeMap<String, Json> = serde_json::from_str(&text)?;
        let Some(rule) = opening.remove("rule") else {
            continue;
        };
        let hash = pinned::hash_of(rule.as_str());
        if !held.contains(&hash) && !pinned::holds(&mut transaction, hash).await? {
            pinned::add(&mut transaction, rule.as_str()).await?;
        }
        held.push(hash);
        sql::query("UPDATE game_states SET opening = $2, rule_hash = $3 WHERE id = $1")
            .bind(round)
            .bind(serde_json::to_string(&opening)?)
            .bind(hash.to_string())
            .execute(&mut transaction)
            .await?;
    }
    Ok(transaction.commit().await?)
}
