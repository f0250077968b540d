//! Each user's rating for each rule, and what each rated round did to it.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::protocol::{RatingChange, RoundId, RuleId, UserId};
use paizhuo_shared::table::Side;

use super::{Store, Stored, Transaction, number, sql};
use crate::base::skill::Skill;

/// Moves the ratings by a result, which is noted under the round that brought it.
pub(super) async fn rate(
    transaction: &mut Transaction,
    round: &RoundId,
    rule: &str,
    sides: &[Side],
) -> Stored<()> {
    let mut teams = Vec::new();
    for side in sides.iter().filter(|side| !side.players.is_empty()) {
        let mut team = Vec::new();
        for (_, user) in &side.players {
            team.push(read(&mut *transaction, rule, user).await?);
        }
        teams.push((team, side.score));
    }
    let after = Skill::after(&teams).concat();
    let before: Vec<_> = teams.into_iter().flat_map(|(team, _)| team).collect();
    let players: Vec<_> = sides.iter().flat_map(|side| &side.players).collect();
    for (((seat, user), before), after) in players.into_iter().zip(before).zip(after) {
        // Selected from `users`, since an account may have been deleted in mid-round.
        sql::query(
            "INSERT INTO ratings (rule_id, user_id, rating, deviation, rounds) \
             SELECT $1, id, $3, $4, 1 FROM users WHERE id = $2 \
             ON CONFLICT (rule_id, user_id) DO UPDATE SET rating = $3, deviation = $4, rounds = ratings.rounds + 1",
        )
        .bind(rule)
        .bind(user.as_str())
        .bind(after.rating)
        .bind(after.deviation)
        .execute(&mut *transaction)
        .await?;
        sql::query("INSERT INTO rating_changes (round_id, seat, old_rating, new_rating) VALUES ($1, $2, $3, $4)")
            .bind(round.as_str())
            .bind(i64::from(seat.0))
            .bind(i64::from(before.shown().value))
            .bind(i64::from(after.shown().value))
            .execute(&mut *transaction)
            .await?;
    }
    Ok(())
}

async fn read(from: impl Into<sql::Via<'_>>, rule: &str, user: &UserId) -> Stored<Skill> {
    let row =
        sql::query_as("SELECT rating, deviation FROM ratings WHERE rule_id = $1 AND user_id = $2")
            .bind(rule)
            .bind(user.as_str())
            .fetch_optional(from)
            .await?;
    Ok(
        row.map_or_else(Skill::default, |(rating, deviation)| Skill {
            rating,
            deviation,
        }),
    )
}

impl Store {
    pub(crate) async fn skill(&self, rule: &RuleId, user: &UserId) -> Stored<Skill> {
        read(&self.readers, rule.as_str(), user).await
    }

    /// By seat. Empty for a round that was not rated.
    pub(crate) async fn rating_changes(&self, round: &RoundId) -> Stored<Vec<RatingChange>> {
        let rows: Vec<(i64, i64, i64)> = sql::query_as(
            "SELECT seat, old_rating, new_rating FROM rating_changes WHERE round_id = $1 ORDER BY seat",
        )
        .bind(round.as_str())
        .fetch_all(&self.readers)
        .await?;
        let change = |(seat, before, after)| {
            Ok(RatingChange {
                seat: Seat(number(seat)?),
                before: number(before)?,
                after: number(after)?,
            })
        };
        rows.into_iter().map(change).collect()
    }
}
