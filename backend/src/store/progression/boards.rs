//! Leaderboards, from `ratings` and `points`. Banned users are on none.

use paizhuo_shared::protocol::{Leaderboard, Ranked, RuleId, UserId};

use crate::store::{Row, Store, Stored, number, sql};

#[derive(Clone, Copy)]
pub(crate) enum Board {
    Rating,
    People,
    Bots,
}

impl Board {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Rating => "rating",
            Self::People => "people",
            Self::Bots => "bots",
        }
    }
}

/// `$1` is the rule and `$2` the board. Each reads an index, so a long board costs little more than a short one.
struct Queries {
    /// The first `$3`.
    top: &'static str,
    /// The user `$3`.
    one: &'static str,
    /// How many have a score of `$3` or more.
    count: &'static str,
}

macro_rules! queries {
    ($table:literal, $score:literal, $board:literal) => {{
        macro_rules! rows {
            ($rest:expr) => {
                concat!(
                    "SELECT user_id, nickname, rounds, CAST(ROUND(",
                    $score,
                    ") AS BIGINT) AS score FROM ",
                    $table,
                    " JOIN users ON id = user_id WHERE rule_id = $1 AND NOT banned AND ",
                    $board,
                    $rest
                )
            };
        }
        Queries {
            top: rows!(concat!(" ORDER BY ", $score, " DESC, user_id LIMIT $3")),
            one: rows!(" AND user_id = $3"),
            count: concat!(
                "SELECT (SELECT COUNT(*) FROM ",
                $table,
                " WHERE rule_id = $1 AND ",
                $board,
                " AND ",
                $score,
                " >= $3)",
                " - (SELECT COUNT(*) FROM users CROSS JOIN ",
                $table,
                " WHERE banned AND user_id = id AND rule_id = $1 AND ",
                $board,
                " AND ",
                $score,
                " >= $3)"
            ),
        }
    }};
}

impl Store {
    pub(crate) async fn leaderboard(
        &self,
        rule: &RuleId,
        board: Board,
        length: u32,
        caller: Option<&UserId>,
    ) -> Stored<Leaderboard> {
        let queries = match board {
            Board::Rating => queries!("ratings", "rating", "$2 = 'rating'"),
            _ => queries!("points", "points", "board = $2"),
        };
        let query = |sql| sql::query(sql).bind(rule.as_str()).bind(board.name());
        // One moment of the database, so that the top list, the caller's rank and the total agree.
        let mut moment = self.readers.moment().await?;
        let rows = query(queries.top)
            .bind(i64::from(length))
            .fetch_all(&mut moment)
            .await?;
        let mut top: Vec<Ranked> = Vec::new();
        for (row, place) in rows.iter().zip(1..) {
            let mut ranked = ranked(row, place)?;
            if let Some(tied) = top.last().filter(|above| above.score == ranked.score) {
                ranked.rank = tied.rank;
            }
            top.push(ranked);
        }
        let mut me = top.iter().find(|it| Some(&it.user_id) == caller).cloned();
        let mut total = top.len() as u32;
        if total == length {
            let everyone = query(queries.count)
                .bind(f64::MIN)
                .fetch_one(&mut moment)
                .await?;
            total = number(everyone.try_get(0)?)?;
            if let Some(caller) = caller.filter(|_| me.is_none())
                && let Some(row) = query(queries.one)
                    .bind(caller.as_str())
                    .fetch_optional(&mut moment)
                    .await?
            {
                let higher = row.try_get::<i64, _>("score")? as f64 + 0.5;
                let ahead = query(queries.count)
                    .bind(higher)
                    .fetch_one(&mut moment)
                    .await?;
                me = Some(ranked(&row, number(ahead.try_get::<i64, _>(0)? + 1)?)?);
            }
        }
        Ok(Leaderboard { top, me, total })
    }
}

fn ranked(row: &Row, rank: u32) -> Stored<Ranked> {
    Ok(Ranked {
        rank,
        user_id: row.try_get::<&str, _>("user_id")?.into(),
        nickname: row.try_get("nickname")?,
        score: row.try_get("score")?,
        rounds: number(row.try_get("rounds")?)?,
    })
}
