//! What a table's task can be asked. A reply that is dropped tells its sender to try again.

use paizhuo_shared::Json;
use paizhuo_shared::protocol::{
    ActionRequest, ApiError, ChatLine, Say, State, Table, User, UserId,
};
use paizhuo_shared::table::Request;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;

use crate::base::errors::{Answer, busy};
use crate::base::outbox::{Outbox, Receipt, SocketId};

pub(super) type Reply<T> = oneshot::Sender<Answer<T>>;

pub(super) enum Command {
    Look(Reply<Table>),
    Request(User, Request, Reply<Table>),
    State(UserId, Reply<State>),
    Act(UserId, ActionRequest, ActionReply),
    Say(User, Say, Reply<ChatLine>),
    /// In per cent.
    Progress(UserId, u8),
    Subscribe(Follower, Reply<()>),
    Unsubscribe(SocketId),
    /// Close, if still idle.
    Expire(Reply<()>),
    /// Close, whatever is going on.
    Close(Reply<()>),
}

/// A socket that follows a table.
#[derive(Clone)]
pub(super) struct Follower {
    pub(super) user: UserId,
    pub(super) outbox: Outbox,
    pub(super) terms: Following,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Following {
    pub(super) views: bool,
    /// Whether it gets its states and updates as compact frames.
    pub(super) compact: bool,
    /// When its client subscribed.
    pub(super) since: u64,
    /// It is a node that subscribes, for a client that did so before.
    pub(super) resync: bool,
}

pub(super) enum ActionReply {
    Http(Reply<State>),
    Socket(Receipt),
    /// For a socket at another node.
    Node(Reply<()>),
}

impl Command {
    pub(super) fn subscriber(&self) -> Option<SocketId> {
        match self {
            Self::Subscribe(follower, _) => Some(follower.outbox.id()),
            _ => None,
        }
    }

    /// The user who must be a member, if the table is a room's or a site's. The other commands are the server's own.
    pub(super) fn sender(&self) -> Option<&UserId> {
        match self {
            Self::Request(
                _,
                Request::Rename | Request::Erase | Request::HandOver(_) | Request::Expel,
                _,
            ) => None,
            Self::Request(user, ..) | Self::Say(user, ..) => Some(&user.id),
            Self::State(user, _) | Self::Act(user, ..) => Some(user),
            Self::Subscribe(follower, _) => Some(&follower.user),
            _ => None,
        }
    }

    /// Whether obeying it twice does the same as obeying it once.
    pub(super) fn can_be_repeated(&self) -> bool {
        match self {
            Self::Look(_) | Self::State(..) => true,
            Self::Act(_, request, _) => request.action_id.is_some(),
            _ => false,
        }
    }

    pub(super) fn refuse(self, error: ApiError) {
        self.settle(Err(error));
    }

    /// Gives its sender an answer that the table did not make here.
    pub(super) fn settle(self, result: Answer<Json>) {
        fn pass<T: DeserializeOwned>(reply: Reply<T>, result: Answer<Json>) {
            let read = |json: Json| json.parse().map_err(|_| busy());
            answer(reply, result.and_then(read));
        }
        match self {
            Self::Look(reply) | Self::Request(.., reply) => pass(reply, result),
            Self::State(_, reply) | Self::Act(.., ActionReply::Http(reply)) => pass(reply, result),
            Self::Act(.., ActionReply::Socket(receipt)) => receipt.send(result.map(drop)),
            Self::Say(.., reply) => pass(reply, result),
            Self::Act(.., ActionReply::Node(reply))
            | Self::Subscribe(_, reply)
            | Self::Expire(reply)
            | Self::Close(reply) => pass(reply, result),
            Self::Progress(..) | Self::Unsubscribe(_) => {}
        }
    }
}

/// The sender may have gone, which changes nothing.
pub(super) fn answer<T>(reply: Reply<T>, answer: Answer<T>) {
    let _ = reply.send(answer);
}
