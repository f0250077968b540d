//! Who is online at the other nodes. Each node follows every other over a wire, so that a user with
//! sockets at several counts once.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use paizhuo_shared::protocol::UserId;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use crate::services::cluster::{Cluster, Purpose, SEARCH_PAUSE, Wire};
use crate::services::lobby::Lobby;
use crate::services::roster::Roster;
use crate::store::NodeId;

/// Keeps a message well below the megabyte that NATS takes.
const USERS_IN_A_LETTER: usize = 10_000;

/// A user, and whether they have come or gone.
type Change = (UserId, bool);

/// Follows each other node for as long as it is alive.
pub(crate) async fn take(roster: Arc<Roster>, lobby: Arc<Lobby>, cluster: Arc<Cluster>) {
    let mut followed: HashMap<NodeId, JoinSet<()>> = HashMap::new();
    loop {
        let live = cluster.others();
        followed.retain(|node, _| live.contains(node));
        for node in &live {
            followed.entry(node.clone()).or_insert_with(|| {
                let counted = Counted::new(&roster, &lobby);
                JoinSet::from_iter([follow(counted, cluster.clone(), node.clone())])
            });
        }
        sleep(SEARCH_PAUSE).await;
    }
}

async fn follow(mut counted: Counted, cluster: Arc<Cluster>, node: NodeId) {
    loop {
        if let Some(mut wire) = cluster.open(&node, Purpose::Census) {
            // What a broken wire told stands until the next has begun to tell it all again.
            let mut fresh = Some(Counted::new(&counted.roster, &counted.lobby));
            while let Some(changes) = wire.hear::<Vec<Change>>().await {
                let _outdated = (fresh.take()).map(|fresh| std::mem::replace(&mut counted, fresh));
                counted.apply(changes);
            }
        }
        sleep(SEARCH_PAUSE).await;
    }
}

/// Tells who is here, and then who comes and goes, until the wire breaks.
pub(crate) async fn report(roster: Arc<Roster>, mut wire: Wire, period: Duration) {
    let mut told = HashSet::new();
    for round in 0_u64.. {
        let here = roster.users_here();
        let changes: Vec<Change> = (here.symmetric_difference(&told))
            .map(|user| (user.clone(), here.contains(user)))
            .collect();
        if round == 0 && changes.is_empty() {
            wire.say(&changes);
        }
        for some in changes.chunks(USERS_IN_A_LETTER) {
            wire.say(&some);
        }
        told = here;
        if timeout(period, wire.hear::<()>()).await.is_ok() {
            return;
        }
    }
}

/// Another node's users, who count until this is dropped.
struct Counted {
    roster: Arc<Roster>,
    lobby: Arc<Lobby>,
    users: HashSet<UserId>,
}

impl Counted {
    fn new(roster: &Arc<Roster>, lobby: &Arc<Lobby>) -> Self {
        let (roster, lobby, users) = (roster.clone(), lobby.clone(), HashSet::new());
        Self {
            roster,
            lobby,
            users,
        }
    }

    fn apply(&mut self, changes: Vec<Change>) {
        for (user, came) in changes {
            if came && self.users.insert(user.clone()) {
                self.roster.came_to_a_node(&user);
            } else if !came && self.users.remove(&user) {
                self.roster.left_a_node(&user);
            }
        }
        self.lobby.recount();
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        for user in &self.users {
            self.roster.left_a_node(user);
        }
        self.lobby.recount();
    }
}
