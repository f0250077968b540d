//! A sitting's totals, added up from its rounds. So they last as those do, and follow each change of a name.

use paizhuo_shared::engine::Absentee;
use paizhuo_shared::protocol::{RoundId, Sheet};
use paizhuo_shared::table::enter_round;

use crate::store::{Row, Store, Stored, optional_json, sql};

impl Store {
    /// Of the sitting that has this round. It is empty for a round of an earlier release.
    pub(crate) async fn sheet(&self, round: &RoundId) -> Stored<Sheet> {
        let rounds = sql::query(
            "SELECT r.players, r.outcome, r.absent FROM game_states one CROSS JOIN game_states r \
             WHERE one.id = $1 AND r.table_id = one.table_id AND r.round_number >= one.sitting \
             AND r.sitting = one.sitting ORDER BY r.round_number",
        );
        let mut sheet = Sheet::default();
        for row in rounds.bind(round.as_str()).fetch_all(&self.readers).await? {
            let players: Vec<_> = serde_json::from_str(row.try_get("players")?)?;
            let outcome = serde_json::from_str(row.try_get("outcome")?)?;
            enter_round(&mut sheet, &players, &outcome, &absent(&row)?);
        }
        Ok(sheet)
    }

    pub(crate) async fn absentees(&self, round: &RoundId) -> Stored<Vec<Absentee>> {
        let query = sql::query("SELECT absent FROM game_states WHERE id = $1").bind(round.as_str());
        Ok((query.fetch_as(&self.readers, absent).await?).unwrap_or_default())
    }
}

pub(super) fn absent(row: &Row) -> Stored<Vec<Absentee>> {
    Ok(optional_json(row.try_get("absent")?)?.unwrap_or_default())
}
