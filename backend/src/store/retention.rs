//! Pruning, a little at a time, so that play never waits long for the writer.

mod clock;

use super::{Store, Stored, personal, signed, sql, users};

impl Store {
    /// Deletes the guests who were last seen before `time`, and counts them. Those stay who have a
    /// seat, a personal key, or a place or a line in a room.
    pub(crate) async fn prune_guests(&self, time: u64) -> Stored<usize> {
        let mut pruned = 0;
        loop {
            let mut transaction = self.writers.begin().await?;
            transaction.guard("pruning").await?;
            let guests: Vec<String> = sql::query_scalar(
                "SELECT id FROM users WHERE username IS NULL AND seen_at < $1 \
                 AND NOT EXISTS (SELECT 1 FROM table_members WHERE seated AND user_id = users.id) \
                 AND NOT EXISTS (SELECT 1 FROM personal_keys WHERE user_id = users.id) \
                 AND NOT EXISTS (SELECT 1 FROM room_lines WHERE user_id = users.id) AND NOT ",
            )
            .push(users::LASTING_GUEST)
            .push(" LIMIT 50")
            .bind(signed(time))
            .fetch_all(&mut transaction)
            .await?;
            for guest in &guests {
                personal::delete(&mut transaction, guest).await?;
            }
            transaction.commit().await?;
            if guests.is_empty() {
                return Ok(pruned);
            }
            pruned += guests.len();
        }
    }

    /// Deletes the rounds that ended before `time`, and counts them. An open table keeps its last
    /// round, from which its steps and round numbers go on. A closed one goes with its last,
    /// and so does a pinned rule.
    pub(crate) async fn prune_rounds(&self, time: u64) -> Stored<usize> {
        let rounds = self.delete_found(
            "SELECT r.id FROM game_states r JOIN tables t ON t.id = r.table_id WHERE r.ended_at < $1 AND (t.closed \
             OR EXISTS (SELECT 1 FROM game_states n WHERE n.table_id = r.table_id AND n.round_number > r.round_number)) LIMIT 1000",
            time,
            &[
                "DELETE FROM game_actions WHERE round_id = $1",
                "DELETE FROM open_logs WHERE round_id = $1",
                "DELETE FROM packed_logs WHERE round_id = $1",
                "DELETE FROM game_states WHERE id = $1",
            ],
        );
        let pruned = rounds.await?;
        self.delete_found(
            "SELECT id FROM tables WHERE closed AND changed_at < $1 \
             AND NOT EXISTS (SELECT 1 FROM game_states WHERE table_id = tables.id) LIMIT 1000",
            time,
            &["DELETE FROM tables WHERE id = $1"],
        )
        .await?;
        let unused = "DELETE FROM pinned_rules WHERE NOT EXISTS (SELECT 1 FROM game_states WHERE rule_hash = hash)";
        sql::query(unused).execute(&self.writers).await?;
        Ok(pruned)
    }

    /// Runs `deletions` for each id that `search` finds, until it finds none.
    async fn delete_found(
        &self,
        search: &'static str,
        time: u64,
        deletions: &[&'static str],
    ) -> Stored<usize> {
        let mut deleted = 0;
        loop {
            let search = sql::query_scalar(search).bind(signed(time));
            let ids: Vec<String> = search.fetch_all(&self.readers).await?;
            if ids.is_empty() {
                return Ok(deleted);
            }
            for few in ids.chunks(10) {
                let mut transaction = self.writers.begin().await?;
                for id in few {
                    for deletion in deletions {
                        sql::query(deletion)
                            .bind(id)
                            .execute(&mut transaction)
                            .await?;
                    }
                }
                transaction.commit().await?;
            }
            deleted += ids.len();
        }
    }
}
