//! What the lobby shows of the tables that are running, and the feed of its changes.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use paizhuo_shared::protocol::{FromServer, LobbyChange, Table, TableId};
use tokio::sync::Notify;

use crate::locked::Locked;
use crate::socket::{Frame, Outbox, Roster, SocketId};

/// Changes are gathered for this long, so that a busy server sends no more messages than a quiet one.
const GATHER: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(crate) struct Lobby {
    board: Locked<Board>,
    changed: Notify,
}

#[derive(Default)]
struct Board {
    /// Unlike the stored tables, these know who is online.
    running: HashMap<TableId, Arc<Table>>,
    followers: HashMap<SocketId, Outbox>,
    /// `None` for a table that has left the lobby.
    news: HashMap<TableId, Option<Arc<Table>>>,
    /// The count that the followers were last sent, unless they have been sent different ones.
    online: Option<u32>,
}

impl Lobby {
    /// Takes note of a running table, once its change has been committed.
    pub(crate) fn show(&self, table: &Arc<Table>, listed: bool, was_listed: bool) {
        let mut board = self.board.lock();
        board.running.insert(table.id.clone(), table.clone());
        if (listed || was_listed) && !board.followers.is_empty() {
            board
                .news
                .insert(table.id.clone(), listed.then(|| table.clone()));
            self.changed.notify_one();
        }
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
            tokio::time::sleep(GATHER).await;
        }
    }

    fn send_news(&self, roster: &Roster) {
        let mut board = self.board.lock();
        let online = roster.online();
        if board.online.replace(online) == Some(online) && board.news.is_empty() {
            return;
        }
        let mut change = LobbyChange {
            online,
            tables: Vec::new(),
            gone: Vec::new(),
        };
        for (id, table) in std::mem::take(&mut board.news) {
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
