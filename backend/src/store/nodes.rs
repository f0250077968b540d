//! `nodes` and `gate_keys`, which the nodes of a cluster share. Times here are PostgreSQL's own, so
//! the nodes' clocks need not agree.

use std::sync::Arc;
use std::time::Duration;

use paizhuo_shared::engine::Digest;
use paizhuo_shared::protocol::TableId;
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use super::sql::{Row, query, query_scalar};
use super::{Store, StoreError, Stored, number};

/// New at each start of a server.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct NodeId(Arc<str>);

impl NodeId {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<String> for NodeId {
    fn from(id: String) -> Self {
        Self(id.into())
    }
}

/// What a node says of itself with each heartbeat.
#[derive(Clone)]
pub(crate) struct Node {
    pub(crate) id: NodeId,
    /// Where clients reach it, with no slash at the end.
    pub(crate) url: String,
    pub(crate) release: String,
    /// Users with a socket there.
    pub(crate) online: u32,
    /// Its sockets and tables.
    pub(crate) load: u32,
}

impl Store {
    pub(crate) fn node(&self) -> &NodeId {
        &self.node
    }

    /// Names the installation, so that several can share one NATS.
    pub(crate) async fn cluster_id(&self) -> Stored<String> {
        let id = query_scalar("SELECT id FROM cluster");
        Ok(id.fetch_one(&self.readers).await?)
    }

    /// Overwrites this node's row, which keeps it and its leases for `life`. True if they may have
    /// expired since the last time.
    pub(crate) async fn renew_node(&self, own: &Node, life: Duration) -> Stored<bool> {
        let began = Instant::now();
        let was_live: bool = query_scalar(
            "WITH old AS (SELECT 1 FROM nodes WHERE id = $1 AND expires_at > clock_timestamp()) \
             INSERT INTO nodes (id, url, release, online, load, expires_at) \
             VALUES ($1, $2, $3, $4, $5, now() + make_interval(secs => $6)) ON CONFLICT (id) \
             DO UPDATE SET online = $4, load = $5, expires_at = excluded.expires_at \
             RETURNING EXISTS (SELECT 1 FROM old)",
        )
        .bind(own.id.as_str())
        .bind(&own.url)
        .bind(&own.release)
        .bind(i64::from(own.online))
        .bind(i64::from(own.load))
        .bind(life.as_secs_f64())
        .fetch_one(&self.heartbeat)
        .await?;
        let mut tenure = self.tenure.lock();
        let lapsed = tenure.until.is_some() && (tenure.has_lapsed() || !was_live);
        tenure.term += u64::from(lapsed);
        tenure.until = Some(began + life);
        Ok(lapsed)
    }

    pub(crate) async fn live_nodes(&self) -> Stored<Vec<Node>> {
        let rows = query("SELECT * FROM nodes WHERE expires_at > now() ORDER BY id");
        let node = |row: &Row| {
            Ok(Node {
                id: row.try_get::<String, _>("id")?.into(),
                url: row.try_get("url")?,
                release: row.try_get("release")?,
                online: number(row.try_get("online")?)?,
                load: number(row.try_get("load")?)?,
            })
        };
        rows.fetch_all(&self.heartbeat)
            .await?
            .iter()
            .map(node)
            .collect()
    }

    /// Frees all of this node's leases at once.
    pub(crate) async fn remove_node(&self) -> Stored<()> {
        self.tenure.lock().until = Some(Instant::now());
        let remove = query("DELETE FROM nodes WHERE id = $1").bind(self.node.as_str());
        remove.execute(&self.heartbeat).await?;
        Ok(())
    }

    /// Ends every node's leases, for a server that is alone.
    pub(super) async fn remove_all_nodes(&self) -> Stored<()> {
        query("DELETE FROM nodes").execute(&self.writers).await?;
        Ok(())
    }

    /// The tables in use that no live node runs.
    pub(crate) async fn orphaned_tables(&self) -> Stored<Vec<TableId>> {
        let orphans = query(
            "SELECT id FROM tables t WHERE awake AND NOT EXISTS (SELECT 1 FROM leases JOIN nodes n ON n.id = node \
             WHERE name = t.id AND expires_at > now()) ORDER BY random()",
        );
        orphans.fetch_ids(&self.readers).await
    }

    /// A number that rises with each new revision of a rule, and each thing that an admin does.
    pub(crate) async fn changes(&self) -> Stored<i64> {
        let count = "SELECT (SELECT COUNT(*) FROM game_rules) + (SELECT COUNT(*) FROM audit_log)";
        Ok(query_scalar(count).fetch_one(&self.readers).await?)
    }

    /// Removes what has expired.
    pub(crate) async fn sweep_cluster(&self) -> Stored<()> {
        for sql in [
            "DELETE FROM gate_keys WHERE expires_at < now()",
            "DELETE FROM nodes WHERE expires_at < now() - INTERVAL '1 hour'",
            // No lease is this long. After the clock was set back, a dead node would keep its tables.
            "DELETE FROM nodes WHERE expires_at > now() + INTERVAL '11 minutes'",
            "DELETE FROM leases WHERE NOT EXISTS (SELECT 1 FROM nodes WHERE id = node)",
        ] {
            query(sql).execute(&self.writers).await?;
        }
        Ok(())
    }

    pub(crate) async fn add_gate_key(
        &self,
        key: Digest,
        token: Digest,
        life: Duration,
    ) -> Stored<()> {
        query("INSERT INTO gate_keys (hash, token, expires_at) VALUES ($1, $2, now() + make_interval(secs => $3))")
            .bind(key.to_string())
            .bind(token.to_string())
            .bind(life.as_secs_f64())
            .execute(&self.writers)
            .await?;
        Ok(())
    }

    /// The hash of the token that asked for the key. Only one caller gets it.
    pub(crate) async fn take_gate_key(&self, key: Digest) -> Stored<Option<Digest>> {
        let token: Option<String> = query_scalar(
            "DELETE FROM gate_keys WHERE hash = $1 AND expires_at > now() RETURNING token",
        )
        .bind(key.to_string())
        .fetch_optional(&self.writers)
        .await?;
        let corrupt = |_| StoreError::Corrupt("gate_keys.token".to_owned());
        token
            .map(|token| token.parse().map_err(corrupt))
            .transpose()
    }
}
