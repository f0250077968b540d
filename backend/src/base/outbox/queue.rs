//! The frames that wait for a socket, and their writing.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::num::NonZeroUsize;
use std::task::{Context, Poll, Waker, ready};

use tokio::net::tcp::OwnedWriteHalf;

use super::Frame;

/// More frames join a write until it has this many bytes.
const WRITE_BYTES: usize = 32 << 10;
/// Room for more frames than this is given back once they have gone.
const KEPT_FRAMES: usize = 2;

pub(super) struct Queue {
    /// `None` once the socket is closed.
    stream: Option<OwnedWriteHalf>,
    capacity: NonZeroUsize,
    frames: VecDeque<Frame>,
    /// What is left of a write that the system took only in part.
    unwritten: Vec<u8>,
    /// A frame was lost, so no later message may follow.
    pub(super) cut_off: bool,
    /// The socket's own task.
    task: Waker,
}

impl Queue {
    pub(super) fn new(stream: OwnedWriteHalf, capacity: NonZeroUsize) -> Self {
        Self {
            stream: Some(stream),
            capacity,
            frames: VecDeque::new(),
            unwritten: Vec::new(),
            cut_off: false,
            task: Waker::noop().clone(),
        }
    }

    pub(super) fn push(&mut self, frame: Frame) {
        if self.frames.len() >= self.capacity.get() {
            self.write();
        }
        if self.frames.len() >= self.capacity.get() {
            self.end();
        } else if !self.cut_off {
            self.frames.push_back(frame);
        }
    }

    /// It takes the place of all that has not begun to be written, and only the library's frames follow.
    pub(super) fn push_last(&mut self, frame: Option<Frame>) {
        self.cut_off = true;
        self.frames = frame.into_iter().collect();
    }

    /// The library writes once for each frame that it has read, and nothing is read while frames wait.
    pub(super) fn push_control(&mut self, frame: Frame) {
        self.frames.push_back(frame);
    }

    pub(super) fn end(&mut self) {
        self.cut_off = true;
        self.wake();
    }

    pub(super) fn close(&mut self) {
        self.push_last(None);
        (self.stream, self.unwritten) = (None, Vec::new());
    }

    pub(super) fn wake(&self) {
        self.task.wake_by_ref();
    }

    pub(super) fn attend(&mut self, context: &Context<'_>) {
        self.task.clone_from(context.waker());
    }

    /// Writes what the system takes at once. True if nothing is left.
    pub(super) fn write(&mut self) -> bool {
        while !(self.frames.is_empty() && self.unwritten.is_empty()) {
            if self.unwritten.is_empty() {
                self.unwritten.reserve(512);
                while self.unwritten.len() < WRITE_BYTES
                    && let Some(frame) = self.frames.pop_front()
                {
                    frame.append_to(&mut self.unwritten);
                }
            }
            match (self.stream.as_ref()).map(|stream| stream.try_write(&self.unwritten)) {
                Some(Ok(written)) => drop(self.unwritten.drain(..written)),
                Some(Err(error)) if error.kind() == ErrorKind::WouldBlock => return false,
                Some(Err(_)) | None => {
                    self.close();
                    self.wake();
                }
            }
        }
        self.unwritten = Vec::new();
        self.frames.shrink_to(KEPT_FRAMES);
        true
    }

    /// Ready once nothing is left, which is so too if the socket has failed.
    pub(super) fn poll_write(&mut self, context: &mut Context<'_>) -> Poll<()> {
        self.attend(context);
        while !self.write() {
            if let Some(stream) = &self.stream
                && ready!(stream.as_ref().poll_write_ready(context)).is_err()
            {
                self.close();
            }
        }
        Poll::Ready(())
    }
}
