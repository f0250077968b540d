//! The way to the queues. In a cluster they are at one node, under a lease, and each node keeps a desk
//! that takes its sockets' errands there. The desks know who waits, so that node may die.

use std::collections::HashMap;
use std::sync::Arc;

use paizhuo_shared::protocol::{FromServer, RuleId, UserId};
use serde::{Deserialize, Serialize};
use tokio::sync::{mpsc, watch};
use tokio::time::{MissedTickBehavior, interval};

use super::{Entrant, Matchmaker, Queues};
use crate::base::locked::Locked;
use crate::base::outbox::{Frame, Outbox, SocketId};
use crate::services::cluster::{Cluster, Purpose, Wire};
use crate::store::Claim;

const LEASE: &str = "matchmaking";
const ERRANDS: usize = 1024;

#[derive(Clone, Serialize, Deserialize)]
enum Errand {
    Enter(SocketId, Entrant),
    Cancel(SocketId, UserId),
    Closed(SocketId),
    GiveBack(UserId, RuleId, u64),
}

/// With the socket that is to get the answers.
type Job = (Errand, Option<Outbox>);

#[derive(Default)]
pub(crate) struct Desk {
    pub(super) queues: Queues,
    /// Set in a cluster.
    errands: Option<mpsc::Sender<Job>>,
    /// Until [`Matchmaker::keep_desk`] takes them.
    jobs: Locked<Option<mpsc::Receiver<Job>>>,
}

impl Desk {
    pub(crate) fn new(in_cluster: bool) -> Self {
        let (errands, jobs) = in_cluster.then(|| mpsc::channel(ERRANDS)).unzip();
        Self {
            queues: Queues::default(),
            errands,
            jobs: Locked::new(jobs),
        }
    }

    pub(crate) async fn cancel(&self, user: &UserId, asker: &Outbox) {
        let errand = Errand::Cancel(asker.id(), user.clone());
        match &self.errands {
            Some(errands) => drop(errands.send((errand, Some(asker.clone()))).await),
            None => self.queues.cancel(user, asker),
        }
    }

    pub(crate) async fn socket_closed(&self, user: &UserId, socket: SocketId) {
        match &self.errands {
            Some(errands) => drop(errands.send((Errand::Closed(socket), None)).await),
            None => self.queues.socket_closed(user, socket),
        }
    }

    /// Gives someone whose table was dissolved their old place, for their page to take up.
    pub(crate) fn give_place_back(&self, user: &UserId, rule: &RuleId, since: u64) {
        let errand = || (Errand::GiveBack(user.clone(), rule.clone(), since), None);
        match &self.errands {
            Some(errands) => drop(errands.try_send(errand())),
            None => self.queues.give_place_back(user, rule, since),
        }
    }
}

/// A socket of this node that has been to the queues.
struct Customer {
    outbox: Outbox,
    entry: Option<Errand>,
    waiting: bool,
}

impl Matchmaker {
    pub(super) async fn take_in(&self, entrant: Entrant, outbox: Outbox) {
        let Some(errands) = &self.desk.errands else {
            return self.admit(entrant, outbox).await;
        };
        let errand = Errand::Enter(outbox.id(), entrant);
        let _ = errands.send((errand, Some(outbox))).await;
    }

    /// Takes this node's errands to whichever node has the queues, for as long as the server runs.
    pub(crate) async fn keep_desk(self: Arc<Self>, cluster: Arc<Cluster>) {
        let Some(mut jobs) = self.desk.jobs.lock().take() else {
            return;
        };
        let mut customers: HashMap<SocketId, Customer> = HashMap::new();
        let mut wire: Option<Wire> = None;
        let mut checks = interval(cluster.beat());
        checks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                Some(job) = jobs.recv() => take(job, &mut customers, wire.as_ref()),
                Some(heard) = async { Some(wire.as_mut()?.hear::<(SocketId, Frame)>().await) } => match heard {
                    Some((socket, frame)) => {
                        if let Some(customer) = customers.get_mut(&socket) {
                            customer.waiting = frame.is_a("queued");
                            customer.outbox.send(frame);
                        }
                    }
                    None => wire = None,
                },
                _ = checks.tick() => {
                    // No other node could reach the queues here.
                    if cluster.check().is_err() {
                        continue;
                    }
                    let holder = match self.store.claim_if_free(LEASE).await {
                        Ok(Claim::HeldBy(node)) => node,
                        Ok(Claim::Granted(_)) => self.store.node().clone(),
                        Err(_) => continue,
                    };
                    if wire.as_ref().is_none_or(|wire| *wire.peer() != holder) {
                        wire = cluster.open(&holder, Purpose::Queues);
                        let waiting = customers.values().filter(|customer| customer.waiting);
                        for entry in waiting.filter_map(|customer| customer.entry.as_ref()) {
                            wire.iter().for_each(|wire| wire.say(entry));
                        }
                    }
                }
            }
        }
    }

    /// Does the errands of a desk at this node's queues, until its wire breaks or this node hands over.
    pub(crate) async fn serve_node(
        self: Arc<Self>,
        mut wire: Wire,
        mut handover: watch::Receiver<bool>,
    ) {
        let (queues, speaker) = (&self.desk.queues, wire.speaker());
        let mut sockets: HashMap<SocketId, (UserId, Outbox)> = HashMap::new();
        loop {
            let errand = tokio::select! {
                _ = handover.wait_for(|begun| *begun) => None,
                errand = wire.hear() => errand,
            };
            let mut outbox = |socket: SocketId, user: &UserId| {
                let speaker = speaker.clone();
                let pass_on = move |frame: Frame| speaker.say(&(socket, frame));
                let relayed = || (user.clone(), Outbox::relayed(pass_on));
                sockets.entry(socket).or_insert_with(relayed).1.clone()
            };
            match errand {
                Some(Errand::Enter(socket, entrant)) => {
                    let outbox = outbox(socket, &entrant.user.id);
                    self.admit(entrant, outbox).await;
                }
                Some(Errand::Cancel(socket, user)) => queues.cancel(&user, &outbox(socket, &user)),
                Some(Errand::Closed(socket)) => {
                    if let Some((user, outbox)) = sockets.remove(&socket) {
                        queues.socket_closed(&user, outbox.id());
                    }
                }
                Some(Errand::GiveBack(user, rule, since)) => {
                    queues.give_place_back(&user, &rule, since)
                }
                None => break,
            }
        }
        for (user, outbox) in sockets.into_values() {
            queues.socket_closed(&user, outbox.id());
        }
    }
}

fn take((errand, outbox): Job, customers: &mut HashMap<SocketId, Customer>, wire: Option<&Wire>) {
    if let Some(outbox) = outbox {
        let entry = matches!(errand, Errand::Enter(..)).then(|| errand.clone());
        let waiting = entry.is_some();
        if !waiting && wire.is_none() {
            outbox.tell(&FromServer::Unqueued);
        }
        customers.insert(
            outbox.id(),
            Customer {
                outbox,
                entry,
                waiting,
            },
        );
    }
    let concerns_queues = match errand {
        Errand::Closed(socket) => customers.remove(&socket).is_some(),
        _ => true,
    };
    if let Some(wire) = wire.filter(|_| concerns_queues) {
        wire.say(&errand);
    }
}
