//! Empties `game_actions`, in which older releases kept a row for each action. A round moves in one
//! transaction, so this may be killed at any moment.

use std::sync::Once;

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Entry, Seat, Step};

use super::filing::{self, Stretch, Twin};
use super::lines::{Lines, corrupt};
use crate::store::rounds::{EVERY_ROUND, in_lots};
use crate::store::{Pool, Row, Stored, Transaction, number, optional_json, sql};

/// A damaged round's rows stay, for a backup to salvage.
pub(in crate::store) async fn move_actions(pool: &Pool) -> Stored<()> {
    let said = Once::new();
    let move_lot = async |rounds: &[String]| {
        said.call_once(|| tracing::info!("packing the log of each stored round"));
        let mut transaction = pool.begin().await?;
        // Nodes that start together take turns.
        transaction.guard("logs of rounds").await?;
        for round in rounds {
            move_round(&mut transaction, round).await?;
        }
        Ok(transaction.commit().await?)
    };
    let with_rows =
        "SELECT DISTINCT round_id FROM game_actions WHERE round_id > $1 ORDER BY round_id LIMIT $2";
    match in_lots(pool, with_rows, &move_lot).await {
        Err(error) if error.is_damage() => in_lots(pool, EVERY_ROUND, &move_lot).await,
        moved => moved,
    }
}

pub(in crate::store) async fn move_round(transaction: &mut Transaction, round: &str) -> Stored<()> {
    let rows =
        sql::query("SELECT * FROM game_actions WHERE round_id = $1 ORDER BY sequence_number");
    let rows = rows.bind(round).fetch_all(&mut *transaction).await?;
    if rows.is_empty() {
        return Ok(());
    }
    let (mut lines, mut entries) = (Lines::default(), Vec::new());
    for row in &rows {
        let entry = entry(row)?;
        lines.push(row.try_get("user_id")?, &entry)?;
        entries.push(entry);
    }
    if lines.is_finished() {
        // Every hash is kept unless it comes back the same.
        let thinned =
            Some(lines.thinned()).filter(|it| it.entries(0).is_ok_and(|read| read == entries));
        filing::add_packed(transaction, round, &thinned.unwrap_or(lines), Twin::Refuse).await?;
    } else {
        let stretch = Stretch {
            round: round.to_owned(),
            lines,
        };
        filing::file(transaction, &[&stretch], Twin::Refuse).await?;
    }
    let delete = sql::query("DELETE FROM game_actions WHERE round_id = $1");
    delete.bind(round).execute(transaction).await?;
    Ok(())
}

fn entry(row: &Row) -> Stored<Entry> {
    let seat = row.try_get::<Option<i64>, _>("seat")?;
    Ok(Entry {
        sequence_number: number(row.try_get("sequence_number")?)?,
        seat: seat.map(number).transpose()?.map(Seat),
        by: Json::of(row.try_get::<&str, _>("actor")?).parse()?,
        action_type: row.try_get("action_type")?,
        action_data: Json::from_text(row.try_get("action_data")?)?,
        action_id: row.try_get("action_id")?,
        events: serde_json::from_str(row.try_get("events")?)?,
        next_step: Step(number(row.try_get("next_step")?)?),
        outcome: optional_json(row.try_get("outcome")?)?,
        hash: (row.try_get::<&str, _>("hash")?.parse()).map_err(|_| corrupt("a hash"))?,
    })
}
