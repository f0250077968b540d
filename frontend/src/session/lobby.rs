//! The live list of public tables.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use gloo_timers::callback::Interval;
use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::protocol::{Channel, FromClient, FromServer, LobbyChange, Subscription, Table};

use super::socket::{News, Socket};
use super::{Link, change};
use crate::platform::api;

/// How often the list is fetched while no socket keeps it fresh.
const POLL_MS: u32 = 4_000;
const MOST_TABLES: usize = 200;

#[derive(Clone, Copy)]
pub(crate) struct Lobby {
    /// Newest first, and `None` until the list has come.
    pub(crate) tables: RwSignal<Option<Vec<Table>>>,
    /// Users with a live socket, when that is known.
    pub(crate) online: RwSignal<Option<u32>>,
    pub(crate) link: RwSignal<Link>,
}

/// It lasts as long as the calling component. A socket needs a user, and looking must not make one,
/// so a new visitor's list is polled.
pub(crate) fn lobby() -> Lobby {
    let lobby = Lobby {
        tables: RwSignal::new(None),
        online: RwSignal::new(None),
        link: RwSignal::new(Link::Connecting),
    };
    let follower = Rc::new_cyclic(|weak: &Weak<Follower>| {
        let (listener, poller) = (weak.clone(), weak.clone());
        Follower {
            lobby,
            socket: Socket::new(Box::new(move |news| {
                if let Some(this) = listener.upgrade() {
                    this.hear(news);
                }
            })),
            overtaking: RefCell::default(),
            _poll: Interval::new(POLL_MS, move || {
                if let Some(this) = poller.upgrade().filter(|this| this.needs_polling()) {
                    this.fetch();
                }
            }),
        }
    });
    follower.fetch();
    follower.socket.clone().connect_for_any_user();
    StoredValue::new_local(follower);
    lobby
}

struct Follower {
    lobby: Lobby,
    socket: Rc<Socket>,
    /// Set while the list is being fetched: the changes that may be newer than it.
    overtaking: RefCell<Option<Vec<LobbyChange>>>,
    _poll: Interval,
}

impl Follower {
    fn is_subscribed(&self) -> bool {
        self.lobby.online.try_get_untracked().flatten().is_some()
    }

    fn needs_polling(&self) -> bool {
        let live = self.is_subscribed() && self.lobby.link.get_untracked() == Link::Live;
        !live && !document().hidden() && self.overtaking.borrow().is_none()
    }

    fn hear(self: Rc<Self>, news: News) {
        match news {
            News::Open { .. } => self.socket.send(&FromClient::Subscribe(Subscription {
                channel: Channel::Lobby,
                views: false,
            })),
            News::Down(link) => {
                change(self.lobby.online, None);
                change(self.lobby.link, link);
            }
            News::Message(FromServer::Lobby(news)) => {
                if !self.is_subscribed() {
                    self.fetch();
                }
                change(self.lobby.online, Some(news.online));
                if let Some(mut tables) = self.lobby.tables.try_get_untracked().flatten() {
                    apply(&mut tables, &news);
                    change(self.lobby.tables, Some(tables));
                }
                if let Some(overtaking) = &mut *self.overtaking.borrow_mut() {
                    overtaking.push(news);
                }
            }
            News::Message(_) | News::ClockOffset(_) => {}
        }
    }

    fn fetch(self: &Rc<Self>) {
        self.overtaking.borrow_mut().get_or_insert_default();
        let weak = Rc::downgrade(self);
        spawn_local(async move {
            let list = api::tables(None).await;
            let Some(this) = weak.upgrade() else { return };
            let overtaking = this.overtaking.take().unwrap_or_default();
            let link = match list {
                Ok(mut list) => {
                    for news in &overtaking {
                        apply(&mut list.items, news);
                    }
                    change(this.lobby.tables, Some(list.items));
                    Link::Live
                }
                Err(error) if api::is_offline(&error) => Link::Offline,
                Err(_) => Link::Reconnecting,
            };
            if this.lobby.link.try_get_untracked() != Some(Link::Outdated) {
                change(this.lobby.link, link);
            }
        });
    }
}

fn apply(tables: &mut Vec<Table>, news: &LobbyChange) {
    for table in &news.tables {
        match tables.iter_mut().find(|known| known.id == table.id) {
            Some(known) => known.clone_from(table),
            None => tables.insert(0, table.clone()),
        }
    }
    tables.retain(|table| !news.gone.contains(&table.id));
    tables.truncate(MOST_TABLES);
}
