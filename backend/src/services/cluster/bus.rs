//! Letters between nodes, over NATS. NATS keeps their order but may lose some, so each node numbers
//! what it sends to each other one. A gap or a silence breaks all wires between the two.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use async_nats::{Client, Subject, Subscriber};
use futures_util::StreamExt;
use paizhuo_shared::Json;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
use tokio::time::Instant;

use super::wire::{Wire, WireEnd};
use super::{Notice, Purpose};
use crate::base::locked::Locked;
use crate::base::supervisor::watched;
use crate::store::NodeId;

/// Letters that may wait for NATS. One more is lost, as NATS itself might lose it.
const OUTGOING: usize = 16_384;
/// Messages that may wait at the end of one wire before it breaks.
const WIRE_QUEUE: usize = 4096;

#[derive(Serialize, Deserialize)]
struct Letter<B> {
    from: NodeId,
    number: u64,
    body: B,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Body {
    /// Sent all the time, so that the loss of a last letter shows too.
    Beat(Stage),
    Notice(Notice),
    Open(WireEnd, Purpose),
    Say(WireEnd, Json),
    Close(WireEnd),
    /// A letter was lost. It may have opened a wire, which only its sender knows of.
    Reset,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Stage {
    #[default]
    Serving,
    /// It has not reached PostgreSQL for a whole lease.
    Adrift,
    /// It takes no new clients, and still runs its tables.
    Draining,
    HandingOver,
}

pub(crate) enum Event {
    Notice(Notice),
    Call(Wire, Purpose),
    /// Some notices may never come.
    Missed,
    /// Play goes on at the other nodes, where this one's sockets would never hear of it.
    Stranded,
}

enum Post {
    Letter(Subject, String),
    Flush(tokio::sync::oneshot::Sender<()>),
}

pub(super) struct Bus {
    client: Client,
    own: NodeId,
    prefix: String,
    outgoing: mpsc::Sender<Post>,
    /// This node is one of them.
    peers: Locked<HashMap<NodeId, Peer>>,
    stage: Locked<Stage>,
}

struct Peer {
    subject: Subject,
    sent: u64,
    received: u64,
    /// `None` before its first letter, and after a silence.
    heard: Option<Instant>,
    stage: Stage,
    wires: HashMap<WireEnd, mpsc::Sender<Json>>,
}

impl Bus {
    /// Also gives this node's letters, for [`Self::listen`].
    pub(super) async fn new(
        client: Client,
        cluster: &str,
        own: NodeId,
    ) -> anyhow::Result<(Arc<Self>, Subscriber)> {
        let prefix = format!("paizhuo.{cluster}.");
        let letters = client.subscribe(prefix.clone() + own.as_str()).await?;
        let (outgoing, queue) = mpsc::channel(OUTGOING);
        tokio::spawn(watched("letters out", post(client.clone(), queue)));
        let bus = Self {
            client,
            own,
            prefix,
            outgoing,
            peers: Locked::default(),
            stage: Locked::default(),
        };
        Ok((Arc::new(bus), letters))
    }

    pub(super) fn is_connected(&self) -> bool {
        self.client.connection_state() == async_nats::connection::State::Connected
    }

    /// The stage of a node, if a letter from it has come in the last `time`.
    pub(super) fn heard_within(&self, node: &NodeId, time: Duration) -> Option<Stage> {
        let peers = self.peers.lock();
        let peer = peers.get(node)?;
        (peer.heard?.elapsed() < time).then_some(peer.stage)
    }

    /// `None` if the node is silent, or is handing over.
    pub(super) fn open(self: &Arc<Self>, node: &NodeId, purpose: Purpose) -> Option<Wire> {
        let mut peers = self.peers.lock();
        let peer = peers.get_mut(node)?;
        if peer.heard.is_none() || peer.stage == Stage::HandingOver {
            return None;
        }
        let end = WireEnd::fresh();
        self.write(peer, &Body::Open(end.other(), purpose));
        Some(self.attach(node, peer, end))
    }

    pub(super) fn send(&self, node: &NodeId, body: &Body) {
        if let Some(peer) = self.peers.lock().get_mut(node) {
            self.write(peer, body);
        }
    }

    pub(super) fn close(&self, node: &NodeId, end: WireEnd) {
        if let Some(peer) = self.peers.lock().get_mut(node) {
            peer.wires.remove(&end);
            self.write(peer, &Body::Close(end.other()));
        }
    }

    pub(super) fn tell_others(&self, notice: Notice) {
        let body = Json::of(&Body::Notice(notice));
        for (node, peer) in self.peers.lock().iter_mut() {
            if *node != self.own {
                self.write(peer, &body);
            }
        }
    }

    pub(super) fn break_wires(&self, node: &NodeId) {
        if let Some(peer) = self.peers.lock().get_mut(node) {
            peer.wires.clear();
        }
    }

    /// A node that is stopping stays in its stage.
    pub(super) fn set_adrift(&self, adrift: bool) {
        let mut stage = self.stage.lock();
        if matches!(*stage, Stage::Serving | Stage::Adrift) {
            *stage = if adrift {
                Stage::Adrift
            } else {
                Stage::Serving
            };
        }
    }

    /// Tells every node at once.
    pub(super) fn enter_stage(&self, stage: Stage) {
        *self.stage.lock() = stage;
        for peer in self.peers.lock().values_mut() {
            self.write_beat(peer);
        }
    }

    /// Sends a beat to the `live` nodes and to those that are heard, and gives up on the silent ones.
    /// True if one has just fallen silent without a word.
    pub(super) fn beat(&self, live: &[NodeId], silence: Duration) -> bool {
        let (mut peers, mut lost) = (self.peers.lock(), false);
        for node in live.iter().chain([&self.own]) {
            self.peer(&mut peers, node);
        }
        peers.retain(|node, peer| {
            let fell_silent = peer.heard.take_if(|heard| heard.elapsed() > silence);
            if fell_silent.is_some() {
                peer.wires.clear();
                if peer.stage != Stage::HandingOver {
                    tracing::warn!(node = node.as_str(), "a node has fallen silent");
                    lost = true;
                }
            }
            self.write_beat(peer);
            peer.heard.is_some() || live.contains(node) || *node == self.own
        });
        lost
    }

    /// Returns once NATS has been given all that was sent.
    pub(super) async fn flush(&self) {
        let (done, flushed) = tokio::sync::oneshot::channel();
        let _ = self.outgoing.send(Post::Flush(done)).await;
        let _ = flushed.await;
    }

    pub(super) async fn listen(self: &Arc<Self>, mut letters: Subscriber, react: impl Fn(Event)) {
        while let Some(message) = letters.next().await {
            // One that cannot be read counts as lost.
            if let Ok(letter) = serde_json::from_slice(&message.payload) {
                self.receive(letter).into_iter().flatten().for_each(&react);
            }
        }
    }

    fn receive(self: &Arc<Self>, letter: Letter<Body>) -> [Option<Event>; 2] {
        let mut peers = self.peers.lock();
        let peer = self.peer(&mut peers, &letter.from);
        if peer.heard.replace(Instant::now()).is_none() {
            // So that it need not wait to learn that this node is there.
            self.write_beat(peer);
        }
        let expected = std::mem::replace(&mut peer.received, letter.number).wrapping_add(1);
        let missed = (letter.number != expected).then(|| {
            peer.wires.clear();
            self.write(peer, &Body::Reset);
            Event::Missed
        });
        let mut event = None;
        match letter.body {
            Body::Beat(stage) => peer.stage = stage,
            Body::Notice(notice) => event = Some(Event::Notice(notice)),
            Body::Open(end, purpose) => {
                event = Some(Event::Call(self.attach(&letter.from, peer, end), purpose));
            }
            Body::Say(end, message) => {
                if (peer.wires.get(&end)).is_some_and(|wire| wire.try_send(message).is_err()) {
                    peer.wires.remove(&end);
                }
            }
            Body::Close(end) => drop(peer.wires.remove(&end)),
            Body::Reset => peer.wires.clear(),
        }
        [missed, event]
    }

    fn peer<'a>(&self, peers: &'a mut HashMap<NodeId, Peer>, node: &NodeId) -> &'a mut Peer {
        peers.entry(node.clone()).or_insert_with(|| Peer {
            subject: (self.prefix.clone() + node.as_str()).into(),
            sent: 0,
            received: 0,
            heard: None,
            stage: Stage::default(),
            wires: HashMap::new(),
        })
    }

    fn attach(self: &Arc<Self>, node: &NodeId, peer: &mut Peer, end: WireEnd) -> Wire {
        let (sender, messages) = mpsc::channel(WIRE_QUEUE);
        peer.wires.insert(end, sender);
        Wire::new(self.clone(), node.clone(), end, messages)
    }

    fn write_beat(&self, peer: &mut Peer) {
        let stage = *self.stage.lock();
        self.write(peer, &Body::Beat(stage));
    }

    fn write(&self, peer: &mut Peer, body: &impl Serialize) {
        peer.sent += 1;
        let (from, number) = (self.own.clone(), peer.sent);
        let text = serde_json::to_string(&Letter { from, number, body })
            .expect("every letter has a JSON form");
        let _lost = (self.outgoing).try_send(Post::Letter(peer.subject.clone(), text));
    }
}

async fn post(client: Client, mut queue: mpsc::Receiver<Post>) {
    while let Some(next) = queue.recv().await {
        match next {
            Post::Letter(subject, text) => {
                if let Err(error) = client.publish(subject, text.into()).await {
                    tracing::error!(%error, "NATS did not take a message");
                }
            }
            Post::Flush(done) => {
                let _ = client.flush().await;
                let _ = done.send(());
            }
        }
    }
}
