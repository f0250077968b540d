//! `site_results`: each round of a site's users, as that site may know it.

use std::collections::BTreeMap;

use paizhuo_shared::engine::{Ending, Lapse, Seat};
use paizhuo_shared::protocol::{SitePlayer, SiteResult, SiteResults, UserId};
use paizhuo_shared::table::RoundEnd;

use super::{Store, Stored, Transaction, ladders, number, signed, sql};
use crate::base::{random, wall_clock};

/// One site's ids for its users in a round.
pub(super) type Subjects = BTreeMap<UserId, String>;

pub(crate) struct Wanted<'a> {
    pub(crate) after: u64,
    pub(crate) subject: Option<&'a str>,
    pub(crate) rule: Option<&'a str>,
    pub(crate) most: u32,
}

/// For the transaction that ends these rounds, once their last actions are in it.
pub(super) async fn enter(transaction: &mut Transaction, ends: &[&RoundEnd]) -> Stored<()> {
    // Site by site in one order, so that no two nodes wait for each other.
    let mut by_site: BTreeMap<String, Vec<(&RoundEnd, Subjects)>> = BTreeMap::new();
    for end in ends {
        for (site, subjects) in subjects(transaction, end).await? {
            by_site.entry(site).or_default().push((end, subjects));
        }
    }
    for (site, rounds) in by_site {
        for (end, subjects) in rounds {
            enter_one(transaction, &site, end, &subjects).await?;
        }
    }
    Ok(())
}

/// For the transaction that deletes a user, before it does.
pub(super) async fn note_leaver(transaction: &mut Transaction, user: &str) -> Stored<()> {
    let insert = sql::query(
        "INSERT INTO site_leavers (round_id, user_id, site, subject) SELECT r.id, s.user_id, s.site, s.subject \
         FROM site_users s JOIN table_members m ON m.user_id = s.user_id JOIN game_states r ON r.table_id = m.table_id \
         WHERE s.user_id = $1 AND r.ended_at IS NULL ON CONFLICT DO NOTHING",
    );
    insert.bind(user).execute(transaction).await?;
    Ok(())
}

async fn subjects(
    transaction: &mut Transaction,
    end: &RoundEnd,
) -> Stored<BTreeMap<String, Subjects>> {
    let mut query = sql::query_as(
        "SELECT site, user_id, subject FROM site_leavers WHERE round_id = $1 \
         UNION ALL SELECT site, user_id, subject FROM site_users WHERE user_id IN (NULL",
    )
    .bind(end.round.id.as_str());
    for player in end.round.players.iter().flatten() {
        query = query.push(",").push_bind(player.user_id.as_str());
    }
    let rows: Vec<(String, String, String)> = query.push(")").fetch_all(transaction).await?;
    let mut by_site = BTreeMap::<_, Subjects>::new();
    for (site, user, subject) in rows {
        if (end.round.players.iter().flatten()).any(|it| it.user_id.as_str() == user) {
            by_site
                .entry(site)
                .or_default()
                .insert(user.into(), subject);
        }
    }
    Ok(by_site)
}

async fn enter_one(
    transaction: &mut Transaction,
    site: &str,
    end: &RoundEnd,
    subjects: &Subjects,
) -> Stored<()> {
    // The row stays locked to the commit, so no reader's cursor can pass a result that is yet to land.
    let count = "UPDATE sites SET last_result = last_result + 1 WHERE name = $1 RETURNING last_result, hook_url IS NOT NULL";
    let (cursor, is_hooked): (i64, bool) = sql::query_as(count)
        .bind(site)
        .fetch_one(&mut *transaction)
        .await?;
    let (round, locked) = (&end.round, end.site.as_deref() == Some(site));
    let ratings = match locked {
        true => ladders::rate(transaction, site, end, subjects).await?,
        false => BTreeMap::new(),
    };
    let timeouts = timeouts(transaction, end).await?;
    let players = Seat::all(u8::MAX)
        .zip(&round.players)
        .map(|(seat, player)| SitePlayer {
            seat,
            sub: player
                .as_ref()
                .and_then(|it| subjects.get(&it.user_id))
                .cloned(),
            bot: player.is_none(),
            absent: Lapse::of(&end.absent, seat),
            timeouts: timeouts.get(&seat).copied().unwrap_or(0),
            rating: ratings.get(&seat).copied(),
        });
    let result = SiteResult {
        cursor: number(cursor)?,
        round_id: round.id.clone(),
        table_id: round.table.clone(),
        rule_id: round.opening.rule.id.as_str().into(),
        round_number: round.number,
        ended: wall_clock::now(),
        locked,
        goes_on: end.goes_on,
        outcome: end.outcome.clone(),
        players: players.collect(),
    };
    sql::query("INSERT INTO site_results (id, site, number, round_id, rule_id, ended_at, result, due_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)")
        .bind(format!("msg_{}", random::sorted_id()))
        .bind(site)
        .bind(cursor)
        .bind(round.id.as_str())
        .bind(result.rule_id.as_str())
        .bind(signed(result.ended))
        .bind(serde_json::to_string(&result)?)
        .bind(is_hooked.then_some(signed(result.ended)))
        .execute(&mut *transaction)
        .await?;
    for subject in subjects.values() {
        let insert = "INSERT INTO site_result_members (site, subject, number) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        sql::query(insert)
            .bind(site)
            .bind(subject)
            .bind(cursor)
            .execute(&mut *transaction)
            .await?;
    }
    Ok(())
}

/// A void round's log may be damaged, and is not read.
async fn timeouts(transaction: &mut Transaction, end: &RoundEnd) -> Stored<BTreeMap<Seat, u32>> {
    if end.outcome.ending == Ending::Void {
        return Ok(BTreeMap::new());
    }
    let log = super::logs::read(transaction, end.round.id.as_str()).await?;
    let mut counts = BTreeMap::new();
    for entry in log.entries(0)? {
        if let (paizhuo_shared::engine::Actor::Timeout, Some(seat)) = (entry.by, entry.seat) {
            *counts.entry(seat).or_default() += 1;
        }
    }
    Ok(counts)
}

impl Store {
    pub(crate) async fn site_results(&self, site: &str, wanted: Wanted<'_>) -> Stored<SiteResults> {
        let mut query = match wanted.subject {
            Some(subject) => sql::query_scalar(
                "SELECT result FROM site_result_members JOIN site_results USING (site, number) WHERE subject = ",
            )
            .push_bind(subject),
            None => sql::query_scalar("SELECT result FROM site_results WHERE TRUE"),
        };
        query = query.push(" AND site = ").push_bind(site);
        query = query.push(" AND number > ").push_bind(signed(wanted.after));
        if let Some(rule) = wanted.rule {
            query = query.push(" AND rule_id = ").push_bind(rule);
        }
        query = query
            .push(" ORDER BY number LIMIT ")
            .push_bind(i64::from(wanted.most) + 1);
        let rows: Vec<String> = query.fetch_all(&self.readers).await?;
        let page = rows.iter().take(wanted.most as usize);
        let items: Vec<SiteResult> = page
            .map(|it| serde_json::from_str(it))
            .collect::<Result<_, _>>()?;
        Ok(SiteResults {
            cursor: items.last().map_or(wanted.after, |it| it.cursor),
            more: rows.len() > items.len(),
            items,
        })
    }
}
