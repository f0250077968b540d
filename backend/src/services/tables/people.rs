//! When a user becomes another, or is deleted: what follows for their seats.

use std::sync::Arc;

use paizhuo_shared::protocol::{ErrorCode, TableId, User, UserId};

use super::live_round::LiveRound;
use super::task::Task;
use super::{Request, Tables};
use crate::base::errors::Answer;
use crate::store::{Participant, StoredRound};

impl Tables {
    /// Tells a user's tables of their new nickname.
    pub(crate) async fn rename(self: &Arc<Self>, user: &User) -> Answer<()> {
        for id in self.store.table_ids_of_user(&user.id).await? {
            // A table that cannot take it now learns the name from the user's next request.
            let _ = self.request(&id, user.clone(), Request::Rename).await;
        }
        Ok(())
    }

    /// Bots take the user's seats.
    pub(crate) async fn leave_all(self: &Arc<Self>, user: &User) -> Answer<()> {
        let seated = self.store.table_ids_of_user(&user.id).await?;
        self.ask_each(seated, user, Request::Leave).await
    }

    /// For a user who has just been deleted, and may have taken a seat meanwhile. A seat that is
    /// stored later still is found by its table, in [`Task::dismiss_the_deleted`].
    pub(crate) async fn see_off(self: &Arc<Self>, user: &User) -> Answer<()> {
        self.leave_all(user).await?;
        Ok(self.store.delete_user(&user.id).await?)
    }

    /// Gives a guest's seats and tables to an account. Where both sit, the guest leaves. The
    /// stored rounds, those in play too, are the caller's to change.
    pub(crate) async fn hand_over(self: &Arc<Self>, from: &User, to: &User) -> Answer<()> {
        let mut tables = self.store.table_ids_of_user(&from.id).await?;
        for id in self.store.table_ids_of_onlooker(&from.id).await? {
            if self.document(&id).await?.settings.password_hash.is_some() {
                tables.push(id);
            }
        }
        let request = Request::HandOver(to.clone());
        self.ask_each(tables, from, request).await
    }

    /// It tries every table, and then gives the last failure, if any.
    async fn ask_each(
        self: &Arc<Self>,
        tables: Vec<TableId>,
        user: &User,
        request: Request,
    ) -> Answer<()> {
        let mut done = Ok(());
        for id in tables {
            match self.request(&id, user.clone(), request.clone()).await {
                Err(error) if error.code == ErrorCode::Unavailable => done = Err(error),
                // Any other refusal means that they have no seat there by now.
                _ => {}
            }
        }
        done
    }
}

impl Task {
    pub(super) fn leave(&mut self, user: &UserId) -> Answer<()> {
        self.walk_out(user)?;
        self.document.leave(user)?;
        if self.edit().everyone().next().is_none() {
            self.close()?;
        }
        Ok(())
    }

    pub(super) fn hand_over(&mut self, from: &UserId, to: &User) -> Answer<()> {
        if !self.document.has_joined(from) {
            if self.members.contains_key(from) {
                self.let_in(&to.id);
            }
            return Ok(());
        }
        if self.document.owner == *from {
            self.edit().owner = to.id.clone();
        }
        if self.document.has_joined(&to.id) {
            return self.leave(from);
        }
        if let Some(person) = self.edit().person_mut(from) {
            (person.user_id, person.nickname) = (to.id.clone(), to.nickname.clone());
        }
        // Nobody is paid and rated for two seats of one round.
        let is_new = |live: &&mut LiveRound| {
            let mut players = live.stored.players.iter().flatten();
            players.all(|player| player.user_id != to.id)
        };
        if let Some(live) = self.live.as_mut().filter(is_new) {
            let mut round = StoredRound::clone(&live.stored);
            for player in round.players.iter_mut().flatten() {
                if player.user_id == *from {
                    *player = Participant {
                        user_id: to.id.clone(),
                        nickname: to.nickname.clone(),
                    };
                }
            }
            live.stored = Arc::new(round);
        }
        Ok(())
    }

    /// Frees the seats of users who no longer exist. It is asked after the commit that let somebody
    /// in, so either it sees their deletion, or that sees their seat.
    pub(super) async fn dismiss_the_deleted(&mut self) -> Answer<()> {
        let deleted = self.tables.store.deleted_members(&self.document.id).await?;
        for user in deleted {
            if self.document.has_joined(&user) {
                self.leave(&user)?;
            }
            self.members.remove(&user);
            self.unsaved.members.push((user, None));
            self.edit();
        }
        Ok(())
    }
}
