//! The bounded queue of messages for one socket. Nobody ever waits for a slow reader.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use paizhuo_shared::protocol::{Ack, ApiError, Channel, FromServer, SocketError};
pub(crate) use paizhuo_shared::table::SocketId;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;
use tokio::sync::{Notify, Semaphore, mpsc};
use tungstenite::protocol::frame::coding::{Data, OpCode};
use tungstenite::{Message, Utf8Bytes};

use crate::base::errors::{Answer, busy};

/// A message as text, written once however many sockets get it.
#[derive(Clone)]
pub(crate) struct Frame(Utf8Bytes);

impl Frame {
    pub(crate) fn of(message: &FromServer) -> Self {
        let text = serde_json::to_string(message).expect("every message has a JSON form");
        Self(text.into())
    }

    /// Adds it as the WebSocket protocol has it.
    pub(crate) fn append_to(self, bytes: &mut Vec<u8>) -> Option<()> {
        let frame =
            tungstenite::protocol::frame::Frame::message(self.0, OpCode::Data(Data::Text), true);
        bytes.reserve(frame.len());
        frame.format(bytes).ok()
    }

    /// The message's `type`.
    pub(crate) fn kind(&self) -> &str {
        let rest = self.0.strip_prefix(r#"{"type":""#).unwrap_or_default();
        rest.split('"').next().unwrap_or_default()
    }
}

/// Between nodes, a frame goes as the JSON that it is.
impl Serialize for Frame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json: &RawValue = serde_json::from_str(&self.0).map_err(serde::ser::Error::custom)?;
        json.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Frame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(deserializer).map(|json| Self(json.get().into()))
    }
}

impl From<Frame> for Message {
    fn from(frame: Frame) -> Self {
        Self::Text(frame.0)
    }
}

#[derive(Clone)]
pub(crate) struct Outbox(Arc<Shared>);

struct Shared {
    id: SocketId,
    sink: Sink,
    cut_off: AtomicBool,
    silent: AtomicBool,
    on_cut_off: Notify,
}

enum Sink {
    Socket(mpsc::Sender<Frame>),
    Relay(Box<dyn Fn(Frame) + Send + Sync>),
}

impl Outbox {
    pub(crate) fn new(capacity: NonZeroUsize) -> (Self, mpsc::Receiver<Frame>) {
        let (queue, receiver) = mpsc::channel(capacity.get().min(Semaphore::MAX_PERMITS));
        (Self::of(Sink::Socket(queue)), receiver)
    }

    /// Stands for a socket at another node, to which `pass_on` sends each frame without waiting.
    pub(crate) fn relayed(pass_on: impl Fn(Frame) + Send + Sync + 'static) -> Self {
        Self::of(Sink::Relay(Box::new(pass_on)))
    }

    fn of(sink: Sink) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(Arc::new(Shared {
            id: SocketId(NEXT.fetch_add(1, Ordering::Relaxed)),
            sink,
            cut_off: AtomicBool::new(false),
            silent: AtomicBool::new(false),
            on_cut_off: Notify::new(),
        }))
    }

    pub(crate) fn id(&self) -> SocketId {
        self.0.id
    }

    /// A socket that misses one message gets no later ones: it is closed, and its client resyncs.
    pub(crate) fn send(&self, frame: Frame) {
        match &self.0.sink {
            Sink::Socket(queue) => {
                if !self.is_cut_off() && queue.try_send(frame).is_err() {
                    self.cut_off();
                }
            }
            Sink::Relay(pass_on) => pass_on(frame),
        }
    }

    pub(crate) fn tell(&self, message: &FromServer) {
        self.send(Frame::of(message));
    }

    /// Says that a subscription was refused, or has been ended.
    pub(crate) fn refuse(&self, channel: Channel, error: ApiError) {
        self.tell(&FromServer::Error(SocketError {
            channel: Some(channel),
            ..error.into()
        }));
    }

    pub(crate) fn cut_off(&self) {
        self.0.cut_off.store(true, Ordering::Release);
        self.0.on_cut_off.notify_one();
    }

    pub(crate) fn fall_silent(&self) {
        self.0.silent.store(true, Ordering::Release);
    }

    /// Whether the socket was dropped because nothing was heard from it.
    pub(crate) fn has_fallen_silent(&self) -> bool {
        self.0.silent.load(Ordering::Acquire)
    }

    /// Completes once the socket must be closed.
    pub(crate) async fn ended(&self) {
        self.0.on_cut_off.notified().await;
    }

    fn is_cut_off(&self) -> bool {
        self.0.cut_off.load(Ordering::Acquire)
    }
}

/// The answer that a socket's action is owed. If it is dropped unused, it says to try again.
pub(crate) struct Receipt {
    outbox: Outbox,
    action_id: Option<String>,
    result: Option<Answer<()>>,
}

impl Receipt {
    /// An id that is only a little too long still tells its sender which action was refused.
    const LONGEST_ECHO: usize = 128;

    pub(crate) fn new(outbox: Outbox, action_id: Option<String>) -> Self {
        Self {
            outbox,
            action_id: action_id.filter(|id| id.len() <= Self::LONGEST_ECHO),
            result: None,
        }
    }

    pub(crate) fn send(mut self, result: Answer<()>) {
        self.result = Some(result);
    }
}

impl Drop for Receipt {
    fn drop(&mut self) {
        let action_id = self.action_id.take();
        self.outbox
            .tell(&match self.result.take().unwrap_or_else(|| Err(busy())) {
                Ok(()) => FromServer::Ack(Ack { action_id }),
                Err(error) => FromServer::Error(SocketError {
                    action_id,
                    ..error.into()
                }),
            });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_keeps_its_text_and_its_kind_between_nodes() {
        let frame = Frame::of(&FromServer::Error(busy().into()));
        let passed: Frame = serde_json::from_str(&serde_json::to_string(&frame).unwrap()).unwrap();
        assert_eq!((passed.kind(), &passed.0), ("error", &frame.0));
    }

    #[test]
    fn nothing_is_queued_after_a_message_was_lost() {
        let (outbox, mut queue) = Outbox::new(NonZeroUsize::MIN);
        outbox.tell(&FromServer::Restarting);
        assert!(!outbox.is_cut_off());
        outbox.tell(&FromServer::Restarting);
        assert!(outbox.is_cut_off());
        assert!(queue.try_recv().is_ok());
        outbox.tell(&FromServer::Restarting);
        assert!(queue.try_recv().is_err());
    }
}
