//! `site_ratings`: each site's own ladder for each rule.

use std::collections::BTreeMap;

use paizhuo_shared::engine::Seat;
use paizhuo_shared::protocol::{LadderLine, List, RatingMove, RuleId, UserId};
use paizhuo_shared::table::{GONE, RoundEnd};

use super::{Page, Row, Store, Stored, Transaction, number, ratings, sql};
use crate::base::skill::Skill;

/// It moves nothing unless everybody rated is among `subjects`.
pub(super) async fn rate(
    transaction: &mut Transaction,
    site: &str,
    end: &RoundEnd,
    subjects: &BTreeMap<UserId, String>,
) -> Stored<BTreeMap<Seat, RatingMove>> {
    let (rule, mut moves) = (&end.round.opening.rule.id, BTreeMap::new());
    let mut before = Vec::new();
    for (_, user) in end.rated.iter().flat_map(|side| &side.players) {
        let Some(subject) = subjects.get(user) else {
            return Ok(moves);
        };
        let query = sql::query(
            "SELECT * FROM site_ratings WHERE site = $1 AND rule_id = $2 AND subject = $3",
        );
        let known = query
            .bind(site)
            .bind(rule)
            .bind(subject)
            .fetch_as(&mut *transaction, skill);
        before.push(known.await?.unwrap_or_default());
    }
    for (seat, user, before, after) in ratings::moved(&end.rated, before) {
        sql::query(
            "INSERT INTO site_ratings (site, rule_id, subject, rating, deviation, rounds) VALUES ($1, $2, $3, $4, $5, 1) \
             ON CONFLICT (site, rule_id, subject) DO UPDATE SET rating = $4, deviation = $5, rounds = site_ratings.rounds + 1",
        )
        .bind(site)
        .bind(rule)
        .bind(subjects.get(user))
        .bind(after.rating)
        .bind(after.deviation)
        .execute(&mut *transaction)
        .await?;
        ratings::note(transaction, &end.round.id, seat, before, after).await?;
        let (before, after) = (before.shown().value, after.shown().value);
        moves.insert(seat, RatingMove { before, after });
    }
    Ok(moves)
}

fn skill(row: &Row) -> Stored<Skill> {
    Ok(Skill {
        rating: row.try_get("rating")?,
        deviation: row.try_get("deviation")?,
    })
}

impl Store {
    /// The best first.
    pub(crate) async fn ladder(
        &self,
        site: &str,
        rule: &RuleId,
        page: Page,
    ) -> Stored<List<LadderLine>> {
        let query = sql::query(
            "SELECT subject, rating, deviation, rounds, nickname FROM site_ratings LEFT JOIN site_users USING (site, subject) \
             LEFT JOIN users ON id = user_id WHERE site = $1 AND rule_id = $2",
        );
        let line = |row: &Row| {
            let nickname: Option<&str> = row.try_get("nickname")?;
            Ok(LadderLine {
                sub: row.try_get("subject")?,
                nickname: nickname.unwrap_or(GONE).to_owned(),
                rating: skill(row)?.shown(),
                rounds: number(row.try_get("rounds")?)?,
            })
        };
        let query = query.bind(site).bind(rule.as_str());
        self.list(query, "rating DESC, subject", page, line).await
    }
}
