//! What is read about tables straight from the store, without loading them.

use paizhuo_shared::engine::Record;
use paizhuo_shared::protocol::{
    ApiError, ErrorCode, List, RatingChange, RoundId, RoundSummary, SeenMove, Sheet, Table,
    TableId, TableStatus, UserId,
};
use paizhuo_shared::table::{Document, Participant, StoredRound};

use super::Tables;
use crate::base::errors::{Answer, not_found, password_required, round_in_play};
use crate::store::{Page, StoreError};

impl Tables {
    pub(crate) async fn listed(
        &self,
        rule: Option<&str>,
        status: Option<TableStatus>,
        page: Page,
    ) -> Answer<List<Table>> {
        let documents = self.store.listed_tables(rule, status, page).await?;
        Ok(self.shown(documents).await)
    }

    /// For an admin: private tables too, each as a spectator would see it.
    pub(crate) async fn all(
        &self,
        rule: Option<&str>,
        idle: bool,
        page: Page,
    ) -> Answer<List<Table>> {
        let documents = self.store.all_tables(rule, idle, page).await?;
        Ok(self.shown(documents).await)
    }

    pub(crate) async fn of_user(&self, user: &UserId, page: Page) -> Answer<List<Table>> {
        let documents = self.store.tables_of_user(user, page).await?;
        Ok(self.shown(documents).await)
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
        let (table, players) = (Some(&round.table), Participant::nicknames(&round.players));
        let record = self.store.entries(id, 0).await.and_then(|entries| {
            let whole = (1..).zip(&entries).all(|(at, it)| it.sequence_number == at);
            let record = Record::new(round.opening, entries, players).filter(|_| whole);
            record.ok_or_else(|| StoreError::Corrupt("a part of the log is missing".to_owned()))
        });
        let record = record.map_err(|error| unreadable(table, id, error))?;
        let absent = self.store.absentees(id).await?;
        Ok(Record { absent, ..record })
    }

    pub(crate) async fn sheet(&self, id: &RoundId, user: Option<&UserId>) -> Answer<Sheet> {
        let round = self.finished_round(id, user).await?;
        let sheet = self.store.sheet(id).await;
        sheet.map_err(|error| unreadable(Some(&round.table), id, error))
    }

    /// What `user` has been told of a table's newest round, or would have been had they followed it.
    pub(crate) async fn moves(&self, id: &TableId, user: &UserId) -> Answer<Vec<SeenMove>> {
        self.check_let_in(id, Some(user)).await?;
        let Some(number) = self.store.last_round_number(id).await? else {
            return Ok(Vec::new());
        };
        let (round, _) = self.store.numbered_round(id, number).await?;
        let entries = self.store.entries(&round.id, 0).await?;
        // Read last, so that whoever has left learns nothing of what the bot was dealt since.
        let seat = self.document(id).await?.seat_of(user).filter(|seat| {
            let dealt = round.players.get(seat.index()).and_then(Option::as_ref);
            dealt.is_some_and(|it| it.user_id == *user)
        });
        Ok(entries
            .iter()
            .filter_map(|it| SeenMove::of(it, seat))
            .collect())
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
        let found = self.store.round(id).await;
        let found = found.map_err(|error| unreadable(None, id, error))?;
        let (round, ended) = found.ok_or_else(|| not_found("round"))?;
        let mut players = round.players.iter().flatten();
        let table = self.document(&round.table).await?;
        (self.check_in(table.room.as_ref(), user).await).map_err(|error| match error.code {
            ErrorCode::NotFound => not_found("round"),
            _ => error,
        })?;
        if !players.any(|player| Some(&player.user_id) == user) {
            self.check_password(&table, user).await?;
        }
        ended.then_some(round).ok_or_else(round_in_play)
    }

    /// An open table of which anybody with its link may be told.
    pub(crate) async fn preview(&self, id: &TableId) -> Option<Table> {
        let document = self.document(id).await.ok()?;
        (!document.closed && document.settings.password_hash.is_none() && document.room.is_none())
            .then(|| document.unattended())
    }

    pub(super) async fn document(&self, id: &TableId) -> Answer<Document> {
        let document = self.store.table(id).await?;
        document.ok_or_else(|| not_found("table"))
    }

    async fn check_let_in(&self, id: &TableId, user: Option<&UserId>) -> Answer<()> {
        let table = self.document(id).await?;
        self.check_in(table.room.as_ref(), user).await?;
        self.check_membership(table.locked.as_ref(), user).await?;
        self.check_password(&table, user).await
    }

    async fn check_password(&self, table: &Document, user: Option<&UserId>) -> Answer<()> {
        if table.settings.password_hash.is_none() {
            return Ok(());
        }
        match user {
            Some(user) if self.store.is_member(&table.id, user).await? => Ok(()),
            _ => Err(password_required()),
        }
    }

    pub(super) async fn shown(&self, list: List<Document>) -> List<Table> {
        List {
            page: list.page,
            per_page: list.per_page,
            total_items: list.total_items,
            items: self.as_they_look(&list.items).await,
        }
    }

    pub(super) async fn as_they_look(&self, documents: &[Document]) -> Vec<Table> {
        let ids: Vec<_> = documents.iter().map(|document| &document.id).collect();
        let running = self.glance(&ids).await;
        let table = |document: &Document| {
            (running.get(&document.id))
                .map_or_else(|| document.unattended(), |table| Table::clone(table))
        };
        documents.iter().map(table).collect()
    }
}

/// Asking again would not mend a damaged round, so that is not `unavailable`.
fn unreadable(table: Option<&TableId>, round: &RoundId, error: StoreError) -> ApiError {
    if !error.is_damage() {
        return error.into();
    }
    let table = table.map(TableId::as_str);
    tracing::error!(table, %round, %error, "a round is damaged");
    let message = "what the server stored of this round is damaged";
    ApiError::new(ErrorCode::NotFound, message).because("round_damaged")
}
