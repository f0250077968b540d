//! A conversation between two nodes. What arrives is in order and complete, until the wire breaks.

use std::sync::Arc;

use paizhuo_shared::Json;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;

use super::bus::{Body, Bus};
use crate::base::random;
use crate::store::NodeId;

/// The two ends differ, so that a node can have a wire to itself.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct WireEnd(u64);

impl WireEnd {
    pub(super) fn fresh() -> Self {
        Self(u64::from_le_bytes(random::bytes()))
    }

    pub(super) fn other(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Dropping it breaks it at the other end too.
pub(crate) struct Wire {
    speaker: Speaker,
    messages: mpsc::Receiver<Json>,
}

/// The sending half of a wire.
#[derive(Clone)]
pub(crate) struct Speaker {
    bus: Arc<Bus>,
    peer: NodeId,
    end: WireEnd,
}

impl Wire {
    pub(super) fn new(
        bus: Arc<Bus>,
        peer: NodeId,
        end: WireEnd,
        messages: mpsc::Receiver<Json>,
    ) -> Self {
        let speaker = Speaker { bus, peer, end };
        Self { speaker, messages }
    }

    pub(crate) fn peer(&self) -> &NodeId {
        &self.speaker.peer
    }

    pub(crate) fn speaker(&self) -> Speaker {
        self.speaker.clone()
    }

    pub(crate) fn say(&self, message: &impl Serialize) {
        self.speaker.say(message);
    }

    /// `None` once it is broken. Then the other end may have missed the last things said.
    pub(crate) async fn hear<T: DeserializeOwned>(&mut self) -> Option<T> {
        let unreadable = |error: &serde_json::Error| {
            // The message may quote a hidden card.
            tracing::error!(column = error.column(), "a node's message cannot be read");
        };
        self.messages
            .recv()
            .await?
            .parse()
            .inspect_err(unreadable)
            .ok()
    }
}

impl Speaker {
    /// It never waits.
    pub(crate) fn say(&self, message: &impl Serialize) {
        let body = Body::Say(self.end.other(), Json::of(message));
        self.bus.send(&self.peer, &body);
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        let Speaker { bus, peer, end } = &self.speaker;
        bus.close(peer, *end);
    }
}
