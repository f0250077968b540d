//! The bounded queue of messages for one socket. Nobody ever waits for a slow reader.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use axum::extract::ws::{Message, Utf8Bytes};
use paizhuo_shared::protocol::{Ack, ApiError, Channel, FromServer, SocketError};
use tokio::sync::{Notify, Semaphore, mpsc};

use crate::errors::{Answer, busy};

/// A message as text, written once however many sockets get it.
#[derive(Clone)]
pub(crate) struct Frame(Utf8Bytes);

impl Frame {
    pub(crate) fn of(message: &FromServer) -> Self {
        Self(serde_json::to_string(message).unwrap_or_default().into())
    }
}

impl From<Frame> for Message {
    fn from(frame: Frame) -> Self {
        Self::Text(frame.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SocketId(u64);

#[derive(Clone)]
pub(crate) struct Outbox(Arc<Shared>);

struct Shared {
    id: SocketId,
    queue: mpsc::Sender<Frame>,
    cut_off: AtomicBool,
    silent: AtomicBool,
    on_cut_off: Notify,
}

impl Outbox {
    pub(super) fn new(capacity: NonZeroUsize) -> (Self, mpsc::Receiver<Frame>) {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let (queue, receiver) = mpsc::channel(capacity.get().min(Semaphore::MAX_PERMITS));
        let id = SocketId(NEXT.fetch_add(1, Ordering::Relaxed));
        (
            Self(Arc::new(Shared {
                id,
                queue,
                cut_off: AtomicBool::new(false),
                silent: AtomicBool::new(false),
                on_cut_off: Notify::new(),
            })),
            receiver,
        )
    }

    pub(crate) fn id(&self) -> SocketId {
        self.0.id
    }

    /// A socket that misses one message gets no later ones: it is closed, and its client resyncs.
    pub(crate) fn send(&self, frame: Frame) {
        if !self.is_cut_off() && self.0.queue.try_send(frame).is_err() {
            self.cut_off();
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

    pub(super) fn cut_off(&self) {
        self.0.cut_off.store(true, Ordering::Release);
        self.0.on_cut_off.notify_one();
    }

    pub(super) fn fall_silent(&self) {
        self.0.silent.store(true, Ordering::Release);
    }

    /// Whether the socket was dropped because nothing was heard from it.
    pub(crate) fn has_fallen_silent(&self) -> bool {
        self.0.silent.load(Ordering::Acquire)
    }

    /// Completes once the socket must be closed.
    pub(super) async fn ended(&self) {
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
    pub(super) fn new(outbox: Outbox, action_id: Option<String>) -> Self {
        Self {
            outbox,
            action_id,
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
