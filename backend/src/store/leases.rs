//! `leases`: which server may write each table. Only PostgreSQL has them, since a lock on its file
//! gives an SQLite database one server.
//!
//! A lease lasts as long as its node's row in `nodes`, so one heartbeat renews them all. Each claim
//! gets a higher epoch, and a commit goes through only if its epoch is still the lease's.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::time::Instant;

use super::sql::{Pool, Transaction, query, query_as, query_scalar};
use super::{NodeId, Store, StoreError, Stored};

#[derive(Clone)]
pub(crate) struct Lease {
    name: Arc<str>,
    epoch: i64,
    term: u64,
}

pub(crate) enum Claim {
    /// On SQLite there is no lease.
    Granted(Option<Lease>),
    HeldBy(NodeId),
}

/// What this node knows of its own row.
#[derive(Clone, Copy, Default)]
pub(super) struct Tenure {
    /// Rises whenever the row may have expired, and so any lease may have been taken.
    pub(super) term: u64,
    /// `None` for a server that is alone, and so has no row.
    pub(super) until: Option<Instant>,
}

impl Tenure {
    pub(super) fn has_lapsed(self) -> bool {
        self.until.is_some_and(|until| until <= Instant::now())
    }
}

impl Store {
    pub(crate) fn has_leases(&self) -> bool {
        matches!(self.writers, Pool::Postgres(_))
    }

    /// Takes a lease unless another live node has it. Claiming one's own again waits for any commit
    /// under the old epoch that is still on its way, and refuses all later ones.
    pub(crate) async fn claim(&self, name: &str) -> Stored<Claim> {
        if !self.has_leases() {
            return Ok(Claim::Granted(None));
        }
        let tenure = *self.tenure.lock();
        if tenure.has_lapsed() {
            return Err(StoreError::Lapsed);
        }
        loop {
            if let Some(holder) = self.holder(name).await?.filter(|node| *node != self.node) {
                return Ok(Claim::HeldBy(holder));
            }
            // Only a lease that is as it was just seen is taken, so of two rivals one wins.
            let epoch = query_scalar(
                "WITH seen AS (SELECT epoch FROM leases l WHERE name = $1 AND (node = $2 \
                   OR NOT EXISTS (SELECT 1 FROM nodes WHERE id = l.node AND expires_at > now()))) \
                 INSERT INTO leases (name, node) VALUES ($1, $2) ON CONFLICT (name) \
                 DO UPDATE SET node = $2, epoch = nextval('lease_epochs') \
                 WHERE leases.epoch = (SELECT epoch FROM seen) RETURNING epoch",
            )
            .bind(name)
            .bind(self.node.as_str())
            .fetch_optional(&self.writers)
            .await?;
            if let Some(epoch) = epoch {
                let (name, term) = (name.into(), tenure.term);
                return Ok(Claim::Granted(Some(Lease { name, epoch, term })));
            }
        }
    }

    /// The same, but one that this node has already is left as it is, and counts as held by it.
    pub(crate) async fn claim_if_free(&self, name: &str) -> Stored<Claim> {
        match self.holder(name).await? {
            Some(holder) => Ok(Claim::HeldBy(holder)),
            None => self.claim(name).await,
        }
    }

    /// Keeps a lease that nobody has had yet for `node`.
    pub(crate) async fn reserve(&self, name: &str, node: &NodeId) -> Stored<()> {
        query("INSERT INTO leases (name, node) VALUES ($1, $2) ON CONFLICT DO NOTHING")
            .bind(name)
            .bind(node.as_str())
            .execute(&self.writers)
            .await?;
        Ok(())
    }

    pub(crate) async fn release(&self, lease: &Lease) -> Stored<()> {
        query("DELETE FROM leases WHERE name = $1 AND epoch = $2")
            .bind(&*lease.name)
            .bind(lease.epoch)
            .execute(&self.writers)
            .await?;
        Ok(())
    }

    /// Whether this node has failed to renew its row in time.
    pub(crate) fn has_lapsed(&self) -> bool {
        self.tenure.lock().has_lapsed()
    }

    /// False once another node could have taken it. It asks nothing of the database.
    pub(crate) fn is_sure_of(&self, lease: &Lease) -> bool {
        let tenure = *self.tenure.lock();
        tenure.term == lease.term && !tenure.has_lapsed()
    }

    /// The live node that has each of these leases, if one does.
    pub(crate) async fn holders(&self, names: &[&str]) -> Stored<HashMap<String, NodeId>> {
        let rows: Vec<(String, String)> = query_as(
            "SELECT name, node FROM leases JOIN nodes ON id = node \
             WHERE name = ANY (string_to_array($1, ' ')) AND expires_at > now()",
        )
        .bind(names.join(" "))
        .fetch_all(&self.readers)
        .await?;
        let holder = |(name, node)| (name, NodeId::from(node));
        Ok(rows.into_iter().map(holder).collect())
    }

    async fn holder(&self, name: &str) -> Stored<Option<NodeId>> {
        Ok(self.holders(&[name]).await?.remove(name))
    }
}

/// Fails unless all of them are still held. Nobody can then take one before the transaction ends.
pub(super) async fn hold(transaction: &mut Transaction, leases: &[&Lease]) -> Stored<()> {
    if leases.is_empty() {
        return Ok(());
    }
    let epochs: Vec<_> = leases.iter().map(|lease| lease.epoch.to_string()).collect();
    let held = query("SELECT 1 FROM leases WHERE epoch = ANY (CAST(string_to_array($1, ' ') AS BIGINT[])) FOR SHARE")
        .bind(epochs.join(" "))
        .execute(transaction)
        .await?;
    (held == leases.len() as u64)
        .then_some(())
        .ok_or(StoreError::Deposed)
}
