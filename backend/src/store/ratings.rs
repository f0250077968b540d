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
    let mut before = Vec::new();
    for (_, user) in sides.iter().flat_map(|side| &side.players) {
        before.push(read(&mut *transaction, rule, user).await?);
    }
    for (seat, user, before, after) in moved(sides, before) {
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
        note(transaction, round, seat, before, after).await?;
    }
    Ok(())
}

/// Each player with their skill before and after. `before` is in the order of the sides' players.
pub(super) fn moved(sides: &[Side], before: Vec<Skill>) -> Vec<(Seat, &UserId, Skill, Skill)> {
    let mut skills = before.iter().copied();
    let teams = sides.iter().filter(|side| !side.players.is_empty());
    let teams = teams.map(|side| {
        (
            skills.by_ref().take(side.players.len()).collect(),
            side.score,
        )
    });
    let after = Skill::after(&Vec::from_iter(teams)).concat();
    let players = sides
        .iter()
        .flat_map(|side| &side.players)
        .zip(before)
        .zip(after);
    players
        .map(|(((seat, user), before), after)| (*seat, user, before, after))
        .collect()
}

pub(super) async fn note(
    transaction: &mut Transaction,
    round: &RoundId,
    seat: Seat,
    before: Skill,
    after: Skill,
) -> Stored<()> {
    sql::query("INSERT INTO rating_changes (round_id, seat, old_rating, new_rating) VALUES ($1, $2, $3, $4)")
        .bind(round.as_str())
        .bind(i64::from(seat.0))
        .bind(i64::from(before.shown().value))
        .bind(i64::from(after.shown().value))
        .execute(transaction)
        .await?;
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
