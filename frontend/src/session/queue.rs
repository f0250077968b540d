//! A place in a quick match queue.

use std::cell::Cell;
use std::rc::Rc;

use leptos::prelude::*;
use paizhuo_shared::protocol::{FromClient, FromServer, QueueRequest, Queued, RuleId, TableId};

use super::socket::{News, Socket};
use super::{Link, change};

/// It is made inside a component, and gives the place up when that ends.
#[derive(Clone, Copy)]
pub(crate) struct Queue {
    /// Its `since` is by this device's clock.
    pub(crate) place: RwSignal<Option<Queued>>,
    pub(crate) seated: RwSignal<Option<TableId>>,
    pub(crate) link: RwSignal<Link>,
    request: RwSignal<QueueRequest>,
    socket: StoredValue<Option<Rc<Socket>>, LocalStorage>,
}

impl Queue {
    pub(crate) fn join(rule_id: RuleId, pair: Option<String>) -> Self {
        let queue = Self {
            place: RwSignal::new(None),
            seated: RwSignal::new(None),
            link: RwSignal::new(Link::Connecting),
            request: RwSignal::new(QueueRequest {
                rule_id,
                bots: false,
                pair,
            }),
            socket: StoredValue::new_local(None),
        };
        let ahead = Cell::new(0.0);
        let socket = Socket::new(Box::new(move |news| match news {
            News::Open { .. } => queue.ask(),
            News::ClockOffset(offset) => ahead.set(offset),
            News::Down(link) => change(queue.link, link),
            News::Message(message) => queue.hear(message, ahead.get()),
        }));
        socket.connect();
        queue.socket.set_value(Some(socket));
        queue
    }

    pub(crate) fn take_bots(self) {
        self.request.update(|request| request.bots = true);
        self.ask();
    }

    /// Takes the place back from another window, or tries again at once.
    pub(crate) fn retry(self) {
        change(self.link, Link::Connecting);
        self.with_socket(|socket| socket.connect());
    }

    /// Gives the place up at once. A closed socket's place would be kept for a moment.
    pub(crate) fn cancel(self) {
        self.with_socket(|socket| socket.send(&FromClient::Unqueue));
    }

    fn ask(self) {
        if let Some(request) = self.request.try_get_untracked() {
            self.with_socket(|socket| socket.send(&FromClient::Queue(request)));
        }
    }

    fn hear(self, message: FromServer, server_ahead: f64) {
        match message {
            FromServer::Queued(place) => {
                let since =
                    (place.since as f64 - server_ahead).min(crate::platform::clock::now()) as u64;
                change(self.place, Some(Queued { since, ..place }));
                change(self.link, Link::Live);
            }
            FromServer::Seated(seated) => change(self.seated, Some(seated.table_id)),
            FromServer::Unqueued => self.with_socket(|socket| socket.end(Link::Replaced)),
            FromServer::Error(error) => {
                self.with_socket(|socket| socket.end(Link::Refused(error.into())));
            }
            _ => {}
        }
    }

    fn with_socket(self, act: impl FnOnce(&Rc<Socket>)) {
        if let Some(socket) = self.socket.try_get_value().flatten() {
            act(&socket);
        }
    }
}
