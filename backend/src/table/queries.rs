//! What is read about tables straight from the store, without loading them.

use paizhuo_shared::engine::Record;
use paizhuo_shared::protocol::{
    List, RatingChange, RoundId, RoundSummary, Table, TableId, TableStatus, UserId,
};

use super::Tables;
use super::document::Document;
use crate::errors::{Answer, not_found, password_required, round_in_play};
use crate::store::{Page, StoreError, StoredRound};

impl Tables {
    pub(crate) async fn listed(
        &self,
        rule: Option<&str>,
        status: Option<TableStatus>,
        page: Page,
    ) -> Answer<List<Table>> {
        Ok(self
            .shown(self.store.listed_tables(rule, status, page).await?)
            .await)
    }

    /// For an admin: private tables too, each as a spectator would see it.
    pub(crate) async fn all(
        &self,
        rule: Option<&str>,
        idle: bool,
        page: Page,
    ) -> Answer<List<Table>> {
        Ok(self
            .shown(self.store.all_tables(rule, idle, page).await?)
            .await)
    }

    pub(crate) async fn of_user(&self, user: &UserId, page: Page) -> Answer<List<Table>> {
        Ok(self
            .shown(self.store.tables_of_user(user, page).await?)
            .await)
    }

    pub(crate) async fn rounds(
        &self,
        id: &TableId,
        user: &UserId,
        page: Page,
    ) -> Answer<List<RoundSummary>> {
        self.check_let_in(id, Some(user)).await?;
        Ok(self.store.rounds_of_table(id, page).await?)
    }

    pub(crate) async fn record(&self, id: &RoundId, user: Option<&UserId>) -> Answer<Record> {
        let round = self.finished_round(id, user).await?;
        let (entries, players) = (self.store.entries(id, 0).await?, round.nicknames());
        let unfinished = || StoreError::Corrupt(format!("the log of round {id} has no end")).into();
        Record::new(round.opening, entries, players).ok_or_else(unfinished)
    }

    pub(crate) async fn rating_changes(
        &self,
        id: &RoundId,
        user: Option<&UserId>,
    ) -> Answer<Vec<RatingChange>> {
        self.finished_round(id, user).await?;
        Ok(self.store.rating_changes(id).await?)
    }

    /// A round that has ended and that `user` may see.
    pub(crate) async fn finished_round(
        &self,
        id: &RoundId,
        user: Option<&UserId>,
    ) -> Answer<StoredRound> {
        let (round, ended) = self
            .store
            .round(id)
            .await?
            .ok_or_else(|| not_found("round"))?;
        if !round
            .players
            .iter()
            .flatten()
            .any(|player| Some(&player.user_id) == user)
        {
            self.check_let_in(&round.table, user).await?;
        }
        ended.then_some(round).ok_or_else(round_in_play)
    }

    /// An open table of which anybody with its link may be told.
    pub(crate) async fn preview(&self, id: &TableId) -> Option<Table> {
        let document = self.document(id).await.ok()?;
        (!document.closed && document.settings.password_hash.is_none())
            .then(|| document.unattended())
    }

    pub(super) async fn document(&self, id: &TableId) -> Answer<Document> {
        self.store
            .table(id)
            .await?
            .ok_or_else(|| not_found("table"))
    }

    async fn check_let_in(&self, id: &TableId, user: Option<&UserId>) -> Answer<()> {
        if self.document(id).await?.settings.password_hash.is_none() {
            return Ok(());
        }
        match user {
            Some(user) if self.store.is_member(id, user).await? => Ok(()),
            _ => Err(password_required()),
        }
    }

    async fn shown(
        &self,
        List {
            page,
            per_page,
            total_items,
            items,
        }: List<Document>,
    ) -> List<Table> {
        let ids: Vec<_> = items.iter().map(|document| &document.id).collect();
        let running = self.glance(&ids).await;
        let table = |document: &Document| {
            (running.get(&document.id))
                .map_or_else(|| document.unattended(), |table| Table::clone(table))
        };
        List {
            page,
            per_page,
            total_items,
            items: items.iter().map(table).collect(),
        }
    }
}
