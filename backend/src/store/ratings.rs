//! Each user's rating for each rule, and what each rated round did to it.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::protocol::{RatingChange, RoundId, RuleId, UserId};

use super::{RoundEnd, Store, Stored, Transaction, number, sql};
use crate::services::matchmaking::Skill;

/// Moves the ratings of a round in which every seat was a person's.
pub(super) async fn rate(transaction: &mut Transaction, end: &RoundEnd) -> Stored<()> {
    let (round, rule) = (&end.round, end.round.opening.rule.id.as_str());
    let people = || round.players.iter().flatten();
    let mut seats = Vec::new();
    for (player, score) in people().zip(&end.outcome.scores) {
        seats.push((
            read(&mut *transaction, rule, &player.user_id).await?,
            *score,
        ));
    }
    let changes = seats.iter().zip(Skill::after(&seats));
    for ((player, ((before, _), after)), seat) in people().zip(changes).zip(0i64..) {
        // Selected from `users`, since an account may have been deleted in mid-round.
        sql::query(
            "INSERT INTO ratings (rule_id, user_id, rating, deviation, rounds) \
             SELECT $1, id, $3, $4, 1 FROM users WHERE id = $2 \
             ON CONFLICT (rule_id, user_id) DO UPDATE SET rating = $3, deviation = $4, rounds = ratings.rounds + 1",
        )
        .bind(rule)
        .bind(player.user_id.as_str())
        .bind(after.rating)
        .bind(after.deviation)
        .execute(&mut *transaction)
        .await?;
        sql::query("INSERT INTO rating_changes (round_id, seat, old_rating, new_rating) VALUES ($1, $2, $3, $4)")
            .bind(round.id.as_str())
            .bind(seat)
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
