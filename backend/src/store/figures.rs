//! Counts of what is stored, for the console.

use std::time::Duration;

use paizhuo_shared::protocol::{Counts, RuleCount};

use super::{Store, Stored, number, signed, sql};
use crate::wall_clock;

const DAY: Duration = Duration::from_secs(86_400);

impl Store {
    pub(crate) async fn counts(&self) -> Stored<Counts> {
        let row = sql::query(
            "SELECT (SELECT COUNT(*) FROM users) AS users, \
             (SELECT COUNT(username) FROM users) AS accounts, \
             (SELECT COUNT(*) FROM users WHERE created_at > $1) AS new_users, \
             (SELECT COUNT(*) FROM tables WHERE awake) AS in_use, \
             (SELECT COUNT(*) FROM tables WHERE awake AND status = 'playing') AS playing, \
             (SELECT COUNT(*) FROM game_states) AS rounds, \
             (SELECT COUNT(*) FROM game_states WHERE started_at > $1) AS new_rounds",
        )
        .bind(signed(wall_clock::before(DAY)))
        .fetch_one(&self.readers)
        .await?;
        let by_rule: Vec<(String, i64)> = sql::query_as(
            "SELECT rule_id, COUNT(*) FROM game_states WHERE started_at > $1 GROUP BY rule_id ORDER BY COUNT(*) DESC, rule_id",
        )
        .bind(signed(wall_clock::before(7 * DAY)))
        .fetch_all(&self.readers)
        .await?;
        let count = |name: &str| -> Stored<u64> { number(row.try_get(name)?) };
        let of_rule = |(rule_id, rounds): (String, i64)| RuleCount {
            rule_id: rule_id.into(),
            rounds: rounds.unsigned_abs(),
        };
        Ok(Counts {
            users: count("users")?,
            accounts: count("accounts")?,
            new_users_in_day: count("new_users")?,
            tables_in_use: count("in_use")?,
            tables_playing: count("playing")?,
            rounds: count("rounds")?,
            rounds_in_day: count("new_rounds")?,
            rounds_in_week: by_rule.into_iter().map(of_rule).collect(),
        })
    }
}
