//! Making what is stored about a guest another user's. Each step can be repeated, and the guest
//! goes with the last.

use paizhuo_shared::protocol::{User, UserId};

use super::lock;
use crate::store::{Store, Stored, personal, progression, sql};

/// `$1` is the guest and `$2` the heir. Where both have a row, the heir's stands unless this says otherwise.
const MOVES: &[&str] = &[
    "UPDATE round_players SET user_id = $2 WHERE user_id = $1 AND NOT EXISTS \
     (SELECT 1 FROM round_players o WHERE o.round_id = round_players.round_id AND o.user_id = $2)",
    "INSERT INTO table_members (table_id, user_id, seated) \
     SELECT table_id, $2, FALSE FROM table_members WHERE user_id = $1 ON CONFLICT DO NOTHING",
    "INSERT INTO invited_users (user_id, invite_id) \
     SELECT $2, invite_id FROM invited_users WHERE user_id = $1 ON CONFLICT DO NOTHING",
    "INSERT INTO redemptions (user_id, code_id, redeemed_at) \
     SELECT $2, code_id, redeemed_at FROM redemptions WHERE user_id = $1 ON CONFLICT DO NOTHING",
    "UPDATE room_lines SET user_id = $2 WHERE user_id = $1",
    "UPDATE room_chat SET user_id = $2 WHERE user_id = $1",
    "INSERT INTO room_removals (room_id, user_id) SELECT room_id, $2 FROM room_removals WHERE user_id = $1 \
     AND room_id NOT IN (SELECT room_id FROM room_members WHERE user_id = $2) ON CONFLICT DO NOTHING",
    // Or else logging in would put a claimed place beyond taking back.
    "INSERT INTO room_claims (room_id, user_id, claimant, formerly) SELECT room_id, user_id, $2, formerly \
     FROM room_claims WHERE claimant = $1 AND user_id <> $2 ON CONFLICT DO NOTHING",
    // The rating that rests on more rounds is the truer, and a lucky start cannot replace it.
    "INSERT INTO ratings (rule_id, user_id, rating, deviation, rounds) \
     SELECT rule_id, $2, rating, deviation, rounds FROM ratings WHERE user_id = $1 \
     ON CONFLICT (rule_id, user_id) DO UPDATE SET rating = excluded.rating, \
     deviation = excluded.deviation, rounds = excluded.rounds WHERE excluded.rounds > ratings.rounds",
];

impl Store {
    /// False if either has been deleted meanwhile, or the guest has registered.
    pub(crate) async fn bring_guest(&self, guest: &UserId, heir: &User) -> Stored<bool> {
        self.edit_rounds_of(guest, &|player, all| {
            // Nobody has two seats in one round.
            if all.iter().flatten().all(|it| it.user_id != heir.id) {
                (player.user_id, player.nickname) = (heir.id.clone(), heir.nickname.clone());
            }
        })
        .await?;
        let mut transaction = self.writers.begin().await?;
        lock(&mut transaction, &[guest, &heir.id]).await?;
        let both =
            sql::query("SELECT 1 FROM users WHERE id = $2 OR (id = $1 AND username IS NULL)");
        let both = both.bind(guest.as_str()).bind(heir.id.as_str());
        if both.fetch_all(&mut transaction).await?.len() < 2 {
            return Ok(false);
        }
        for statement in MOVES {
            let query = sql::query(statement).bind(guest.as_str());
            query
                .bind(heir.id.as_str())
                .execute(&mut transaction)
                .await?;
        }
        progression::inherit(&mut transaction, guest, heir).await?;
        personal::delete(&mut transaction, guest.as_str()).await?;
        transaction.commit().await?;
        Ok(true)
    }
}
