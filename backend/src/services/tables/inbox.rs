//! The commands that wait for a table at this node.

use std::collections::VecDeque;

use paizhuo_shared::protocol::{ApiError, Channel, TableId};
use tokio::sync::{mpsc, oneshot};

use super::command::{Command, Follower};

/// Commands are boxed because a channel sets room aside for 32 of them.
pub(super) type Door = mpsc::Sender<Box<Command>>;

pub(super) struct Inbox {
    /// Taken from the queue while the table was between two nodes. They come first.
    held: VecDeque<Box<Command>>,
    queue: mpsc::Receiver<Box<Command>>,
}

impl Inbox {
    pub(super) fn new(capacity: usize) -> (Door, Self) {
        let (door, queue) = mpsc::channel(capacity);
        let held = VecDeque::new();
        (door, Self { held, queue })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.held.is_empty() && self.queue.is_empty()
    }

    pub(super) async fn next(&mut self) -> Option<Box<Command>> {
        match self.held.pop_front() {
            None => self.queue.recv().await,
            held => held,
        }
    }

    pub(super) fn put_back(&mut self, command: Box<Command>) {
        self.held.push_front(command);
    }

    /// Has a socket that followed the table subscribe again first of all, which sends it a fresh state.
    pub(super) fn resync(&mut self, table: &TableId, mut follower: Follower) {
        let (reply, answer) = oneshot::channel();
        let (socket, channel) = (follower.outbox.clone(), Channel::Table(table.clone()));
        tokio::spawn(async move {
            if let Ok(Err(error)) = answer.await {
                socket.refuse(channel, error);
            }
        });
        follower.terms.resync = true;
        self.put_back(Box::new(Command::Subscribe(follower, reply)));
    }

    /// Refuses all that waits, but for resyncs, which wait for as long as their sockets last.
    pub(super) fn turn_away(&mut self, error: &ApiError) {
        let mut waiting = std::mem::take(&mut self.held);
        waiting.extend(std::iter::from_fn(|| self.queue.try_recv().ok()));
        for command in waiting {
            match *command {
                Command::Subscribe(ref follower, _) if follower.terms.resync => {
                    self.held.push_back(command)
                }
                Command::Unsubscribe(gone) => {
                    self.held.retain(|held| held.subscriber() != Some(gone))
                }
                _ => command.refuse(error.clone()),
            }
        }
    }
}
