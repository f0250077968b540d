//! The sockets to which a table's messages go.

use std::collections::BTreeMap;

use paizhuo_shared::protocol::{TableId, UserId};
use paizhuo_shared::table::{Message, SocketId, Subscription};

use super::command::Follower;
use super::inbox::Inbox;
use crate::base::outbox::Frame;

#[derive(Default)]
pub(super) struct Followers(BTreeMap<SocketId, Follower>);

impl Followers {
    pub(super) fn add(&mut self, follower: Follower) -> Subscription {
        let subscription = Subscription {
            socket: follower.outbox.id(),
            user: follower.user.clone(),
            views: follower.terms.views,
            since: follower.terms.since,
            resync: follower.terms.resync,
        };
        self.0.insert(subscription.socket, follower);
        subscription
    }

    pub(super) fn remove(&mut self, socket: SocketId) -> Option<Follower> {
        self.0.remove(&socket)
    }

    pub(super) fn users(&self) -> Vec<UserId> {
        self.0.values().map(|it| it.user.clone()).collect()
    }

    /// Those who are `dismissed` get these messages, and no later ones.
    pub(super) fn deliver(&mut self, messages: Vec<Message>, dismissed: &[SocketId]) {
        for Message { to, body } in messages {
            let frame = Frame::of(&body);
            for follower in to.iter().filter_map(|socket| self.0.get(socket)) {
                follower.outbox.send(frame.clone());
            }
        }
        for socket in dismissed {
            self.0.remove(socket);
        }
    }

    /// Has each subscribe at the table's new node.
    pub(super) fn follow_elsewhere(self, table: &TableId, inbox: &mut Inbox) {
        for follower in self.0.into_values().rev() {
            inbox.resync(table, follower);
        }
    }
}
