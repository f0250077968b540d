//! Counts of what is stored, for the console.

use std::time::Duration;

use paizhuo_shared::protocol::{Counts, RuleCount};

use super::{Store, Stored, number, signed, sql};
use crate::base::wall_clock;

const DAY: Duration = Duration::from_secs(86_400);
/// By how much another node's clock may be ahead.
const SKEW: Duration = Duration::from_secs(300);

impl Store {
    pub(crate) async fn counts(&self) -> Stored<Counts> {
        // What a wrong clock has dated in the future is not of this day or week.
        let now = wall_clock::now();
        let ago = |period| signed(now.saturating_sub(wall_clock::millis(period)));
        let latest = signed(wall_clock::after(SKEW));
        let row = sql::query(
            "SELECT (SELECT COUNT(*) FROM users) AS users, \
             (SELECT COUNT(username) FROM users) AS accounts, \
             (SELECT COUNT(*) FROM users WHERE created_at BETWEEN $1 AND $2) AS new_users, \
             (SELECT COUNT(*) FROM tables WHERE awake) AS in_use, \
             (SELECT COUNT(*) FROM tables WHERE awake AND status = 'playing') AS playing, \
             (SELECT COUNT(*) FROM game_states) AS rounds, \
             (SELECT COUNT(*) FROM game_states WHERE started_at BETWEEN $1 AND $2) AS new_rounds",
        )
        .bind(ago(DAY))
        .bind(latest)
        .fetch_one(&self.readers)
        .await?;
        let by_rule: Vec<(String, i64)> = sql::query_as(
            "SELECT rule_id, COUNT(*) FROM game_states WHERE started_at BETWEEN $1 AND $2 GROUP BY rule_id ORDER BY COUNT(*) DESC, rule_id",
        )
        .bind(ago(7 * DAY))
        .bind(latest)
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
