//! Where a table runs. Each node that is asked about a table has one task for it, which runs the table
//! if it gets the lease, and otherwise relays to the node that has it. A server that is alone always runs it.

use std::collections::HashMap;
use std::sync::Arc;

use futures_util::future::join_all;
use paizhuo_shared::protocol::{ApiError, Table, TableId};
use tokio::time::{Instant, sleep};

use super::inbox::Inbox;
use super::{Tables, relay, task};
use crate::base::errors::{busy, not_found, table_closed};
use crate::services::cluster::{Purpose, SEARCH_PAUSE, TABLES_IN_A_LETTER};
use crate::store::{Claim, NodeId, StoreError};

/// Why a task no longer runs a table, or no longer relays to it.
pub(super) enum Parting {
    /// Nothing waits for the table here, and the task has been released.
    Idle,
    /// It may be somewhere else now. What is still to be done is back in the inbox.
    Moved,
    /// It cannot be reached just now.
    Unreachable(ApiError),
    /// Waiting would not help.
    Refused(ApiError),
}

pub(super) async fn attend(tables: Arc<Tables>, id: TableId, mut inbox: Inbox) {
    let mut lost_since = None;
    let refusal = loop {
        let parting = match Box::pin(tables.claim(&id)).await {
            Ok(Claim::Granted(lease)) => task::run(&tables, &id, lease, &mut inbox).await,
            Ok(Claim::HeldBy(node)) => Box::pin(relay::run(&tables, &id, &node, &mut inbox)).await,
            Err(parting) => parting,
        };
        match (parting, &tables.cluster) {
            (Parting::Idle, _) => return,
            (Parting::Moved, _) => lost_since = None,
            (Parting::Unreachable(error), Some(cluster)) => {
                // Commands wait out a takeover, so their senders see only a delay.
                if lost_since.get_or_insert_with(Instant::now).elapsed() > cluster.takeover_time() {
                    inbox.turn_away(&error);
                    if tables.release(&id, &inbox) {
                        return;
                    }
                }
                sleep(SEARCH_PAUSE).await;
            }
            (Parting::Unreachable(error) | Parting::Refused(error), _) => break error,
        }
    };
    while !tables.release(&id, &inbox) {
        if let Some(command) = inbox.next().await {
            command.refuse(refusal.clone());
        }
    }
}

impl From<StoreError> for Parting {
    fn from(error: StoreError) -> Self {
        Self::Unreachable(error.into())
    }
}

impl From<ApiError> for Parting {
    fn from(refusal: ApiError) -> Self {
        Self::Refused(refusal)
    }
}

impl Parting {
    pub(super) fn refusal(self) -> ApiError {
        match self {
            Self::Unreachable(error) | Self::Refused(error) => error,
            Self::Idle | Self::Moved => busy(),
        }
    }

    pub(super) fn unreachable() -> Self {
        Self::Unreachable(busy())
    }
}

impl Tables {
    async fn claim(&self, id: &TableId) -> Result<Claim, Parting> {
        // Asking for a table that is not there must write nothing.
        if self.store.has_leases() {
            match self.store.table(id).await? {
                None => return Err(not_found("table").into()),
                Some(table) if table.closed => return Err(table_closed().into()),
                Some(_) => {}
            }
        }
        Ok(self.store.claim(id.as_str()).await?)
    }

    /// Those of these tables that are running, on any node that answers. It loads none.
    pub(crate) async fn glance(&self, ids: &[&TableId]) -> HashMap<TableId, Arc<Table>> {
        let mut running: Vec<_> = ids.iter().filter_map(|id| self.lobby.running(id)).collect();
        if let Some(cluster) = self.cluster.as_ref().filter(|_| running.len() < ids.len()) {
            let names: Vec<_> = ids.iter().map(|id| id.as_str()).collect();
            let mut by_node: HashMap<NodeId, Vec<TableId>> = HashMap::new();
            for (id, node) in self.store.holders(&names).await.unwrap_or_default() {
                if node != *self.store.node() {
                    by_node.entry(node).or_default().push(id.into());
                }
            }
            let mut questions = Vec::new();
            for (node, ids) in &by_node {
                let ask =
                    |ids: &[TableId]| cluster.ask::<Vec<_>>(node, Purpose::Glance(ids.to_vec()));
                questions.extend(ids.chunks(TABLES_IN_A_LETTER).map(ask));
            }
            let answers = join_all(questions).await;
            running.extend(answers.into_iter().flatten().flatten());
        }
        let by_id = |table: Arc<Table>| (table.id.clone(), table);
        running.into_iter().map(by_id).collect()
    }
}
