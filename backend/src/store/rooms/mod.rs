//! `rooms` and what belongs to each. Every transaction that changes a room first guards its id.

mod chat;
mod claims;
mod members;
mod rounds;
mod totals;

use std::collections::BTreeMap;

use paizhuo_shared::Json;
use paizhuo_shared::protocol::{RoomId, RuleId, UserId};

pub(crate) use self::chat::NewLine;
pub(crate) use self::members::Joining;
pub(super) use self::members::{of_user, tidy};
pub(super) use self::rounds::enter_played;
pub(crate) use self::rounds::{Entry, RoundFilter};
pub(crate) use self::totals::Total;
use super::{Row, Store, Stored, Transaction, number, signed, sql};
use crate::base::wall_clock;

pub(crate) struct RoomRow {
    pub(crate) id: RoomId,
    pub(crate) name: String,
    pub(crate) code: String,
    pub(crate) time_zone: String,
    pub(crate) sheet_version: u64,
}

impl Store {
    pub(crate) async fn add_room(&self, room: &RoomRow, keeper: &UserId) -> Stored<()> {
        let mut transaction = self.writers.begin().await?;
        sql::query(
            "INSERT INTO rooms (id, name, code, time_zone, created_at) VALUES ($1, $2, $3, $4, $5)",
        )
        .bind(room.id.as_str())
        .bind(&room.name)
        .bind(&room.code)
        .bind(&room.time_zone)
        .bind(signed(wall_clock::now()))
        .execute(&mut transaction)
        .await?;
        members::add(&mut transaction, &room.id, keeper, true).await?;
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn room(&self, id: &RoomId) -> Stored<Option<RoomRow>> {
        let query = sql::query("SELECT * FROM rooms WHERE id = $1").bind(id.as_str());
        query.fetch_as(&self.readers, room).await
    }

    /// Unless a keeper has removed `user` since that code was made.
    pub(crate) async fn room_by_code(
        &self,
        code: &str,
        user: Option<&UserId>,
    ) -> Stored<Option<RoomRow>> {
        let query = sql::query(
            "SELECT * FROM rooms WHERE code = $1 AND NOT EXISTS (SELECT 1 FROM room_removals WHERE room_id = id AND user_id = $2)",
        );
        let query = query.bind(code).bind(user.map(UserId::as_str));
        query.fetch_as(&self.readers, room).await
    }

    /// What is `None` stays as it is.
    pub(crate) async fn change_room(
        &self,
        id: &RoomId,
        name: Option<&str>,
        zone: Option<&str>,
    ) -> Stored<()> {
        let query = sql::query(
            "UPDATE rooms SET name = COALESCE($2, name), time_zone = COALESCE($3, time_zone) WHERE id = $1",
        );
        let query = query.bind(id.as_str()).bind(name).bind(zone);
        Ok(query.execute(&self.writers).await.map(drop)?)
    }

    pub(crate) async fn replace_room_code(&self, id: &RoomId, code: &str) -> Stored<()> {
        let mut transaction = self.begin_in(id).await?;
        for query in [
            sql::query("UPDATE rooms SET code = $1 WHERE id = $2").bind(code),
            sql::query("DELETE FROM room_removals WHERE room_id = $1"),
        ] {
            query.bind(id.as_str()).execute(&mut transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn house_rules(&self, room: &RoomId) -> Stored<BTreeMap<String, Json>> {
        let query =
            sql::query_as("SELECT rule_id, house_rules FROM room_house_rules WHERE room_id = $1");
        let rows = query.bind(room.as_str()).fetch_all(&self.readers).await?;
        let read = |(rule, text): (String, String)| Ok((rule, Json::from_text(text)?));
        rows.into_iter().map(read).collect()
    }

    pub(crate) async fn set_house_rules(
        &self,
        room: &RoomId,
        rule: &RuleId,
        chosen: Option<&Json>,
    ) -> Stored<()> {
        let query = match chosen {
            Some(chosen) => sql::query(
                "INSERT INTO room_house_rules (house_rules, room_id, rule_id) VALUES ($1, $2, $3) \
                 ON CONFLICT (room_id, rule_id) DO UPDATE SET house_rules = $1",
            )
            .bind(chosen.as_str()),
            None => sql::query("DELETE FROM room_house_rules WHERE room_id = $1 AND rule_id = $2"),
        };
        let query = query.bind(room.as_str()).bind(rule.as_str());
        Ok(query.execute(&self.writers).await.map(drop)?)
    }

    async fn begin_in(&self, room: &RoomId) -> Stored<Transaction> {
        let mut transaction = self.writers.begin().await?;
        transaction.guard(room.as_str()).await?;
        Ok(transaction)
    }
}

/// A statement whose `$1` is a room and whose `$2` is a user.
fn about<'q>(text: &'static str, room: &'q RoomId, user: &'q UserId) -> sql::Query<'q, Row> {
    sql::query(text).bind(room.as_str()).bind(user.as_str())
}

fn room(row: &Row) -> Stored<RoomRow> {
    Ok(RoomRow {
        id: row.try_get::<&str, _>("id")?.into(),
        name: row.try_get("name")?,
        code: row.try_get("code")?,
        time_zone: row.try_get("time_zone")?,
        sheet_version: number(row.try_get("sheet_version")?)?,
    })
}
