//! Being one of the nodes: its row in the database, staying in earshot, and handing over at its end.

use std::time::Duration;

use tokio::task::AbortHandle;
use tokio::time::{Instant, sleep, timeout};

use super::bus::{Event, Stage};
use super::{Cluster, RELEASE};
use crate::store::{Node, Stored};

/// How long each part of a handover may take. After that, the lease's end does the same.
const HANDOVER_WAIT: Duration = Duration::from_secs(3);
/// After PostgreSQL has been away, every node is back within this time of the first.
const STRANDED: Duration = Duration::from_secs(4);

impl Cluster {
    /// Keeps this node's leases. True if they had run out.
    pub(crate) async fn renew(&self, online: u32, load: usize) -> Stored<bool> {
        let own = Node {
            id: self.store.node().clone(),
            url: self.url.clone(),
            release: RELEASE.to_owned(),
            online,
            load: load.try_into().unwrap_or(u32::MAX),
        };
        self.store.renew_node(&own, self.lease).await
    }

    /// Reads which nodes are alive. True if one has gone.
    pub(crate) async fn call_the_roll(&self) -> Stored<bool> {
        let live = self.store.live_nodes().await?;
        let (mut nodes, mut any_gone) = (self.nodes.lock(), false);
        for gone in (nodes.iter()).filter(|known| live.iter().all(|node| node.id != known.id)) {
            // It may still be talking, but its tables are no longer its own.
            self.bus.break_wires(&gone.id);
            any_gone = true;
        }
        *nodes = live;
        Ok(any_gone)
    }

    /// It never ends.
    pub(crate) async fn keep_in_touch(&self, react: impl Fn(Event)) {
        let mut stranded_since = None;
        loop {
            let (nodes, adrift) = (self.node_ids(), self.store.has_lapsed());
            self.bus.set_adrift(adrift);
            if self.bus.beat(&nodes, self.lease / 2) {
                react(Event::Missed);
            }
            sleep(self.beat()).await;
            let heard = |node| self.bus.heard_within(node, self.beat() * 3);
            let stages: Vec<_> = nodes.iter().map(heard).collect();
            if stages.contains(&None) {
                *self.split_at.lock() = Some(Instant::now());
            }
            if !(adrift && stages.contains(&Some(Stage::Serving))) {
                stranded_since = None;
            } else if stranded_since.get_or_insert_with(Instant::now).elapsed() > STRANDED {
                react(Event::Stranded);
            }
        }
    }

    /// It can be called only once.
    pub(crate) async fn listen(&self, react: impl Fn(Event)) {
        let Some(letters) = self.letters.lock().take() else {
            return;
        };
        self.bus.listen(letters, react).await;
    }

    /// Answers all that other nodes have asked, and then frees this node's tables for them to take.
    pub(crate) async fn hand_over(&self, heartbeat: &AbortHandle) {
        self.bus.enter_stage(Stage::HandingOver);
        self.handing_over.send_replace(true);
        let _ = timeout(HANDOVER_WAIT, self.handing_over.closed()).await;
        let _ = timeout(HANDOVER_WAIT, self.store.stop_journal()).await;
        heartbeat.abort();
        match timeout(HANDOVER_WAIT, self.store.remove_node()).await {
            Ok(Ok(())) => tracing::info!("handed its tables over"),
            _ => tracing::warn!(
                "its tables were not handed over; the others take them when its lease ends"
            ),
        }
        let _ = timeout(HANDOVER_WAIT, self.bus.flush()).await;
    }
}
