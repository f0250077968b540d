//! `pinned_rules`: each rule that rounds are played by, stored once under its hash.

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Digest, RuleRevision};

use crate::store::{Store, Stored, Transaction, sql};

/// It serialises the whole rule, so whoever has it keeps it.
pub(crate) fn rule_hash(rule: &RuleRevision) -> Digest {
    hash_of(Json::of(rule).as_str())
}

pub(super) fn hash_of(text: &str) -> Digest {
    Digest::of(&[text.as_bytes()])
}

/// Whether a sound copy is stored. No pruning takes it before the transaction ends.
pub(super) async fn holds(transaction: &mut Transaction, hash: Digest) -> Stored<bool> {
    let mut read = sql::query_scalar::<String>("SELECT rule FROM pinned_rules WHERE hash = $1");
    if let Transaction::Postgres(..) = transaction {
        read = read.push(" FOR KEY SHARE");
    }
    match read
        .bind(hash.to_string())
        .fetch_optional(transaction)
        .await
    {
        Err(sqlx::Error::ColumnDecode { .. }) => Ok(false),
        stored => Ok(stored?.is_some_and(|text| hash_of(&text) == hash)),
    }
}

/// It takes the place of a damaged copy, and so mends every round that has the same rule.
pub(super) async fn add(transaction: &mut Transaction, text: &str) -> Stored<Digest> {
    let hash = hash_of(text);
    sql::query("INSERT INTO pinned_rules (hash, rule) VALUES ($1, $2) ON CONFLICT (hash) DO UPDATE SET rule = $2")
        .bind(hash.to_string())
        .bind(text)
        .execute(transaction)
        .await?;
    Ok(hash)
}

impl Store {
    /// Stores a rule again if a backup could not read it.
    pub(crate) async fn mend_rule(&self, rule: &RuleRevision) -> Stored<()> {
        let lost = sql::query("SELECT 1 FROM pinned_rules WHERE hash = $1 AND rule = ''");
        let lost = lost.bind(rule_hash(rule).to_string());
        if lost.exists(&self.readers).await? {
            let mut transaction = self.writers.begin().await?;
            add(&mut transaction, Json::of(rule).as_str()).await?;
            transaction.commit().await?;
        }
        Ok(())
    }
}
