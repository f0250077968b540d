//! Reading round a damaged page of the database, so that it costs only the rounds that were on it.

use paizhuo_shared::engine::{Outcome, Step};
use paizhuo_shared::protocol::{RoundId, TableId};

use crate::base::wall_clock;
use crate::store::{Page, Pool, Store, StoreError, Stored, number, signed, sql};

const SQLITE_CORRUPT: u32 = 11;
/// PostgreSQL's `data_corrupted` and `index_corrupted`.
const POSTGRES_CORRUPT: [&str; 2] = ["XX001", "XX002"];

impl StoreError {
    /// Whether what was read is itself broken, so that trying again would not help.
    pub(crate) fn is_damage(&self) -> bool {
        let error = match self {
            Self::Database(error) => &**error,
            other => return matches!(other, Self::Corrupt(_)),
        };
        let Some(refusal) = error.as_database_error() else {
            return matches!(error, sqlx::Error::ColumnDecode { .. });
        };
        let code = refusal.code().unwrap_or_default();
        match refusal.try_downcast_ref::<sqlx::sqlite::SqliteError>() {
            Some(_) => (code.parse()).is_ok_and(|code: u32| code & 0xff == SQLITE_CORRUPT),
            None => POSTGRES_CORRUPT.contains(&&*code),
        }
    }
}

/// A page of a list of `total` rows, without those that are damaged. `read` takes a limit and an
/// offset, and must touch no row outside them.
pub(super) async fn sound_rows<T, F: Future<Output = Stored<Vec<T>>>>(
    page: Page,
    total: i64,
    read: impl Fn(i64, i64) -> F,
    damaged: impl Fn(&StoreError),
) -> Stored<Vec<T>> {
    let left = total.saturating_sub(page.offset()).max(0);
    let (mut rows, mut spans) = (Vec::new(), vec![(page.limit().min(left), page.offset())]);
    while let Some((limit, offset)) = spans.pop() {
        match read(limit, offset).await {
            Ok(sound) => rows.extend(sound),
            Err(error) if !error.is_damage() => return Err(error),
            Err(error) if limit <= 1 => damaged(&error),
            Err(_) => spans.extend([(limit - limit / 2, offset + limit / 2), (limit / 2, offset)]),
        }
    }
    Ok(rows)
}

/// For [`in_lots`]. From the index alone, so that no damaged row is met.
pub(in crate::store) const EVERY_ROUND: &str =
    "SELECT id FROM game_states WHERE id > $1 ORDER BY id LIMIT $2";
const ROUNDS_IN_A_LOT: i64 = 200;

/// Gives `work` the rounds that the query `ids` finds, a lot at a time. A lot that meets damage is
/// given again round by round, and a damaged round is passed over.
pub(in crate::store) async fn in_lots(
    pool: &Pool,
    ids: &'static str,
    work: impl AsyncFn(&[String]) -> Stored<()>,
) -> Stored<()> {
    let mut last = String::new();
    loop {
        let ids = sql::query_scalar(ids).bind(&last).bind(ROUNDS_IN_A_LOT);
        let ids: Vec<String> = ids.fetch_all(pool).await?;
        let Some(end) = ids.last() else { return Ok(()) };
        last.clone_from(end);
        let mut lots = vec![&ids[..]];
        while let Some(few) = lots.pop() {
            match (work(few).await, few) {
                (Err(error), [round]) if error.is_damage() => {
                    tracing::error!(round, %error, "a round is damaged");
                }
                (Err(error), _) if error.is_damage() => lots.extend(few.chunks(1)),
                (done, _) => done?,
            }
        }
    }
}

impl Store {
    /// Those of a table's rounds that can be read, oldest first.
    pub(in crate::store) async fn round_ids(&self, table: &TableId) -> Stored<Vec<RoundId>> {
        let rounds = self.rounds_of_table(table, Page::ALL).await?.items;
        Ok(rounds.into_iter().map(|round| round.id).collect())
    }

    /// The number and the first step of the newest round, up to `newest`, that still tells them.
    pub(crate) async fn last_known_step(
        &self,
        table: &TableId,
        newest: u32,
    ) -> Stored<(u32, Step)> {
        for round in (1..=newest).rev() {
            let step = sql::query_scalar(
                "SELECT first_step FROM game_states WHERE table_id = $1 AND round_number = $2",
            );
            let step = step.bind(table.as_str()).bind(i64::from(round));
            match (step.fetch_optional(&self.readers).await).map_err(StoreError::from) {
                Ok(Some(step)) => return Ok((round, Step(number(step)?))),
                Ok(None) => break,
                Err(error) if error.is_damage() => {}
                Err(error) => return Err(error),
            }
        }
        Ok((0, Step::default()))
    }

    /// Marks a damaged round that was in play as void, if its row can still be written.
    pub(crate) async fn end_damaged(&self, table: &TableId, round: u32, seats: u8) {
        let ended = async {
            sql::query(
                "UPDATE game_states SET outcome = $3, ended_at = $4, snapshot = NULL \
                 WHERE table_id = $1 AND round_number = $2 AND ended_at IS NULL",
            )
            .bind(table.as_str())
            .bind(i64::from(round))
            .bind(serde_json::to_string(&Outcome::void(seats))?)
            .bind(signed(wall_clock::now()))
            .execute(&self.writers)
            .await?;
            Stored::Ok(())
        };
        if let Err(error) = ended.await {
            tracing::warn!(%table, round_number = round, %error, "a damaged round could not be marked as ended");
        }
    }
}
