//! Several nodes on one database. PostgreSQL says which nodes are alive and which of them runs each
//! table, and NATS carries what they tell each other. Nothing that is stored depends on NATS.

mod bus;
mod membership;
mod settings;
mod wire;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::ensure;
use async_nats::Subscriber;
use futures_util::future::join_all;
use paizhuo_shared::protocol::{ApiError, ErrorCode, RoomId, Table, TableId, UserId};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use tokio::time::{Instant, timeout};

pub(crate) use self::bus::Event;
use self::bus::{Bus, Stage};
pub(crate) use self::settings::Settings;
pub(crate) use self::wire::{Speaker, Wire};
use crate::base::address::Address;
use crate::base::errors::Answer;
use crate::base::locked::Locked;
use crate::store::{Node, NodeId, Store, Tenancy};

const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// The fewest heartbeats in the time of a lease. A node may miss all but one, and keep its tables.
const BEATS_IN_A_LEASE: u32 = 8;
/// How long a question that can go unanswered holds up its request.
const ANSWER_WAIT: Duration = Duration::from_secs(1);
/// Keeps a message well below the megabyte that NATS takes, since a table's house rules are bounded.
pub(crate) const TABLES_IN_A_LETTER: usize = 100;
/// How soon whatever has lost a node looks for it, or for its heir.
pub(crate) const SEARCH_PAUSE: Duration = Duration::from_millis(200);

/// What a node tells all the others, once it is committed.
#[derive(Serialize, Deserialize)]
pub(crate) enum Notice {
    /// With `None` for a table that has left the lobby.
    Lobby(Vec<(TableId, Option<Arc<Table>>)>),
    /// These rooms have changed.
    Rooms(Vec<RoomId>),
    /// Some of a user's tokens have ended.
    SignedOut(UserId),
    ProfilesChanged(Vec<UserId>),
    Deleted(paizhuo_shared::protocol::User),
}

/// Why a node opens a wire.
#[derive(Serialize, Deserialize)]
pub(crate) enum Purpose {
    /// To pass commands to a table that the other node runs.
    Table(TableId),
    /// To put its sockets in the queues for a quick match.
    Queues,
    /// To ask how these tables look now.
    Glance(Vec<TableId>),
    /// To ask which of these users have a socket there.
    Online(Vec<UserId>),
    /// To hear who comes and goes there, for the online count.
    Census,
}

pub(crate) struct Cluster {
    store: Arc<Store>,
    bus: Arc<Bus>,
    url: String,
    lease: Duration,
    /// As of the last heartbeat, with the clients that this node has sent to each since.
    nodes: Locked<Vec<Node>>,
    /// Set when this node hands over. Whatever serves another node holds a receiver until it has ended.
    handing_over: watch::Sender<bool>,
    /// When a live node was last found to be out of earshot.
    split_at: Locked<Option<Instant>>,
    /// Until [`Self::listen`] takes them.
    letters: Locked<Option<Subscriber>>,
}

impl Cluster {
    /// `None` for a server that is alone. The others learn of this node when it first [renews](Self::renew) its row.
    pub(crate) async fn connect(
        settings: &Settings,
        store: &Arc<Store>,
        site: &Address,
        listening: SocketAddr,
    ) -> anyhow::Result<Option<Arc<Self>>> {
        if settings.tenancy() == Tenancy::Alone {
            return Ok(None);
        }
        let url = settings.url(site, listening)?;
        for Node { url, release, .. } in store.live_nodes().await? {
            ensure!(
                release == RELEASE,
                "the node at {url} runs release {release}, and this is {RELEASE}; stop all nodes to upgrade"
            );
        }
        let (client, name) = (settings.connect().await?, store.cluster_id().await?);
        let (bus, letters) = Bus::new(client, &name, store.node().clone()).await?;
        Ok(Some(Arc::new(Self {
            store: store.clone(),
            bus,
            url,
            lease: settings.lease(),
            nodes: Locked::default(),
            handing_over: watch::Sender::new(false),
            split_at: Locked::default(),
            letters: Locked::new(Some(letters)),
        })))
    }

    /// The longest that a table can be without a node while the cluster is well.
    pub(crate) fn takeover_time(&self) -> Duration {
        self.lease + Duration::from_secs(3)
    }

    pub(crate) fn beat(&self) -> Duration {
        (self.lease / BEATS_IN_A_LEASE).min(Duration::from_secs(1))
    }

    /// `None` if that node is out of reach.
    pub(crate) fn open(&self, node: &NodeId, purpose: Purpose) -> Option<Wire> {
        self.bus.open(node, purpose)
    }

    pub(crate) async fn ask<T: DeserializeOwned>(
        &self,
        node: &NodeId,
        purpose: Purpose,
    ) -> Option<T> {
        let mut wire = self.open(node, purpose)?;
        timeout(ANSWER_WAIT, wire.hear()).await.ok()?
    }

    pub(crate) fn tell_others(&self, notice: Notice) {
        self.bus.tell_others(notice);
    }

    /// Those of `users` who have a socket at any node that answers.
    pub(crate) async fn online(&self, users: &[UserId]) -> Vec<UserId> {
        let nodes = self.node_ids();
        let ask = |node| self.ask::<Vec<UserId>>(node, Purpose::Online(users.to_vec()));
        let answers = join_all(nodes.iter().map(ask)).await;
        answers.into_iter().flatten().flatten().collect()
    }

    /// The id and the URL of the least loaded node that has just been heard from, or else of this one.
    /// `load` is what the caller is about to add there.
    pub(crate) fn lightest(&self, load: u32) -> (NodeId, String) {
        let own = self.store.node();
        let serves = |node: &&mut Node| {
            self.bus.heard_within(&node.id, self.beat() * 2) == Some(Stage::Serving)
        };
        let mut nodes = self.nodes.lock();
        let serving = nodes.iter_mut().filter(serves);
        match serving.min_by_key(|node| (node.load, node.id != *own)) {
            Some(node) => {
                node.load = node.load.saturating_add(load);
                (node.id.clone(), node.url.clone())
            }
            None => (own.clone(), self.url.clone()),
        }
    }

    /// The node hands over only once this is dropped, which it must be soon after it says true.
    pub(crate) fn handover(&self) -> watch::Receiver<bool> {
        self.handing_over.subscribe()
    }

    /// No node sends clients here from now on.
    pub(crate) fn drain(&self) {
        self.bus.enter_stage(Stage::Draining);
    }

    pub(crate) fn check(&self) -> Answer<()> {
        let cut_off =
            || ApiError::new(ErrorCode::Unavailable, "this node cannot reach NATS").because("busy");
        self.bus.is_connected().then_some(()).ok_or_else(cut_off)
    }

    /// Whether some players may be cut off from this node, or have not had the time to come back.
    pub(crate) fn is_split(&self) -> bool {
        (self.split_at.lock()).is_some_and(|at| at.elapsed() < self.beat() * 4)
    }

    pub(crate) fn size(&self) -> usize {
        self.nodes.lock().len()
    }

    /// The live nodes but this one.
    pub(crate) fn others(&self) -> Vec<NodeId> {
        let mut nodes = self.node_ids();
        nodes.retain(|node| node != self.store.node());
        nodes
    }

    fn node_ids(&self) -> Vec<NodeId> {
        let nodes = self.nodes.lock();
        nodes.iter().map(|node| node.id.clone()).collect()
    }
}
