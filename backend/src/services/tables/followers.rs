//! The sockets to which a table's messages go.

use std::sync::Arc;

use paizhuo_shared::protocol::compact::{Known, Vocabulary};
use paizhuo_shared::protocol::{FromServer, TableId, UserId};
use paizhuo_shared::table::{Message, SocketId, Subscription};

use super::command::Follower;
use super::inbox::Inbox;
use crate::base::outbox::Frame;

#[derive(Default)]
pub(super) struct Followers {
    /// In the order of their sockets.
    all: Vec<Entry>,
    /// The socket whose action is under way. Its updates wait to go in one write with its answer.
    pub(super) acting: Option<SocketId>,
}

struct Entry {
    socket: SocketId,
    follower: Follower,
    /// What its compact frames have taught it. Followers who know the same share one.
    known: Option<Arc<Known>>,
    has_mail: bool,
}

/// A message as a compact frame, for those who knew one thing and now know another.
struct Packed {
    before: Option<Arc<Known>>,
    frame: Frame,
    after: Arc<Known>,
}

impl Followers {
    pub(super) fn add(&mut self, follower: Follower) -> Subscription {
        let socket = follower.outbox.id();
        let subscription = Subscription {
            socket,
            user: follower.user.clone(),
            views: follower.terms.views,
            since: follower.terms.since,
            resync: follower.terms.resync,
        };
        self.remove(socket);
        let (Ok(place) | Err(place)) = self.place(socket);
        self.all.insert(
            place,
            Entry {
                socket,
                follower,
                known: None,
                has_mail: false,
            },
        );
        subscription
    }

    pub(super) fn remove(&mut self, socket: SocketId) -> Option<Follower> {
        Some(self.all.remove(self.place(socket).ok()?).follower)
    }

    fn place(&self, socket: SocketId) -> Result<usize, usize> {
        self.all.binary_search_by_key(&socket, |entry| entry.socket)
    }

    pub(super) fn users(&self) -> Vec<UserId> {
        self.all.iter().map(|it| it.follower.user.clone()).collect()
    }

    /// Those who are `dismissed` get these messages, and no later ones. Each socket gets one write.
    pub(super) fn deliver(
        &mut self,
        messages: Vec<Message>,
        dismissed: &[SocketId],
        vocabulary: impl Fn() -> Arc<Vocabulary>,
    ) {
        let (mut words, mut newest) = (None, None);
        for Message { to, body } in &messages {
            let text = Frame::text_of(body);
            let packs = matches!(body, FromServer::Update(_) | FromServer::State(_));
            let (mut plain, mut packed) = (None, Vec::<Packed>::new());
            for socket in to {
                let Ok(place) = self.place(*socket) else {
                    continue;
                };
                let entry = &self.all[place];
                let frame = if packs && entry.follower.terms.compact {
                    let address = |known: &Option<Arc<Known>>| known.as_ref().map(Arc::as_ptr);
                    let made = packed
                        .iter()
                        .position(|it| address(&it.before) == address(&entry.known));
                    if made.is_none() {
                        let words = words.get_or_insert_with(&vocabulary);
                        packed.push(self.pack(&text, entry.known.clone(), words, &mut newest));
                    }
                    let Packed { frame, after, .. } = &packed[made.unwrap_or(packed.len() - 1)];
                    self.all[place].known = Some(after.clone());
                    frame.clone()
                } else {
                    plain
                        .get_or_insert_with(|| Frame::Json(text.clone().into()))
                        .clone()
                };
                self.all[place].follower.outbox.hold(frame);
                self.all[place].has_mail = true;
            }
        }
        for entry in self.all.iter_mut().filter(|entry| entry.has_mail) {
            entry.has_mail = false;
            if self.acting != Some(entry.socket) {
                entry.follower.outbox.flush();
            }
        }
        for socket in dismissed {
            self.remove(*socket);
        }
    }

    /// `newest` is what was last taught, which the next follower most likely comes to know too.
    fn pack(
        &self,
        text: &[u8],
        before: Option<Arc<Known>>,
        words: &Arc<Vocabulary>,
        newest: &mut Option<Arc<Known>>,
    ) -> Packed {
        let nothing;
        let known = match &before {
            Some(known) => known,
            None => {
                nothing = Arc::default();
                &nothing
            }
        };
        let (bytes, learnt) = Known::pack(known, words, text);
        let after = learnt.map_or_else(
            || known.clone(),
            |learnt| {
                let others = self.all.iter().filter_map(|it| it.known.as_ref()).take(2);
                let same = newest
                    .iter()
                    .chain(others)
                    .find(|it| ***it == learnt)
                    .cloned();
                newest
                    .insert(same.unwrap_or_else(|| Arc::new(learnt)))
                    .clone()
            },
        );
        Packed {
            frame: Frame::Compact(bytes.into()),
            before,
            after,
        }
    }

    /// Has each subscribe at the table's new node.
    pub(super) fn follow_elsewhere(self, table: &TableId, inbox: &mut Inbox) {
        for entry in self.all.into_iter().rev() {
            inbox.resync(table, entry.follower);
        }
    }
}
