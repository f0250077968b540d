//! When a user becomes another, or is deleted: what follows for their seats.

use std::sync::Arc;

use paizhuo_shared::protocol::{TableId, User};
use paizhuo_shared::table::{Document, Request};
use tokio::sync::oneshot;

use super::Tables;
use super::command::Command;
use crate::base::errors::Answer;
use crate::services::cluster::Notice;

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

    /// Takes the name of a user who is being deleted off the sheets of the tables that they have left.
    pub(crate) async fn erase(self: &Arc<Self>, user: &User) -> Answer<()> {
        let tables = self.store.table_ids_of_onlooker(&user.id).await?;
        self.ask_each(tables, user, Request::Erase).await
    }

    /// Takes it off the chat too. Anybody may have spoken anywhere, and only memory knows where.
    pub(crate) async fn erase_here(&self, user: &User) {
        let doors: Vec<_> = self.running.lock().values().cloned().collect();
        for door in doors {
            let erase = Command::Request(user.clone(), Request::Erase, oneshot::channel().0);
            let _ = door.send(Box::new(erase)).await;
        }
    }

    /// For a user who has just been deleted, and may have taken a seat meanwhile. A seat that is
    /// stored later still is found by its table.
    pub(crate) async fn see_off(self: &Arc<Self>, user: &User) -> Answer<()> {
        if let Some(cluster) = &self.cluster {
            cluster.tell_others(Notice::Deleted(user.clone()));
        }
        let left = self.leave_all(user).await;
        self.erase_here(user).await;
        left?;
        Ok(self.store.delete_user(&user.id).await?)
    }

    /// Gives a guest's seats and tables to an account. Where both sit, the guest leaves. The
    /// stored rounds, those in play too, are the caller's to change.
    pub(crate) async fn hand_over(self: &Arc<Self>, from: &User, to: &User) -> Answer<()> {
        let mut tables = self.store.table_ids_of_user(&from.id).await?;
        tables.extend(self.store.table_ids_of_onlooker(&from.id).await?);
        let request = Request::HandOver(to.clone());
        self.ask_each(tables, from, request).await
    }

    /// It tries every table, and then gives the last failure that has left something to do.
    pub(super) async fn ask_each(
        self: &Arc<Self>,
        tables: Vec<TableId>,
        user: &User,
        request: Request,
    ) -> Answer<()> {
        let leaves = matches!(request, Request::Leave);
        let is_undone = |it: Document| !it.closed && (!leaves || it.has_joined(&user.id));
        let mut done = Ok(());
        for id in tables {
            if let Err(error) = self.request(&id, user.clone(), request.clone()).await
                && self.store.table(&id).await?.is_some_and(is_undone)
            {
                done = Err(error);
            }
        }
        done
    }
}
