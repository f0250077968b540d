//! A room and its chat, kept up to date over a socket of their own.

use std::cell::OnceCell;
use std::rc::{Rc, Weak};

use leptos::prelude::*;
use paizhuo_shared::protocol::{
    Channel, FromClient, FromServer, Room, RoomId, RoomLine, RoomNews, Subscription,
};

use super::socket::{News, Socket};
use super::{Link, change};

const LINES: usize = 200;

#[derive(Clone, Copy)]
pub(crate) struct LiveRoom {
    /// `None` until it has come.
    pub(crate) room: RwSignal<Option<Room>>,
    /// Oldest first. It is set before `room` is.
    pub(crate) chat: RwSignal<Vec<RoomLine>>,
    pub(crate) link: RwSignal<Link>,
}

impl LiveRoom {
    /// It lasts as long as the calling component. `known` shows until the socket has news.
    pub(crate) fn follow(id: RoomId, known: Option<Room>) -> Self {
        let live = Self {
            room: RwSignal::new(known),
            chat: RwSignal::default(),
            link: RwSignal::new(Link::Connecting),
        };
        let own = Rc::new(OnceCell::<Weak<Socket>>::new());
        let its = own.clone();
        let socket = Socket::new(Box::new(move |news| match news {
            News::Open { .. } => {
                let (channel, views) = (Channel::Room(id.clone()), false);
                if let Some(socket) = its.get().and_then(Weak::upgrade) {
                    socket.send(&FromClient::Subscribe(Subscription { channel, views }));
                }
            }
            News::Down(link) => change(live.link, link),
            News::Message(FromServer::Room(news)) => live.take(&news),
            News::Message(_) | News::ClockOffset(_) => {}
        }));
        _ = own.set(Rc::downgrade(&socket));
        socket.connect();
        StoredValue::new_local(socket);
        live
    }

    fn take(self, news: &RoomNews) {
        let (Ok(room), Ok(lines)) = (news.room.parse(), news.chat.parse::<Vec<RoomLine>>()) else {
            return change(self.link, Link::Outdated);
        };
        // The first message on a socket has all the lines that are kept.
        let is_live = self.link.try_get_untracked() == Some(Link::Live);
        let mut chat = self
            .chat
            .try_get_untracked()
            .filter(|_| is_live)
            .unwrap_or_default();
        chat.extend(lines);
        chat.drain(..chat.len().saturating_sub(LINES));
        change(self.chat, chat);
        change(self.room, Some(room));
        change(self.link, Link::Live);
    }

    /// Something about the room, or a blank until it has come. It is reactive.
    pub(crate) fn of<T: Default>(self, read: impl FnOnce(&Room) -> T) -> T {
        self.room.read().as_ref().map(read).unwrap_or_default()
    }

    pub(crate) fn id(self) -> RoomId {
        untrack(|| self.of(|room| room.id.clone()))
    }
}
