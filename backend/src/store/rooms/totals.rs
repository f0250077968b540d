//! A sheet's sums by evening, month and year. Any span is a few of those, however many rounds it has.

use paizhuo_shared::protocol::RoomId;

use super::RoundFilter;
use super::rounds::Score;
use crate::base::evenings::{Grain, Period};
use crate::store::{Row, Store, Stored, Transaction, number, sql};

/// One line's sums for one rule in one period.
pub(crate) struct Total {
    pub(crate) period: Period,
    pub(crate) rule: String,
    pub(crate) line: String,
    pub(crate) rounds: u64,
    pub(crate) wins: u64,
    pub(crate) points: i64,
}

impl Store {
    /// They cover the filter's span once, and none is for a period longer than `longest`.
    pub(crate) async fn totals(
        &self,
        room: &RoomId,
        filter: &RoundFilter,
        longest: Grain,
    ) -> Stored<Vec<Total>> {
        let mut query = sql::query("")
            .bind(room.as_str())
            .bind(filter.rule.as_ref());
        for (place, periods) in filter.span.periods(longest).into_iter().enumerate() {
            query = query
                .push(if place == 0 { "" } else { " UNION ALL " })
                .push("SELECT * FROM room_totals WHERE room_id = $1 AND rule_id = COALESCE($2, rule_id) AND rounds > 0 AND period BETWEEN ")
                .push_bind(*periods.start())
                .push(" AND ")
                .push_bind(*periods.end());
        }
        query
            .fetch_all(&self.readers)
            .await?
            .iter()
            .map(total)
            .collect()
    }

    /// The first and the last evening of the span on which a round counts.
    pub(crate) async fn evenings_played(
        &self,
        room: &RoomId,
        filter: &RoundFilter,
    ) -> Stored<Option<(Period, Period)>> {
        const EDGE: &str = "(SELECT period FROM room_totals WHERE room_id = $1 AND period BETWEEN $2 AND $3 AND rounds > 0 ORDER BY period";
        let query = sql::query_as::<(Option<i64>, Option<i64>)>("SELECT ");
        let query = query
            .push(EDGE)
            .push(" LIMIT 1), ")
            .push(EDGE)
            .push(" DESC LIMIT 1)");
        let (from, to) = filter.span.evenings().into_inner();
        let (first, last) = query
            .bind(room.as_str())
            .bind(from)
            .bind(to)
            .fetch_one(&self.readers)
            .await?;
        Ok(first.zip(last))
    }
}

/// Adds a round's scores so many `times`, which is -1 to take them off.
pub(super) async fn add(
    transaction: &mut Transaction,
    room: &RoomId,
    (evening, rule): (Period, &str),
    scores: &[Score],
    times: i64,
) -> Stored<()> {
    let insert = sql::query(
        "INSERT INTO room_totals (room_id, rule_id, rounds, period, line, wins, points) VALUES ",
    );
    let (mut insert, mut opening) = (
        insert.bind(room.as_str()).bind(rule).bind(times),
        "($1,$2,$3,",
    );
    for (score, grain) in scores
        .iter()
        .flat_map(|it| Grain::ALL.map(|grain| (it, grain)))
    {
        insert = (insert.push(opening).push_bind(grain.of(evening)))
            .push(",")
            .push_bind(&score.line)
            .push(",")
            .push_bind(times * i64::from(score.won))
            .push(",")
            .push_bind(times * score.points);
        opening = "),($1,$2,$3,";
    }
    let insert = insert.push(
        ") ON CONFLICT (room_id, period, rule_id, line) DO UPDATE SET rounds = room_totals.rounds + excluded.rounds, \
         wins = room_totals.wins + excluded.wins, points = room_totals.points + excluded.points",
    );
    if !scores.is_empty() {
        insert.execute(transaction).await?;
    }
    Ok(())
}

fn total(row: &Row) -> Stored<Total> {
    Ok(Total {
        period: row.try_get("period")?,
        rule: row.try_get("rule_id")?,
        line: row.try_get("line")?,
        rounds: number(row.try_get("rounds")?)?,
        wins: number(row.try_get("wins")?)?,
        points: row.try_get("points")?,
    })
}
