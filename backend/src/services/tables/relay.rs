//! A table that another node runs, as this node's requests and sockets reach it.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use paizhuo_shared::Json;
use paizhuo_shared::protocol::{ActionRequest, Say, TableId, User, UserId};
use paizhuo_shared::table::Request;
use serde::{Deserialize, Serialize};
use tokio::time::sleep;

use super::Tables;
use super::command::{ActionReply, Command, Follower, Following};
use super::inbox::Inbox;
use super::whereabouts::Parting;
use crate::base::errors::Answer;
use crate::base::outbox::{Frame, SocketId};
use crate::services::cluster::{Purpose, Wire};
use crate::store::NodeId;

/// How long a wire that no socket needs is kept for the next request.
const LINGER: Duration = Duration::from_secs(5);

/// A [`Command`] on its way to the table's node. All but the last two are answered, in order.
#[derive(Serialize, Deserialize)]
pub(super) enum Order {
    Look,
    Request(User, Box<Request>),
    State(UserId),
    /// With whether the answer is to have the state.
    Act(UserId, ActionRequest, bool),
    Say(User, Say),
    Subscribe(UserId, SocketId, Following),
    Expire,
    Close,
    Progress(UserId, u8),
    /// With whether the socket had fallen silent.
    Unsubscribe(SocketId, bool),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Report {
    Answer(Answer<Json>),
    Frame(SocketId, Frame),
    /// The node is handing the table over. It has done nothing that it has not answered.
    Leaving,
}

struct Relay {
    wire: Wire,
    unanswered: VecDeque<Box<Command>>,
    viewers: HashMap<SocketId, Follower>,
}

pub(super) async fn run(
    tables: &Tables,
    id: &TableId,
    node: &NodeId,
    inbox: &mut Inbox,
) -> Parting {
    let cluster = tables.cluster.as_ref();
    let Some(wire) = cluster.and_then(|cluster| cluster.open(node, Purpose::Table(id.clone())))
    else {
        return Parting::unreachable();
    };
    let mut relay = Relay {
        wire,
        unanswered: VecDeque::new(),
        viewers: HashMap::new(),
    };
    let untouched = loop {
        let has_room = relay.unanswered.len() < tables.limits.table_queue.get();
        let idle = relay.unanswered.is_empty() && relay.viewers.is_empty();
        tokio::select! {
            report = relay.wire.hear() => match report {
                Some(Report::Answer(result)) => relay.take_answer(result),
                Some(Report::Frame(socket, frame)) => relay.deliver(socket, frame),
                Some(Report::Leaving) => break true,
                None => break false,
            },
            Some(command) = inbox.next(), if has_room => relay.forward(command),
            () = sleep(LINGER), if idle => {
                if tables.release(id, inbox) {
                    return Parting::Idle;
                }
            }
        }
    };
    relay.start_over(id, inbox, untouched);
    Parting::Moved
}

impl Relay {
    fn forward(&mut self, command: Box<Command>) {
        let order = match &*command {
            Command::Look(_) => Order::Look,
            Command::Request(user, request, _) => {
                Order::Request(user.clone(), request.clone().into())
            }
            Command::State(user, _) => Order::State(user.clone()),
            Command::Act(user, request, reply) => {
                let with_state = matches!(reply, ActionReply::Http(_));
                Order::Act(user.clone(), request.clone(), with_state)
            }
            Command::Say(user, say, _) => Order::Say(user.clone(), say.clone()),
            Command::Subscribe(follower, _) => {
                self.viewers.insert(follower.outbox.id(), follower.clone());
                Order::Subscribe(follower.user.clone(), follower.outbox.id(), follower.terms)
            }
            Command::Expire(_) => Order::Expire,
            Command::Close(_) => Order::Close,
            Command::Progress(user, percent) => {
                return self.wire.say(&Order::Progress(user.clone(), *percent));
            }
            Command::Unsubscribe(socket) => return self.drop_viewer(*socket),
        };
        self.wire.say(&order);
        self.unanswered.push_back(command);
    }

    fn take_answer(&mut self, result: Answer<Json>) {
        let Some(command) = self.unanswered.pop_front() else {
            return;
        };
        if let Some(socket) = command.subscriber().filter(|_| result.is_err()) {
            self.end_subscription(socket);
        }
        command.settle(result);
    }

    fn deliver(&mut self, socket: SocketId, frame: Frame) {
        let is_last = frame.is_a("kicked") || frame.is_a("error");
        if let Some(Follower { outbox, .. }) = self.viewers.get(&socket) {
            outbox.send(frame);
        }
        if is_last {
            self.end_subscription(socket);
        }
    }

    /// The table has let the socket go, which must not come back with the next resync.
    fn end_subscription(&mut self, socket: SocketId) {
        let mut later = self.unanswered.iter();
        if later.all(|command| command.subscriber() != Some(socket)) {
            self.drop_viewer(socket);
        }
    }

    fn drop_viewer(&mut self, socket: SocketId) {
        if let Some(Follower { outbox, .. }) = self.viewers.remove(&socket) {
            (self.wire).say(&Order::Unsubscribe(socket, outbox.has_fallen_silent()));
        }
    }

    /// Puts back what the table's next node is to do. Unless the unanswered commands are known to be
    /// `untouched`, any that must not happen twice is dropped, which tells its sender to try again.
    fn start_over(mut self, id: &TableId, inbox: &mut Inbox, untouched: bool) {
        for command in self.unanswered.into_iter().rev() {
            let again = match command.subscriber() {
                Some(socket) => self.viewers.remove(&socket).is_some(),
                None => untouched || command.can_be_repeated(),
            };
            if again {
                inbox.put_back(command);
            }
        }
        for follower in self.viewers.into_values() {
            inbox.resync(id, follower);
        }
    }
}
