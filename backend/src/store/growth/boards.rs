//! Leaderboards, from `ratings` and `points`. Banned users are on none.

use paizhuo_shared::growth::{Leaderboard, Ranked};
use paizhuo_shared::protocol::{RuleId, UserId};
use sqlx::Row as _;

use crate::store::{Row, Store, Stored, number};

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

/// One statement, so that the top list, the caller's rank and the total agree. `$4` is the caller.
macro_rules! ranked {
    ($score:literal, $rows:literal) => {
        concat!(
            "SELECT * FROM (SELECT user_id, nickname, rounds, CAST(ROUND(",
            $score,
            ") AS BIGINT) AS score, ",
            "RANK() OVER (ORDER BY ROUND(",
            $score,
            ") DESC) AS rank, ",
            "ROW_NUMBER() OVER (ORDER BY ",
            $score,
            " DESC, user_id) AS place, COUNT(*) OVER () AS total ",
            "FROM ",
            $rows,
            " AND rule_id = $1 AND NOT banned) AS board ",
            "WHERE place <= $3 OR user_id = $4 ORDER BY place"
        )
    };
}

impl Store {
    pub(crate) async fn leaderboard(
        &self,
        rule: &RuleId,
        board: Board,
        length: u32,
        caller: Option<&UserId>,
    ) -> Stored<Leaderboard> {
        let sql = match board {
            Board::Rating => ranked!(
                "rating",
                "ratings JOIN users ON id = user_id WHERE $2 = 'rating'"
            ),
            _ => ranked!(
                "points",
                "points JOIN users ON id = user_id WHERE board = $2"
            ),
        };
        let rows = sqlx::query(sql)
            .bind(rule.as_str())
            .bind(board.name())
            .bind(i64::from(length))
            .bind(caller.map(UserId::as_str))
            .fetch_all(&self.readers)
            .await?;
        let total = rows.first().map_or(Ok(0), |row| row.try_get("total"))?;
        let mut top: Vec<_> = rows.iter().map(ranked).collect::<Stored<_>>()?;
        let me = top.iter().find(|it| Some(&it.user_id) == caller).cloned();
        top.truncate(length as usize);
        Ok(Leaderboard {
            top,
            me,
            total: number(total)?,
        })
    }
}

fn ranked(row: &Row) -> Stored<Ranked> {
    Ok(Ranked {
        rank: number(row.try_get("rank")?)?,
        user_id: row.try_get::<&str, _>("user_id")?.into(),
        nickname: row.try_get("nickname")?,
        score: row.try_get("score")?,
        rounds: number(row.try_get("rounds")?)?,
    })
}
