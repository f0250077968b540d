//! The other end of a relay: another node's requests and sockets, as a table here meets them.

use std::collections::HashMap;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use futures_util::stream::FuturesOrdered;
use futures_util::{FutureExt, StreamExt};
use paizhuo_shared::Json;
use paizhuo_shared::protocol::TableId;
use serde::Serialize;
use tokio::sync::{oneshot, watch};

use super::Tables;
use super::command::{ActionReply, Command, Follower, Reply};
use super::relay::{Order, Report};
use crate::base::errors::{Answer, busy};
use crate::base::outbox::{Outbox, SocketId};
use crate::services::cluster::{Speaker, Wire};

struct Visit {
    tables: Arc<Tables>,
    id: TableId,
    speaker: Speaker,
    answers: FuturesOrdered<BoxFuture<'static, Answer<Json>>>,
    /// By the ids that the sockets have at their own node.
    outboxes: HashMap<SocketId, Outbox>,
}

impl Tables {
    /// Serves a relay until its wire breaks, or this node hands over.
    pub(crate) async fn serve_node(
        self: Arc<Self>,
        id: TableId,
        mut wire: Wire,
        mut handover: watch::Receiver<bool>,
    ) {
        let mut visit = Visit {
            tables: self,
            id,
            speaker: wire.speaker(),
            answers: FuturesOrdered::new(),
            outboxes: HashMap::new(),
        };
        while !*handover.borrow() {
            let order = tokio::select! {
                biased;
                Some(answer) = visit.answers.next() => {
                    wire.say(&Report::Answer(answer));
                    continue;
                }
                _ = handover.changed() => break,
                order = wire.hear() => order,
            };
            match order {
                Some(order) => visit.take(order).await,
                None => return visit.end().await,
            }
        }
        while let Some(answer) = visit.answers.next().await {
            wire.say(&Report::Answer(answer));
        }
        wire.say(&Report::Leaving);
    }
}

impl Visit {
    async fn take(&mut self, order: Order) {
        match order {
            Order::Look => self.call(Command::Look),
            Order::Request(user, request) => {
                self.call(|reply| Command::Request(user, *request, reply))
            }
            Order::State(user) => self.call(|reply| Command::State(user, reply)),
            Order::Act(user, request, with_state) => {
                let act = |reply| Command::Act(user, request, reply);
                match with_state {
                    true => self.call(|reply| act(ActionReply::Http(reply))),
                    false => self.call(|reply| act(ActionReply::Node(reply))),
                }
            }
            Order::Say(user, say) => self.call(|reply| Command::Say(user, say, reply)),
            Order::Subscribe(user, socket, terms) => {
                let speaker = self.speaker.clone();
                let relayed =
                    || Outbox::relayed(move |frame| speaker.say(&Report::Frame(socket, frame)));
                let outbox = self.outboxes.entry(socket).or_insert_with(relayed).clone();
                let follower = Follower {
                    user,
                    outbox,
                    terms,
                };
                self.call(|reply| Command::Subscribe(follower, reply));
            }
            Order::Expire => self.call(Command::Expire),
            Order::Close => self.call(Command::Close),
            Order::Progress(user, percent) => self.tables.progress(&self.id, user, percent),
            Order::Unsubscribe(socket, silent) => {
                if let Some(outbox) = self.outboxes.remove(&socket) {
                    if silent {
                        outbox.fall_silent();
                    }
                    self.tables.unsubscribe(&self.id, outbox.id()).await;
                }
            }
        }
    }

    fn call<T: Serialize + Send + 'static>(&mut self, command: impl FnOnce(Reply<T>) -> Command) {
        let (reply, answer) = oneshot::channel();
        self.tables.send(&self.id, command(reply));
        let answer = answer.map(|answer| Ok(Json::of(&answer.map_err(|_| busy())??)));
        self.answers.push_back(answer.boxed());
    }

    async fn end(self) {
        for outbox in self.outboxes.into_values() {
            self.tables.unsubscribe(&self.id, outbox.id()).await;
        }
    }
}
