//! `game_actions`: the log of every round.

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Action, Actor, Entry, Seat, Step};
use paizhuo_shared::protocol::{RoundId, TableId, UserId};
use paizhuo_shared::table::NewAction;

use super::sql::{self, Value, Via};
use super::{Row, Store, StoreError, Stored, number, optional_json};

/// Each number of rows is a prepared statement of its own, so there must not be many.
pub(super) const ROWS_PER_INSERT: usize = 32;

const ACTORS: [(Actor, &str); 4] = [
    (Actor::Player, "player"),
    (Actor::Bot, "bot"),
    (Actor::Timeout, "timeout"),
    (Actor::Table, "table"),
];

/// At most [`ROWS_PER_INSERT`], in one statement.
pub(super) async fn insert(via: impl Into<Via<'_>>, actions: &[&NewAction]) -> Stored<()> {
    const COLUMNS: usize = 12;
    let mut values = Vec::with_capacity(actions.len() * COLUMNS);
    for NewAction { round, user, entry } in actions {
        let actor = ACTORS.iter().find(|(actor, _)| *actor == entry.by);
        let outcome = entry.outcome.as_ref().map(serde_json::to_string);
        let row: [Value; COLUMNS] = [
            round.as_str().into(),
            i64::from(entry.sequence_number).into(),
            entry.seat.map(|seat| i64::from(seat.0)).into(),
            actor.map(|(_, name)| *name).into(),
            user.as_ref().map(UserId::as_str).into(),
            entry.action_id.as_deref().into(),
            entry.action_type.as_str().into(),
            entry.action_data.as_str().into(),
            serde_json::to_string(&entry.events)?.into(),
            i64::from(entry.next_step.0).into(),
            outcome.transpose()?.into(),
            entry.hash.to_string().into(),
        ];
        values.extend(row);
    }
    let insert = sql::query(
        "INSERT INTO game_actions (round_id, sequence_number, seat, actor, user_id, action_id, \
         action_type, action_data, events, next_step, outcome, hash)",
    );
    insert.execute_with_rows(values, COLUMNS, via).await?;
    Ok(())
}

impl Store {
    /// A round's log, from the entry after the one numbered `after`.
    pub(crate) async fn entries(&self, round: &RoundId, after: u32) -> Stored<Vec<Entry>> {
        let rows = sql::query("SELECT * FROM game_actions WHERE round_id = $1 AND sequence_number > $2 ORDER BY sequence_number")
            .bind(round.as_str())
            .bind(i64::from(after))
            .fetch_all(&self.readers)
            .await?;
        rows.iter().map(entry).collect()
    }

    /// Every `action_id` that has been used at a table, behind its user's id.
    pub(crate) async fn action_ids(&self, table: &TableId) -> Stored<Vec<(String, String)>> {
        const USED: &str = "SELECT a.user_id, a.action_id FROM game_states r JOIN game_actions a ON a.round_id = r.id \
             WHERE a.user_id IS NOT NULL AND a.action_id IS NOT NULL";
        self.in_sound_rounds(table, || sql::query_as(USED)).await
    }

    /// What a user did under an `action_id` at a table, and in which round.
    pub(crate) async fn action_by_id(
        &self,
        table: &TableId,
        user: &UserId,
        action_id: &str,
    ) -> Stored<Option<(RoundId, Action)>> {
        let query = || {
            let query = sql::query(
                "SELECT a.* FROM game_states r JOIN game_actions a ON a.round_id = r.id \
                 WHERE a.user_id = $1 AND a.action_id = $2",
            );
            query.bind(user.as_str()).bind(action_id)
        };
        let Some(row) = self.in_sound_rounds(table, query).await?.pop() else {
            return Ok(None);
        };
        let round = row.try_get::<&str, _>("round_id")?.into();
        Ok(Some((round, entry(&row)?.action())))
    }

    /// Runs a query of the rounds `r` over one table's: at once, or if that meets damage, over each
    /// that can be read.
    async fn in_sound_rounds<'q, T>(
        &self,
        table: &TableId,
        query: impl Fn() -> sql::Query<'q, T>,
    ) -> Stored<Vec<T>> {
        let whole = query().push(" AND r.table_id = ");
        let whole = whole.push_bind(table.to_string()).fetch_all(&self.readers);
        match whole.await.map_err(StoreError::from) {
            Err(error) if error.is_damage() => {}
            whole => return whole,
        }
        let mut rows = Vec::new();
        for round in self.round_ids(table).await? {
            let one = query().push(" AND r.id = ").push_bind(round.to_string());
            match (one.fetch_all(&self.readers).await).map_err(StoreError::from) {
                Err(error) if error.is_damage() => {
                    tracing::error!(%table, %round, %error, "a round is damaged");
                }
                one => rows.extend(one?),
            }
        }
        Ok(rows)
    }
}

pub(super) fn entry(row: &Row) -> Stored<Entry> {
    let corrupt = |column: &str| StoreError::Corrupt(format!("game_actions.{column}"));
    let actor: &str = row.try_get("actor")?;
    let (by, _) = ACTORS
        .into_iter()
        .find(|(_, name)| *name == actor)
        .ok_or_else(|| corrupt("actor"))?;
    Ok(Entry {
        sequence_number: number(row.try_get("sequence_number")?)?,
        seat: row
            .try_get::<Option<i64>, _>("seat")?
            .map(number)
            .transpose()?
            .map(Seat),
        by,
        action_type: row.try_get("action_type")?,
        action_data: Json::from_text(row.try_get("action_data")?)?,
        action_id: row.try_get("action_id")?,
        events: serde_json::from_str(row.try_get("events")?)?,
        next_step: Step(number(row.try_get("next_step")?)?),
        outcome: optional_json(row.try_get("outcome")?)?,
        hash: row
            .try_get::<&str, _>("hash")?
            .parse()
            .map_err(|_| corrupt("hash"))?,
    })
}
