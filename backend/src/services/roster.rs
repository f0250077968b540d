//! Every live socket of this node, by user. The online count is read from here, and so cannot drift.

use std::collections::{HashMap, HashSet};

use paizhuo_shared::engine::Digest;
use paizhuo_shared::protocol::UserId;

use crate::base::errors::{Answer, too_many};
use crate::base::locked::Locked;
use crate::base::outbox::{Outbox, SocketId};

#[derive(Default)]
pub(crate) struct Roster {
    users: Locked<HashMap<UserId, Vec<(Digest, Outbox)>>>,
    /// At how many nodes each user has sockets, this one among them.
    places: Locked<HashMap<UserId, u32>>,
}

impl Roster {
    pub(crate) fn enter(
        &self,
        user: &UserId,
        token: Digest,
        outbox: &Outbox,
        most: usize,
    ) -> Answer<()> {
        let mut users = self.users.lock();
        if users.get(user).map_or(0, Vec::len) >= most {
            return Err(too_many(
                "too_many_sockets",
                format!("a user may have {most} sockets open"),
            ));
        }
        let sockets = users
            .entry(user.clone())
            .or_insert_with(|| Vec::with_capacity(1));
        if sockets.is_empty() {
            self.came_to_a_node(user);
        }
        sockets.push((token, outbox.clone()));
        Ok(())
    }

    pub(crate) fn leave(&self, user: &UserId, socket: SocketId) {
        let mut users = self.users.lock();
        let Some(sockets) = users.get_mut(user) else {
            return;
        };
        sockets.retain(|(_, outbox)| outbox.id() != socket);
        if sockets.is_empty() {
            users.remove(user);
            self.left_a_node(user);
        }
    }

    /// Closes those of a user's sockets that were opened with a token that has `ended`.
    pub(crate) fn sign_out(&self, user: &UserId, ended: impl Fn(Digest) -> bool) {
        for (token, outbox) in self.users.lock().get(user).into_iter().flatten() {
            if ended(*token) {
                outbox.cut_off();
            }
        }
    }

    /// Closes all of a user's sockets.
    pub(crate) fn cut_off(&self, user: &UserId) {
        self.sign_out(user, |_| true);
    }

    pub(crate) fn cut_off_all(&self) {
        for (_, outbox) in self.users.lock().values().flatten() {
            outbox.cut_off();
        }
    }

    pub(crate) fn has(&self, user: &UserId) -> bool {
        self.users.lock().contains_key(user)
    }

    /// Whether they have a socket at any node.
    pub(crate) fn is_online(&self, user: &UserId) -> bool {
        self.places.lock().contains_key(user)
    }

    /// The tokens with which sockets were opened: by one user, or by all.
    pub(crate) fn tokens(&self, only: Option<&UserId>) -> Vec<(UserId, Digest)> {
        let users = self.users.lock();
        let chosen: Vec<_> = match only {
            Some(user) => users.get_key_value(user).into_iter().collect(),
            None => users.iter().collect(),
        };
        let tokens = chosen
            .into_iter()
            .flat_map(|(user, sockets)| sockets.iter().map(|(token, _)| (user.clone(), *token)));
        tokens.collect()
    }

    pub(crate) fn sockets(&self) -> usize {
        self.users.lock().values().map(Vec::len).sum()
    }

    pub(crate) fn users_here(&self) -> HashSet<UserId> {
        self.users.lock().keys().cloned().collect()
    }

    pub(crate) fn came_to_a_node(&self, user: &UserId) {
        *self.places.lock().entry(user.clone()).or_default() += 1;
    }

    pub(crate) fn left_a_node(&self, user: &UserId) {
        let mut places = self.places.lock();
        match places.get_mut(user) {
            Some(nodes) if *nodes > 1 => *nodes -= 1,
            _ => drop(places.remove(user)),
        }
    }

    /// Over all nodes, and each user once.
    pub(crate) fn online(&self) -> u32 {
        self.places.lock().len().try_into().unwrap_or(u32::MAX)
    }

    pub(crate) fn online_here(&self) -> u32 {
        self.users.lock().len().try_into().unwrap_or(u32::MAX)
    }
}
