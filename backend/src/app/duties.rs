//! What a node does for the cluster: its heartbeat, answering the others, catching up with what it
//! has missed, and handing over at its end.

use std::sync::Arc;

use paizhuo_shared::protocol::UserId;
use tokio::sync::Notify;
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::sleep;

use super::App;
use crate::base::errors::Answer;
use crate::base::supervisor::{restarted, watched};
use crate::services::census;
use crate::services::cluster::{Cluster, Event, Notice, Purpose};
use crate::store::Stored;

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
        tasks.spawn(member.duty("census", Member::take_census));
        tasks.spawn(watched("letters in", member.listen()));
        let desk = app.matchmaker.clone().keep_desk(cluster.clone());
        tasks.spawn(watched("quick match desk", desk));
        Ok(Self {
            cluster: cluster.clone(),
            heartbeat,
            _tasks: tasks,
        })
    }

    pub(crate) async fn hand_over(self) {
        self.cluster.hand_over(&self.heartbeat).await;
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
        let (app, cluster) = (&self.app, &self.cluster);
        let load = app.parts.roster.sockets() + app.parts.tables.loaded();
        if cluster.renew(app.parts.roster.online_here(), load).await? {
            tracing::warn!("this node's lease had run out; each of its tables is claimed anew");
            app.parts.tables.rouse();
        }
        if cluster.call_the_roll().await? {
            self.node_gone.notify_one();
        }
        Ok(())
    }

    async fn keep_in_touch(self) {
        self.cluster.keep_in_touch(|event| self.react(event)).await;
    }

    async fn take_census(self) {
        let (roster, lobby) = (self.app.parts.roster.clone(), self.app.lobby.clone());
        census::take(roster, lobby, self.cluster).await;
    }

    /// Starts the tables of a node that has gone, whose clocks and bots nobody might ask for.
    async fn adopt(self) {
        loop {
            self.node_gone.notified().await;
            // After PostgreSQL has been away, the others need a moment to show that they are alive.
            sleep(self.cluster.beat()).await;
            while self.app.parts.tables.start_unattended().await.is_err() {
                sleep(self.cluster.beat()).await;
            }
        }
    }

    /// Rules and the economy come by the database alone, so no lost message can hide them.
    async fn follow_changes(self) {
        let (app, mut seen) = (&self.app, 0);
        loop {
            if let Ok(changes) = app.parts.store.changes().await
                && changes != seen
                && app.parts.rulebook.reload(&app.parts.store).await.is_ok()
                && app.parts.growth.reload().await.is_ok()
                && app.parts.wardrobe.reload().await.is_ok()
                && app.parts.accounts.shut_out_revoked().await.is_ok()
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
            app.parts.growth.tell_everyone();
            if self.close_signed_out(None).await.is_err() {
                self.missed.notify_one();
            }
            sleep(self.cluster.beat() * 4).await;
        }
    }

    /// Closes the sockets whose tokens have ended: those of one user, or of all.
    async fn close_signed_out(&self, user: Option<&UserId>) -> Answer<()> {
        for (user, token) in self.app.parts.roster.tokens(user) {
            if self.app.parts.store.token(token).await?.is_none() {
                self.app.parts.roster.sign_out(&user, |it| it == token);
            }
        }
        Ok(())
    }

    async fn listen(self) {
        self.cluster.listen(|event| self.react(event)).await;
    }

    fn react(&self, event: Event) {
        let app = &self.app;
        match event {
            Event::Missed => self.missed.notify_one(),
            Event::Stranded => app.parts.roster.cut_off_all(),
            Event::Notice(Notice::Lobby(news)) => app.lobby.pass_on(news),
            Event::Notice(Notice::Rooms(rooms)) => {
                rooms
                    .iter()
                    .for_each(|room| app.parts.rooms.feed.touch_here(room));
            }
            Event::Notice(Notice::ProfilesChanged(users)) => {
                app.parts.growth.announce_here(&users, None)
            }
            Event::Notice(Notice::SignedOut(user)) => {
                let member = self.clone();
                tokio::spawn(async move {
                    if member.close_signed_out(Some(&user)).await.is_err() {
                        member.missed.notify_one();
                    }
                });
            }
            Event::Notice(Notice::Deleted(user)) => {
                let tables = app.parts.tables.clone();
                tokio::spawn(async move { tables.erase_here(&user).await });
            }
            Event::Call(wire, Purpose::Table(id)) => {
                let handover = self.cluster.handover();
                tokio::spawn(app.parts.tables.clone().serve_node(id, wire, handover));
            }
            Event::Call(wire, Purpose::Queues) => {
                let handover = self.cluster.handover();
                tokio::spawn(app.matchmaker.clone().serve_node(wire, handover));
            }
            Event::Call(wire, Purpose::Glance(ids)) => {
                let running = ids.iter().filter_map(|id| app.lobby.running(id));
                wire.say(&running.collect::<Vec<_>>());
            }
            Event::Call(wire, Purpose::Census) => {
                let roster = app.parts.roster.clone();
                tokio::spawn(census::report(roster, wire, self.cluster.beat()));
            }
            Event::Call(wire, Purpose::Online(mut users)) => {
                users.retain(|user| app.parts.roster.has(user));
                wire.say(&users);
            }
        }
    }
}
