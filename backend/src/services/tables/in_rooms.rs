//! What is particular to a room's tables.

use std::sync::Arc;
use std::time::Duration;

use paizhuo_shared::Json;
use paizhuo_shared::protocol::{ApiError, ErrorCode, RoomId, RuleId, Table, TableId, User, UserId};
use paizhuo_shared::table::{Document, Host, Request};

use super::Tables;
use crate::base::errors::{Answer, no_such_table, not_found, too_many};
use crate::base::wall_clock;

/// A room goes on showing an idle table for this long.
const IDLE_SHOWN: Duration = Duration::from_secs(12 * 3600);

impl Tables {
    pub(crate) async fn of_room(&self, room: &RoomId) -> Answer<Vec<Table>> {
        let (since, most) = (wall_clock::before(IDLE_SHOWN), self.limits.tables_per_room);
        Ok(self
            .as_they_look(&self.store.tables_of_room(room, since, most).await?)
            .await)
    }

    pub(crate) async fn room_of(&self, id: &TableId) -> Answer<Option<RoomId>> {
        match self.lobby.running(id) {
            Some(table) => Ok(table.room_id.clone()),
            None => Ok(self.document(id).await?.room),
        }
    }

    /// Passes for a table that is in no room.
    pub(crate) async fn check_in(
        &self,
        room: Option<&RoomId>,
        user: Option<&UserId>,
    ) -> Answer<()> {
        match (room, user) {
            (None, _) => Ok(()),
            (Some(room), Some(user)) if self.store.role(room, user).await?.is_some() => Ok(()),
            (Some(room), Some(user)) => Err(self.refusal_in(room, user, no_such_table()).await),
            (_, None) => Err(no_such_table()),
        }
    }

    /// What somebody who is no member is told: `usual`, unless they can take their place back.
    pub(crate) async fn refusal_in(
        &self,
        room: &RoomId,
        user: &UserId,
        usual: ApiError,
    ) -> ApiError {
        let message = "your place in the room has gone to another device; `take-back` returns it";
        match self.store.successor(room, user).await {
            Ok(Some(_)) => ApiError::new(ErrorCode::NotFound, message).because("place_moved"),
            Ok(None) => usual,
            Err(error) => error.into(),
        }
    }

    /// Takes a former member out of the room's seats and audiences.
    pub(crate) async fn expel(self: &Arc<Self>, room: &RoomId, user: &UserId) -> Answer<()> {
        let tables = self.reached_by(room, user).await?;
        self.ask_each(tables, &nameless(user), Request::Expel).await
    }

    pub(crate) async fn hand_over_in(
        self: &Arc<Self>,
        room: &RoomId,
        from: &UserId,
        to: &User,
    ) -> Answer<()> {
        let tables = self.reached_by(room, from).await?;
        self.ask_each(tables, &nameless(from), Request::HandOver(to.clone()))
            .await
    }

    /// Those where the user has a seat, and those that anybody could be following.
    async fn reached_by(&self, room: &RoomId, user: &UserId) -> Answer<Vec<TableId>> {
        let tables = self.store.table_ids_of_room(room, user).await?;
        let running = self
            .glance(&Vec::from_iter(tables.iter().map(|(id, _)| id)))
            .await;
        let reached = tables
            .into_iter()
            .filter(|(id, seated)| *seated || running.contains_key(id));
        Ok(reached.map(|(id, _)| id).collect())
    }

    pub(super) async fn check_may_open_in(&self, room: &RoomId, owner: &UserId) -> Answer<()> {
        if self.store.role(room, owner).await?.is_none() {
            return Err(not_found("room"));
        }
        let most = self.limits.tables_per_room;
        let tables = self.store.tables_of_room(room, u64::MAX, most).await?;
        if tables.len() >= most as usize {
            return Err(too_many(
                "room_has_many_tables",
                format!("a room may have {most} tables in use"),
            ));
        }
        Ok(())
    }

    /// A room's house rules for a rule, unless its newest revision refuses them.
    pub(super) async fn customs(
        &self,
        room: Option<&RoomId>,
        rule: &RuleId,
    ) -> Answer<Option<Json>> {
        let Some(room) = room else { return Ok(None) };
        let chosen = self.store.house_rules(room).await?.remove(rule.as_str());
        Ok(chosen.filter(|it| self.playable(rule, Some(it)).is_ok()))
    }

    pub(super) async fn remember_customs(&self, table: &Table) -> Answer<()> {
        if let Some(room) = &table.room_id {
            self.store
                .set_house_rules(room, &table.rule_id, table.house_rules.as_ref())
                .await?;
            self.room_feed.touch(room);
        }
        Ok(())
    }

    /// Those at a room's table, in its seats or its queue or among `followers`, who are no members.
    pub(super) async fn strangers(
        &self,
        table: &Document,
        followers: Vec<UserId>,
    ) -> Answer<Vec<User>> {
        let Some(room) = &table.room else {
            return Ok(Vec::new());
        };
        let members = self.store.room_members(room).await?;
        let present = table.everyone().chain(&table.queue).map(|it| &it.user_id);
        let strangers = present
            .chain(&followers)
            .filter(|user| members.iter().all(|it| it.user_id != **user));
        Ok(strangers.map(nameless).collect())
    }
}

/// For a request that reads only its user's id.
pub(super) fn nameless(user: &UserId) -> User {
    User::guest(user.clone(), String::new())
}
