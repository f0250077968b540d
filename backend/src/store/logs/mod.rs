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

const OPEN: &str = "SELECT NULL AS packed, NULL AS rounds, lines, first_number AS place FROM open_logs WHERE round_id = $1";
const PACKED: &str =
    " UNION ALL SELECT packed, NULL, NULL, slice FROM packed_logs WHERE round_id = $1";
/// Its rows come after any stretch that has been filed.
const JOURNAL: &str = " UNION ALL SELECT NULL, rounds, lines, id + 0x100000000 FROM journal";

/// All of it, or nothing if the round has no log.
pub(super) async fn read(via: impl Into<Via<'_>>, round: &str) -> Stored<Lines> {
    let mut via = via.into();
    // Most rounds are packed, and no damage elsewhere is to touch them.
    let slices = sql::query_scalar::<Vec<u8>>(
        "SELECT packed FROM packed_logs WHERE round_id = $1 ORDER BY slice",
    );
    let slices = slices.bind(round).fetch_all(via.again()).await;
    match slices.map_err(StoreError::from) {
        Ok(slices) if !slices.is_empty() => Lines::decompressed(&slices.concat()),
        Ok(_) if via.is_sqlite() => gather_with_journal(via, round, PACKED).await,
        Ok(_) => gather(via, round, &[PACKED]).await,
        // Nor is damage there to touch a round that has not been packed.
        Err(error) if error.is_damage() && via.is_sqlite() => {
            let log = gather_with_journal(via, round, "").await?;
            (!log.as_str().is_empty()).then_some(log).ok_or(error)
        }
        Err(error) => Err(error),
    }
}

/// By the journal's index, or by its rows if that meets damage.
async fn gather_with_journal(mut via: Via<'_>, round: &str, more: &'static str) -> Stored<Lines> {
    let by_index =
        " WHERE id IN (SELECT id FROM journal INDEXED BY journal_rounds WHERE instr(rounds, $1))";
    match gather(via.again(), round, &[more, JOURNAL, by_index]).await {
        Err(error) if error.is_damage() => {
            let by_rows = " NOT INDEXED WHERE instr(rounds, $1)";
            gather(via, round, &[more, JOURNAL, by_rows]).await
        }
        read => read,
    }
}

/// From `open_logs` and `more`, in one statement, so that it misses nothing that is being filed.
async fn gather(via: Via<'_>, round: &str, more: &[&'static str]) -> Stored<Lines> {
    let query = (more.iter()).fold(sql::query(OPEN), |query, text| query.push(text));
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

    /// Gives `note` every `action_id` that has been used at a table, behind its round and its user's id.
    pub(crate) async fn action_ids(
        &self,
        table: &TableId,
        mut note: impl FnMut(&RoundId, &str, &str),
    ) -> Stored<()> {
        let rounds = self.round_ids(table).await?;
        let found = self.search_logs(table, &rounds, |round, log| {
            for (_, (user, id)) in log.used_ids()? {
                note(round, &user, &id);
            }
            Ok(None::<()>)
        });
        found.await.map(drop)
    }

    /// What a user did under an `action_id` in one of a table's `rounds`, and in which.
    pub(crate) async fn action_by_id(
        &self,
        table: &TableId,
        rounds: &[RoundId],
        user: &UserId,
        action_id: &str,
    ) -> Stored<Option<(RoundId, Action)>> {
        let found = self.search_logs(table, rounds, |round, log| {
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

    /// Goes through those of the logs that can be read, until `find` gives something.
    async fn search_logs<T>(
        &self,
        table: &TableId,
        rounds: &[RoundId],
        mut find: impl FnMut(&RoundId, Lines) -> Stored<Option<T>>,
    ) -> Stored<Option<T>> {
        for round in rounds {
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
