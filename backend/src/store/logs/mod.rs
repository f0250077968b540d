//! Reading a round's log, wherever its parts are.
//!
//! On SQLite a commit appends one row to `journal` for all its tables. `filing` soon moves those
//! lines to `open_logs` by round, and a finished round's to `packed_logs`. PostgreSQL's commits file at once.

pub(super) mod filing;
pub(super) mod journal_rows;
mod lines;
pub(super) mod upgrade;

use paizhuo_shared::engine::{Action, Entry};
use paizhuo_shared::protocol::{RoundId, TableId, UserId};

pub(super) use self::lines::Lines;
use self::lines::corrupt;
use super::sql::{self, Via};
use super::{Store, StoreError, Stored};

const FILED: &str = "SELECT packed, NULL AS rounds, NULL AS lines, slice AS place FROM packed_logs WHERE round_id = $1 \
     UNION ALL SELECT NULL, NULL, lines, first_number FROM open_logs WHERE round_id = $1";
/// Its rows come after any stretch that has been filed.
const JOURNAL: &str = " UNION ALL SELECT NULL, rounds, lines, id + 0x100000000 FROM journal";

/// All of it, or nothing if the round has no log.
pub(super) async fn read(via: impl Into<Via<'_>>, round: &str) -> Stored<Lines> {
    let mut via = via.into();
    // Most rounds are packed, and no damage elsewhere is to touch them.
    let slices = sql::query_scalar::<Vec<u8>>(
        "SELECT packed FROM packed_logs WHERE round_id = $1 ORDER BY slice",
    );
    let slices = slices.bind(round).fetch_all(via.again()).await?;
    if !slices.is_empty() {
        return Lines::decompressed(&slices.concat());
    }
    if !via.is_sqlite() {
        return gather(via, round, &[]).await;
    }
    let by_index =
        " WHERE id IN (SELECT id FROM journal INDEXED BY journal_rounds WHERE instr(rounds, $1))";
    match gather(via.again(), round, &[JOURNAL, by_index]).await {
        Err(error) if error.is_damage() => {
            let by_rows = " NOT INDEXED WHERE instr(rounds, $1)";
            gather(via, round, &[JOURNAL, by_rows]).await
        }
        read => read,
    }
}

/// In one statement, so that it misses nothing that is being filed.
async fn gather(via: Via<'_>, round: &str, more: &[&'static str]) -> Stored<Lines> {
    let query = (more.iter()).fold(sql::query(FILED), |query, text| query.push(text));
    let rows = query.push(" ORDER BY 4").bind(round).fetch_all(via).await?;
    let (mut log, mut packed) = (Lines::default(), Vec::new());
    for row in &rows {
        packed.extend_from_slice(row.try_get::<Option<&[u8]>, _>(0)?.unwrap_or_default());
    }
    if !packed.is_empty() {
        return Lines::decompressed(&packed);
    }
    for row in &rows {
        let lines = row.try_get(2)?;
        match row.try_get(1)? {
            None => log.extend(lines)?,
            Some(rounds) => {
                let stretches = journal_rows::stretches(rounds, lines)?;
                for (_, lines) in stretches.filter(|(id, _)| *id == round) {
                    log.extend(lines)?;
                }
            }
        }
    }
    match log.as_str().is_empty() || log.first_number()? == 1 {
        true => Ok(log),
        false => Err(corrupt("its start")),
    }
}

impl Store {
    /// A round's log, from the entry after the one numbered `after`.
    pub(crate) async fn entries(&self, round: &RoundId, after: u32) -> Stored<Vec<Entry>> {
        read(&self.readers, round.as_str()).await?.entries(after)
    }

    /// Gives `note` every `action_id` that has been used at a table, behind its user's id.
    pub(crate) async fn action_ids(
        &self,
        table: &TableId,
        mut note: impl FnMut(&str, &str),
    ) -> Stored<()> {
        let found = self.search_logs(table, |_, log| {
            for (_, (user, id)) in log.used_ids()? {
                note(&user, &id);
            }
            Ok(None::<()>)
        });
        found.await.map(drop)
    }

    /// What a user did under an `action_id` at a table, and in which round.
    pub(crate) async fn action_by_id(
        &self,
        table: &TableId,
        user: &UserId,
        action_id: &str,
    ) -> Stored<Option<(RoundId, Action)>> {
        let found = self.search_logs(table, |round, log| {
            let mut used = log.used_ids()?.into_iter();
            let Some((number, _)) = used.find(|(_, it)| it.0 == user.as_str() && it.1 == action_id)
            else {
                return Ok(None);
            };
            let entries = log.entries(number.saturating_sub(1))?;
            Ok(entries.first().map(|entry| (round.clone(), entry.action())))
        });
        found.await
    }

    /// Goes through those of a table's logs that can be read, newest first, until `find` gives something.
    async fn search_logs<T>(
        &self,
        table: &TableId,
        mut find: impl FnMut(&RoundId, Lines) -> Stored<Option<T>>,
    ) -> Stored<Option<T>> {
        for round in self.round_ids(table).await?.iter().rev() {
            let log = read(&self.readers, round.as_str()).await;
            match log.and_then(|log| find(round, log)) {
                Ok(None) => {}
                Err(error) if StoreError::is_damage(&error) => {
                    tracing::error!(%table, %round, %error, "a round is damaged");
                }
                found => return found,
            }
        }
        Ok(None)
    }
}
