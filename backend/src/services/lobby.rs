//! What the lobby shows of the tables that are running, and the feed of its changes.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use paizhuo_shared::protocol::{FromServer, LobbyChange, Table, TableId};
use tokio::sync::Notify;

use crate::base::locked::Locked;
use crate::base::outbox::{Frame, Outbox, SocketId};
use crate::services::cluster::{Cluster, Notice, TABLES_IN_A_LETTER};
use crate::services::roster::Roster;

/// Changes are gathered for this long, so that a busy server sends no more messages than a quiet one.
const GATHER: Duration = Duration::from_millis(250);

/// `None` for a table that has left the lobby.
type News = HashMap<TableId, Option<Arc<Table>>>;

#[derive(Default)]
pub(crate) struct Lobby {
    cluster: Option<Arc<Cluster>>,
    board: Locked<Board>,
    changed: Notify,
}

#[derive(Default)]
struct Board {
    /// Those that run here. Unlike the stored tables, these know who is online.
    running: HashMap<TableId, Arc<Table>>,
    followers: HashMap<SocketId, Outbox>,
    for_followers: News,
    for_other_nodes: News,
    /// The count that the followers were last sent, unless they have been sent different ones.
    online: Option<u32>,
}

impl Lobby {
    pub(crate) fn new(cluster: Option<Arc<Cluster>>) -> Self {
        Self {
            cluster,
            ..Self::default()
        }
    }

    /// Takes note of a running table, once its change has been committed.
    pub(crate) fn show(&self, table: &Arc<Table>, listed: bool, was_listed: bool) {
        let mut board = self.board.lock();
        board.running.insert(table.id.clone(), table.clone());
        if !(listed || was_listed) {
            return;
        }
        let news = || (table.id.clone(), listed.then(|| table.clone()));
        if self.cluster.is_some() {
            board.for_other_nodes.extend([news()]);
            self.changed.notify_one();
        }
        if !board.followers.is_empty() {
            board.for_followers.extend([news()]);
            self.changed.notify_one();
        }
    }

    /// Takes note of another node's changes.
    pub(crate) fn pass_on(&self, news: Vec<(TableId, Option<Arc<Table>>)>) {
        self.board.lock().for_followers.extend(news);
        self.changed.notify_one();
    }

    /// Closes the sockets that follow the lobby, whose clients then read the list again.
    pub(crate) fn resync(&self) {
        self.board
            .lock()
            .followers
            .values()
            .for_each(Outbox::cut_off);
    }

    pub(crate) fn unloaded(&self, table: &TableId) {
        self.board.lock().running.remove(table);
    }

    pub(crate) fn running(&self, table: &TableId) -> Option<Arc<Table>> {
        self.board.lock().running.get(table).cloned()
    }

    pub(crate) fn follow(&self, outbox: &Outbox, roster: &Roster) {
        let mut board = self.board.lock();
        let online = roster.online();
        board.online = board.online.filter(|sent| *sent == online);
        board.followers.insert(outbox.id(), outbox.clone());
        outbox.tell(&FromServer::Lobby(LobbyChange {
            online,
            tables: Vec::new(),
            gone: Vec::new(),
        }));
    }

    pub(crate) fn unfollow(&self, socket: SocketId) {
        self.board.lock().followers.remove(&socket);
    }

    /// A socket has opened or closed.
    pub(crate) fn recount(&self) {
        self.changed.notify_one();
    }

    pub(crate) async fn feed(&self, roster: &Roster) {
        loop {
            self.changed.notified().await;
            self.send_news(roster);
            self.tell_other_nodes();
            tokio::time::sleep(GATHER).await;
        }
    }

    fn tell_other_nodes(&self) {
        let Some(cluster) = &self.cluster else { return };
        let news = Vec::from_iter(std::mem::take(&mut self.board.lock().for_other_nodes));
        for some in news.chunks(TABLES_IN_A_LETTER) {
            cluster.tell_others(Notice::Lobby(some.to_vec()));
        }
    }

    fn send_news(&self, roster: &Roster) {
        let mut board = self.board.lock();
        let online = roster.online();
        if board.online.replace(online) == Some(online) && board.for_followers.is_empty() {
            return;
        }
        let mut change = LobbyChange {
            online,
            tables: Vec::new(),
            gone: Vec::new(),
        };
        for (id, table) in std::mem::take(&mut board.for_followers) {
            match table {
                Some(table) => change.tables.push(Table::clone(&table)),
                None => change.gone.push(id),
            }
        }
        let frame = Frame::of(&FromServer::Lobby(change));
        for follower in board.followers.values() {
            follower.send(frame.clone());
        }
    }
}
