//! A connection as the WebSocket library sees it. What the library writes takes its turn in the outbox.

use std::io;
use std::num::NonZeroUsize;
use std::pin::Pin;
use std::task::{Context, Poll};

use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedReadHalf;

use crate::base::outbox::Outbox;

/// The connection closes when this is dropped.
pub(super) struct Stream {
    reading: OwnedReadHalf,
    pub(super) outbox: Outbox,
}

impl Stream {
    /// With what the client has sent behind its request.
    pub(super) fn of(upgraded: Upgraded, queue: NonZeroUsize) -> Option<(Self, Vec<u8>)> {
        let parts = upgraded.downcast::<TokioIo<TcpStream>>().ok()?;
        let (reading, writing) = parts.io.into_inner().into_split();
        let outbox = Outbox::new(writing, queue);
        Some((Self { reading, outbox }, parts.read_buf[..].to_vec()))
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.outbox.close();
    }
}

impl AsyncRead for Stream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.reading).poll_read(context, buffer)
    }
}

impl AsyncWrite for Stream {
    fn poll_write(
        self: Pin<&mut Self>,
        _: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.outbox.send_control(bytes);
        self.outbox.flush();
        Poll::Ready(Ok(bytes.len()))
    }

    /// The library polls with wakers of its own, so waiting for the outbox is left to its caller.
    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.poll_flush(context)
    }
}
