//! The bounded queue of messages for one socket. Nobody ever waits for a slow reader.
//!
//! A table writes to its sockets itself, so an action wakes none of their tasks. A socket's task
//! writes what the system did not take at once, and what was sent to a crowd.

mod frame;
mod queue;
mod receipt;

use std::future::poll_fn;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::task::{Context, Poll};

use paizhuo_shared::protocol::{ApiError, Channel, FromServer, SocketError};
pub(crate) use paizhuo_shared::table::SocketId;
use tokio::net::tcp::OwnedWriteHalf;

pub(crate) use self::frame::Frame;
use self::queue::Queue;
pub(crate) use self::receipt::Receipt;
use crate::base::locked::Locked;

#[derive(Clone)]
pub(crate) struct Outbox(Arc<Shared>);

struct Shared {
    id: SocketId,
    sink: Sink,
    silent: AtomicBool,
}

enum Sink {
    Socket(Locked<Queue>),
    Relay(Box<dyn Fn(Frame) + Send + Sync>),
}

impl Outbox {
    pub(crate) fn new(stream: OwnedWriteHalf, capacity: NonZeroUsize) -> Self {
        Self::of(Sink::Socket(Locked::new(Queue::new(stream, capacity))))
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
            silent: AtomicBool::new(false),
        }))
    }

    pub(crate) fn id(&self) -> SocketId {
        self.0.id
    }

    /// A socket that misses one message gets no later ones: it is closed, and its client resyncs.
    pub(crate) fn send(&self, frame: Frame) {
        self.hold(frame);
        self.with_queue(|queue| queue.wake());
    }

    /// The same, but it may wait for a [`flush`](Self::flush), so that several go in one write.
    pub(crate) fn hold(&self, frame: Frame) {
        match &self.0.sink {
            Sink::Socket(queue) => queue.lock().push(frame),
            Sink::Relay(pass_on) => pass_on(frame),
        }
    }

    pub(crate) fn flush(&self) {
        self.with_queue(|queue| {
            if !queue.write() {
                queue.wake();
            }
        });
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
        self.with_queue(Queue::end);
    }

    pub(crate) fn fall_silent(&self) {
        self.0.silent.store(true, Ordering::Release);
    }

    /// Whether the socket was dropped because nothing was heard from it.
    pub(crate) fn has_fallen_silent(&self) -> bool {
        self.0.silent.load(Ordering::Acquire)
    }

    fn with_queue<T>(&self, work: impl FnOnce(&mut Queue) -> T) -> Option<T> {
        match &self.0.sink {
            Sink::Socket(queue) => Some(work(&mut queue.lock())),
            Sink::Relay(_) => None,
        }
    }
}

/// For the socket's own task.
impl Outbox {
    /// Completes once the socket must be closed.
    pub(crate) async fn ended(&self) {
        poll_fn(|context| {
            let ended = self.with_queue(|queue| {
                queue.attend(context);
                queue.cut_off
            });
            match ended {
                Some(true) => Poll::Ready(()),
                _ => Poll::Pending,
            }
        })
        .await;
    }

    /// Ready once all is written. The task is woken again when there is more.
    pub(crate) fn poll_write(&self, context: &mut Context<'_>) -> Poll<()> {
        (self.with_queue(|queue| queue.poll_write(context))).unwrap_or(Poll::Ready(()))
    }

    pub(crate) fn send_control(&self, bytes: &[u8]) {
        self.with_queue(|queue| queue.push_control(Frame::Control(bytes.to_vec().into())));
    }

    /// No other message is written from now on.
    pub(crate) fn send_last(&self, message: Option<&FromServer>) {
        self.with_queue(|queue| queue.push_last(message.map(Frame::of)));
    }

    /// Lets the connection go, though a table may still hold the outbox.
    pub(crate) fn close(&self) {
        self.with_queue(Queue::close);
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use tokio::io::AsyncReadExt;
    use tokio::net::{TcpListener, TcpStream};

    use super::*;

    const PAYLOAD: usize = 60_000;
    /// With its header.
    const FRAME: usize = PAYLOAD + 4;

    async fn pair(capacity: usize) -> (Outbox, TcpStream) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let client = TcpStream::connect(listener.local_addr().unwrap())
            .await
            .unwrap();
        let (stream, _) = listener.accept().await.unwrap();
        stream.writable().await.unwrap();
        (
            Outbox::new(stream.into_split().1, capacity.try_into().unwrap()),
            client,
        )
    }

    #[tokio::test]
    async fn a_slow_reader_gets_whole_frames_in_order_and_none_after_one_was_lost() {
        let (outbox, mut client) = pair(3).await;
        let mut sent = 0;
        while outbox.ended().now_or_never().is_none() {
            outbox.hold(Frame::Compact(vec![sent as u8; PAYLOAD].into()));
            outbox.flush();
            sent += 1;
        }
        let mut heard = Vec::new();
        let write = async {
            poll_fn(|context| outbox.poll_write(context)).await;
            outbox.tell(&FromServer::Restarting);
            outbox.flush();
            outbox.close();
        };
        tokio::join!(write, client.read_to_end(&mut heard))
            .1
            .unwrap();
        assert_eq!(heard.len(), (sent - 1) * FRAME);
        for (number, frame) in heard.chunks(FRAME).enumerate() {
            assert!(frame[4..].iter().all(|byte| *byte == number as u8));
        }
    }

    #[tokio::test]
    async fn frames_that_are_only_held_do_not_count_against_a_quick_reader() {
        let (outbox, _client) = pair(2).await;
        (0..20).for_each(|_| outbox.hold(Frame::of(&FromServer::Restarting)));
        assert!(outbox.ended().now_or_never().is_none());
    }
}
