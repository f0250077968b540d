//! What a node does for the cluster: its heartbeat, answering the others, catching up with what it
//! has missed, and handing over at its end.

use std::sync::Arc;
use std::time::Duration;

use paizhuo_shared::protocol::UserId;
use tokio::sync::Notify;
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{Instant, sleep, timeout};

use super::bus::{Event, Stage};
use super::{Cluster, Notice, Purpose, RELEASE, census};
use crate::app::App;
use crate::base::errors::Answer;
use crate::base::supervisor::{restarted, watched};
use crate::services::{matchmaking, other_sites};
use crate::store::{Node, Stored};

/// How long each part of a handover may take. After that, the lease's end does the same.
const HANDOVER_WAIT: Duration = Duration::from_secs(3);
/// After PostgreSQL has been away, every node is back within this time of the first.
const STRANDED: Duration = Duration::from_secs(4);

/// They go on until this is dropped.
pub(crate) struct Duties {
    cluster: Arc<Cluster>,
    heartbeat: AbortHandle,
    _tasks: JoinSet<()>,
}

#[derive(Clone)]
struct Member {
    app: Arc<App>,
    cluster: Arc<Cluster>,
    missed: Arc<Notify>,
    node_gone: Arc<Notify>,
}

impl Duties {
    /// It must come before any table is loaded, since a lease is worth nothing without its node's row.
    pub(crate) async fn start(app: &Arc<App>, cluster: &Arc<Cluster>) -> Stored<Self> {
        let member = Member {
            app: app.clone(),
            cluster: cluster.clone(),
            missed: Arc::default(),
            node_gone: Arc::default(),
        };
        member.renew().await?;
        // Tasks of their own, so that none waits for another.
        let mut tasks = JoinSet::new();
        let heartbeat = tasks.spawn(member.duty("heartbeat", Member::keep_alive));
        tasks.spawn(member.duty("beats", Member::keep_in_touch));
        tasks.spawn(member.duty("adoption", Member::adopt));
        tasks.spawn(member.duty("changes", Member::follow_changes));
        tasks.spawn(member.duty("resync", Member::resync));
        tasks.spawn(member.duty("census", |it| census::take(it.app, it.cluster)));
        tasks.spawn(watched("letters in", member.listen()));
        let desk = matchmaking::keep_desk(app.clone(), cluster.clone());
        tasks.spawn(watched("quick match desk", desk));
        Ok(Self {
            cluster: cluster.clone(),
            heartbeat,
            _tasks: tasks,
        })
    }

    /// Answers all that other nodes have asked, and then frees this node's tables for them to take.
    pub(crate) async fn hand_over(self) {
        let Cluster {
            store,
            bus,
            handing_over,
            ..
        } = &*self.cluster;
        bus.enter_stage(Stage::HandingOver);
        handing_over.send_replace(true);
        let _ = timeout(HANDOVER_WAIT, handing_over.closed()).await;
        let _ = timeout(HANDOVER_WAIT, store.stop_journal()).await;
        self.heartbeat.abort();
        match timeout(HANDOVER_WAIT, store.remove_node()).await {
            Ok(Ok(())) => tracing::info!("handed its tables over"),
            _ => tracing::warn!(
                "its tables were not handed over; the others take them when its lease ends"
            ),
        }
        let _ = timeout(HANDOVER_WAIT, bus.flush()).await;
    }
}

impl Member {
    fn duty<F: Future>(
        &self,
        name: &'static str,
        work: fn(Self) -> F,
    ) -> impl Future<Output = ()> + use<F> {
        let member = self.clone();
        restarted(name, move || work(member.clone()))
    }

    async fn keep_alive(self) {
        let mut failing = false;
        loop {
            sleep(self.cluster.beat()).await;
            let renewed = self.renew().await;
            if let (Err(error), false) = (&renewed, failing) {
                tracing::error!(%error, "this node's lease cannot be renewed");
            }
            failing = renewed.is_err();
        }
    }

    async fn renew(&self) -> Stored<()> {
        let (app, cluster, store) = (&self.app, &self.cluster, &self.cluster.store);
        let load = app.roster.sockets() + app.tables.loaded();
        let own = Node {
            id: store.node().clone(),
            url: cluster.url.clone(),
            release: RELEASE.to_owned(),
            online: app.roster.online_here(),
            load: load.try_into().unwrap_or(u32::MAX),
        };
        if store.renew_node(&own, cluster.lease).await? {
            tracing::warn!("this node's lease had run out; each of its tables is claimed anew");
            app.tables.rouse();
        }
        let live = store.live_nodes().await?;
        let mut nodes = cluster.nodes.lock();
        for gone in (nodes.iter()).filter(|known| live.iter().all(|node| node.id != known.id)) {
            // It may still be talking, but its tables are no longer its own.
            cluster.bus.break_wires(&gone.id);
            self.node_gone.notify_one();
        }
        *nodes = live;
        Ok(())
    }

    async fn keep_in_touch(self) {
        let (cluster, bus) = (&self.cluster, &self.cluster.bus);
        let mut stranded_since = None;
        loop {
            let (nodes, adrift) = (cluster.node_ids(), cluster.store.has_lapsed());
            bus.set_adrift(adrift);
            if bus.beat(&nodes, cluster.lease / 2) {
                self.missed.notify_one();
            }
            sleep(cluster.beat()).await;
            let heard = nodes
                .iter()
                .map(|node| bus.heard_within(node, cluster.beat() * 3));
            let stages: Vec<_> = heard.collect();
            if stages.contains(&None) {
                *cluster.split_at.lock() = Some(Instant::now());
            }
            // Play goes on at the others, where this node's sockets would never hear of it.
            if !(adrift && stages.contains(&Some(Stage::Serving))) {
                stranded_since = None;
            } else if stranded_since.get_or_insert_with(Instant::now).elapsed() > STRANDED {
                self.app.roster.cut_off_all();
            }
        }
    }

    /// Starts the tables of a node that has gone, whose clocks and bots nobody might ask for.
    async fn adopt(self) {
        loop {
            self.node_gone.notified().await;
            // After PostgreSQL has been away, the others need a moment to show that they are alive.
            sleep(self.cluster.beat()).await;
            while self.app.tables.start_unattended().await.is_err() {
                sleep(self.cluster.beat()).await;
            }
        }
    }

    /// Rules and the economy come by the database alone, so no lost message can hide them.
    async fn follow_changes(self) {
        let (app, mut seen) = (&self.app, 0);
        loop {
            if let Ok(changes) = app.store.changes().await
                && changes != seen
                && app.rulebook.reload(&app.store).await.is_ok()
                && app.growth.reload().await.is_ok()
                && other_sites::shut_out_revoked(app).await.is_ok()
            {
                seen = changes;
            }
            sleep(self.cluster.beat()).await;
        }
    }

    /// Does all that a lost notice could have asked for.
    async fn resync(self) {
        let app = &self.app;
        loop {
            self.missed.notified().await;
            app.lobby.resync();
            app.growth.tell_everyone();
            if self.close_signed_out(None).await.is_err() {
                self.missed.notify_one();
            }
            sleep(self.cluster.beat() * 4).await;
        }
    }

    /// Closes the sockets whose tokens have ended: those of one user, or of all.
    async fn close_signed_out(&self, user: Option<&UserId>) -> Answer<()> {
        for (user, token) in self.app.roster.tokens(user) {
            if self.app.store.token(token).await?.is_none() {
                self.app.roster.sign_out(&user, token);
            }
        }
        Ok(())
    }

    async fn listen(self) {
        let Some(letters) = self.cluster.letters.lock().take() else {
            return;
        };
        let bus = &self.cluster.bus;
        bus.listen(letters, |event| self.react(event)).await;
    }

    fn react(&self, event: Event) {
        let app = &self.app;
        match event {
            Event::Missed => self.missed.notify_one(),
            Event::Notice(Notice::Lobby(news)) => app.lobby.pass_on(news),
            Event::Notice(Notice::ProfilesChanged(users)) => app.growth.announce_here(&users, None),
            Event::Notice(Notice::SignedOut(user)) => {
                let member = self.clone();
                tokio::spawn(async move {
                    if member.close_signed_out(Some(&user)).await.is_err() {
                        member.missed.notify_one();
                    }
                });
            }
            Event::Call(wire, Purpose::Table(id)) => {
                let handover = self.cluster.handover();
                tokio::spawn(app.tables.clone().serve_node(id, wire, handover));
            }
            Event::Call(wire, Purpose::Queues) => {
                let handover = self.cluster.handover();
                tokio::spawn(matchmaking::serve_node(app.clone(), wire, handover));
            }
            Event::Call(wire, Purpose::Glance(ids)) => {
                let running = ids.iter().filter_map(|id| app.lobby.running(id));
                wire.say(&running.collect::<Vec<_>>());
            }
            Event::Call(wire, Purpose::Census) => {
                tokio::spawn(census::report(app.clone(), wire, self.cluster.beat()));
            }
            Event::Call(wire, Purpose::Online(mut users)) => {
                users.retain(|user| app.roster.has(user));
                wire.say(&users);
            }
        }
    }
}
