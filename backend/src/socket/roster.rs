//! Every live socket, by user. The online count is read from here, and so cannot drift.

use std::collections::HashMap;

use paizhuo_shared::engine::Digest;
use paizhuo_shared::protocol::UserId;

use super::{Outbox, SocketId};
use crate::accounts::Caller;
use crate::errors::{Answer, too_many};
use crate::locked::Locked;

#[derive(Default)]
pub(crate) struct Roster(Locked<HashMap<UserId, Vec<(Digest, Outbox)>>>);

impl Roster {
    pub(super) fn enter(&self, caller: &Caller, outbox: &Outbox, most: usize) -> Answer<()> {
        let mut users = self.0.lock();
        if users.get(&caller.user.id).map_or(0, Vec::len) >= most {
            return Err(too_many(
                "too_many_sockets",
                format!("a user may have {most} sockets open"),
            ));
        }
        let sockets = users
            .entry(caller.user.id.clone())
            .or_insert_with(|| Vec::with_capacity(1));
        sockets.push((caller.token, outbox.clone()));
        Ok(())
    }

    pub(super) fn leave(&self, user: &UserId, socket: SocketId) {
        let mut users = self.0.lock();
        let Some(sockets) = users.get_mut(user) else {
            return;
        };
        sockets.retain(|(_, outbox)| outbox.id() != socket);
        if sockets.is_empty() {
            users.remove(user);
        }
    }

    /// Closes the sockets that were opened with this caller's token.
    pub(crate) fn sign_out(&self, caller: &Caller) {
        for (token, outbox) in self.0.lock().get(&caller.user.id).into_iter().flatten() {
            if *token == caller.token {
                outbox.cut_off();
            }
        }
    }

    /// Closes the sockets that were opened with the user's other tokens.
    pub(crate) fn sign_out_elsewhere(&self, caller: &Caller) {
        for (token, outbox) in self.0.lock().get(&caller.user.id).into_iter().flatten() {
            if *token != caller.token {
                outbox.cut_off();
            }
        }
    }

    /// Closes all of a user's sockets.
    pub(crate) fn cut_off(&self, user: &UserId) {
        for (_, outbox) in self.0.lock().get(user).into_iter().flatten() {
            outbox.cut_off();
        }
    }

    pub(crate) fn has(&self, user: &UserId) -> bool {
        self.0.lock().contains_key(user)
    }

    pub(crate) fn online(&self) -> u32 {
        self.0.lock().len().try_into().unwrap_or(u32::MAX)
    }
}
