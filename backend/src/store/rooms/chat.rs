//! A room's last lines.

use paizhuo_shared::protocol::{LineKind, RoomId, RoomLine, TableId, UserId};
use serde_json::Value;

use crate::base::wall_clock;
use crate::store::{Row, Store, Stored, Transaction, number, signed, sql};

const LINES_KEPT: i64 = 200;

pub(crate) struct NewLine<'a> {
    pub(crate) kind: LineKind,
    pub(crate) user: &'a UserId,
    pub(crate) at: u64,
    pub(crate) text: &'a str,
    pub(crate) about: Option<&'a UserId>,
    pub(crate) table: Option<&'a TableId>,
}

impl<'a> NewLine<'a> {
    /// It is dated now, and has no words.
    pub(crate) fn deed(kind: LineKind, user: &'a UserId, about: Option<&'a UserId>) -> Self {
        Self {
            kind,
            user,
            at: wall_clock::now(),
            text: "",
            about,
            table: None,
        }
    }
}

impl Store {
    /// Gives its number.
    pub(crate) async fn add_line(&self, room: &RoomId, line: &NewLine<'_>) -> Stored<u64> {
        let mut transaction = self.begin_in(room).await?;
        let added = add(&mut transaction, room, line).await?;
        transaction.commit().await?;
        number(added)
    }

    /// Those after the one with this number, oldest first.
    pub(crate) async fn room_chat(&self, room: &RoomId, after: u64) -> Stored<Vec<RoomLine>> {
        let query = sql::query(
            "SELECT room_chat.*, nickname FROM room_chat JOIN users ON id = user_id WHERE room_id = $1 AND number > $2 ORDER BY number",
        );
        let query = query.bind(room.as_str()).bind(signed(after));
        query
            .fetch_all(&self.readers)
            .await?
            .iter()
            .map(line)
            .collect()
    }
}

pub(super) async fn add(
    transaction: &mut Transaction,
    room: &RoomId,
    line: &NewLine<'_>,
) -> Stored<i64> {
    let next = sql::query_scalar(
        "UPDATE rooms SET last_line = last_line + 1 WHERE id = $1 RETURNING last_line",
    );
    let number: i64 = next
        .bind(room.as_str())
        .fetch_one(&mut *transaction)
        .await?;
    let kind = serde_json::to_value(line.kind)?;
    sql::query(
        "INSERT INTO room_chat (room_id, number, said_at, kind, user_id, text, about, table_id) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
    )
    .bind(room.as_str())
    .bind(number)
    .bind(signed(line.at))
    .bind(kind.as_str())
    .bind(line.user.as_str())
    .bind(line.text)
    .bind(line.about.map(UserId::as_str))
    .bind(line.table.map(TableId::as_str))
    .execute(&mut *transaction)
    .await?;
    let oldest = sql::query("DELETE FROM room_chat WHERE room_id = $1 AND number <= $2");
    oldest
        .bind(room.as_str())
        .bind(number - LINES_KEPT)
        .execute(transaction)
        .await?;
    Ok(number)
}

fn line(row: &Row) -> Stored<RoomLine> {
    Ok(RoomLine {
        id: number(row.try_get("number")?)?,
        at: number(row.try_get("said_at")?)?,
        kind: serde_json::from_value(Value::String(row.try_get("kind")?))?,
        user_id: row.try_get::<&str, _>("user_id")?.into(),
        nickname: row.try_get("nickname")?,
        text: row.try_get("text")?,
        about: row.try_get::<Option<&str>, _>("about")?.map(Into::into),
        table_id: row.try_get::<Option<&str>, _>("table_id")?.map(Into::into),
    })
}
