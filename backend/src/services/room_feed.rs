//! The sockets that follow rooms. A change only marks its room, which is then read afresh for all
//! of them, so that whoever is no longer a member is never sent it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use paizhuo_shared::Json;
use paizhuo_shared::protocol::{Channel, FromServer, Room, RoomId, RoomLine, RoomNews, UserId};
use tokio::sync::Notify;

use crate::base::errors::not_found;
use crate::base::locked::Locked;
use crate::base::outbox::{Frame, Outbox, SocketId};
use crate::services::cluster::{Cluster, Notice};
use crate::services::roster::Roster;

/// How soon followers learn who has come or gone.
const GLANCE: Duration = Duration::from_millis(500);
/// A room is read again this often even if nothing marked it: its evening may have ended, or a notice been lost.
const REFRESH: Duration = Duration::from_secs(15);

#[derive(Default)]
pub(crate) struct RoomFeed {
    cluster: Option<Arc<Cluster>>,
    board: Locked<Board>,
    changed: Notify,
}

#[derive(Default)]
struct Board {
    followed: HashMap<RoomId, Followed>,
    for_other_nodes: HashSet<RoomId>,
}

#[derive(Default)]
struct Followed {
    followers: HashMap<SocketId, Follower>,
    /// As it was last sent.
    sent: Option<Room>,
    /// When it was last read, unless it has been marked since.
    read: Option<Instant>,
}

struct Follower {
    user: UserId,
    outbox: Outbox,
    /// The number of the last line that it was sent. `None` before its first message.
    heard: Option<u64>,
    /// Whether a reading of the room has begun since it came.
    is_due: bool,
}

impl RoomFeed {
    pub(crate) fn new(cluster: Option<Arc<Cluster>>) -> Self {
        Self {
            cluster,
            ..Self::default()
        }
    }

    /// For a change that has been committed.
    pub(crate) fn touch(&self, room: &RoomId) {
        if self.cluster.is_some() {
            self.board.lock().for_other_nodes.insert(room.clone());
        }
        self.touch_here(room);
    }

    pub(crate) fn touch_here(&self, room: &RoomId) {
        if let Some(followed) = self.board.lock().followed.get_mut(room) {
            followed.read = None;
        }
        self.changed.notify_one();
    }

    pub(crate) fn follow(&self, room: &RoomId, user: UserId, outbox: Outbox) {
        let (socket, heard, is_due) = (outbox.id(), None, false);
        let follower = Follower {
            user,
            outbox,
            heard,
            is_due,
        };
        (self
            .board
            .lock()
            .followed
            .entry(room.clone())
            .or_default()
            .followers)
            .insert(socket, follower);
        self.touch_here(room);
    }

    pub(crate) fn unfollow(&self, room: &RoomId, socket: SocketId) {
        let followed = &mut self.board.lock().followed;
        if let Some(it) = followed.get_mut(room) {
            it.followers.remove(&socket);
            if it.followers.is_empty() {
                followed.remove(room);
            }
        }
    }

    /// Waits a little, and gives the rooms to read, each with the last line that all of its followers have.
    pub(super) async fn due(&self, roster: &Roster) -> Vec<(RoomId, u64)> {
        let changed = self.changed.notified();
        if self.board.lock().followed.is_empty() {
            changed.await;
        } else {
            let _ = tokio::time::timeout(GLANCE, changed).await;
        }
        let mut board = self.board.lock();
        let news = Vec::from_iter(board.for_other_nodes.drain());
        if let Some(cluster) = self.cluster.as_ref().filter(|_| !news.is_empty()) {
            cluster.tell_others(Notice::Rooms(news));
        }
        let mut due = Vec::new();
        for (id, room) in &mut board.followed {
            let mut members = room.sent.iter().flat_map(|it| &it.members);
            let has_moved = members.any(|it| it.online != roster.is_online(&it.user_id));
            if has_moved || room.read.is_none_or(|read| read.elapsed() > REFRESH) {
                room.read = Some(Instant::now());
                room.followers.values_mut().for_each(|it| it.is_due = true);
                let heard = room.followers.values().map(|it| it.heard.unwrap_or(0));
                due.push((id.clone(), heard.min().unwrap_or(0)));
            }
        }
        due
    }

    /// Without a `room`, it has gone.
    pub(super) fn deliver(&self, id: &RoomId, room: Option<Room>, lines: &[RoomLine]) {
        let mut board = self.board.lock();
        let Some(followed) = board.followed.get_mut(id) else {
            return;
        };
        let (is_news, text) = (room != followed.sent, Json::of(&room));
        let mut frames = HashMap::new();
        followed.followers.retain(|_, it| {
            let heard = it.heard.unwrap_or(0);
            // It came while the room was being read, which has marked the room again.
            if !it.is_due {
                return true;
            }
            if room
                .as_ref()
                .and_then(|room| room.member(&it.user))
                .is_none()
            {
                it.outbox
                    .refuse(Channel::Room(id.clone()), not_found("room"));
                return false;
            }
            let unheard = &lines[lines.partition_point(|line| line.id <= heard)..];
            if is_news || it.heard.is_none() || !unheard.is_empty() {
                let frame = frames.entry(unheard.len()).or_insert_with(|| {
                    let (room, chat) = (text.clone(), Json::of(unheard));
                    Frame::of(&FromServer::Room(RoomNews { room, chat }))
                });
                it.outbox.send(frame.clone());
                it.heard = Some(unheard.last().map_or(heard, |line| line.id));
            }
            true
        });
        followed.sent = room;
    }
}
