//! `game_states`, which has one row a round, and each user's history.

mod damage;
mod pinned;
mod sitting;
mod upgrade;

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Ending, Opening, Outcome, Seat, Secret, Setup, Step};
use paizhuo_shared::protocol::{List, PlayedRound, RoundId, RoundSummary, TableId, UserId};
use paizhuo_shared::table::{Participant, RoundEnd, StoredRound};
use serde::{Deserialize, Serialize};

use self::damage::sound_rows;
pub(super) use self::damage::{EVERY_ROUND, in_lots};
pub(crate) use self::pinned::rule_hash;
pub(super) use self::upgrade::share_rules;
use super::{
    Page, Row, Store, StoreError, Stored, Tariff, Transaction, number, optional_json, signed, sql,
};
use crate::base::wall_clock;

/// The column `opening`: all of an [`Opening`] that is the round's own.
#[derive(Serialize, Deserialize)]
struct Deal {
    /// Only in a row of an older release that could not be rewritten.
    #[serde(skip_serializing)]
    rule: Option<Json>,
    logic_version: u32,
    setup: Setup,
    secret: Secret,
    entropy: Vec<String>,
}

/// Rows for [`stored_round`]. It needs a condition.
pub(super) fn with_rules<'q>() -> sql::Query<'q, Row> {
    sql::query("SELECT * FROM game_states LEFT JOIN pinned_rules ON hash = rule_hash WHERE ")
}

/// Everyone whose history, profile or rating it may change.
pub(super) fn users(end: &RoundEnd) -> impl Iterator<Item = &UserId> {
    let dealt_in = end.round.players.iter().flatten().map(|it| &it.user_id);
    let rated = end.rated.iter().flat_map(|side| &side.players);
    dealt_in.chain(rated.map(|(_, user)| user))
}

/// Gives the bytes of the round's rule, or 0 if that was stored already.
pub(super) async fn start(transaction: &mut Transaction, round: &StoredRound) -> Stored<usize> {
    let Opening {
        rule,
        logic_version,
        setup,
        secret,
        entropy,
    } = &round.opening;
    let deal = Deal {
        rule: None,
        logic_version: *logic_version,
        setup: setup.clone(),
        secret: *secret,
        entropy: entropy.clone(),
    };
    let (mut hash, mut bytes) = (round.rule_hash, 0);
    if !pinned::holds(transaction, hash).await? {
        let text = serde_json::to_string(rule)?;
        (hash, bytes) = (pinned::add(transaction, &text).await?, text.len());
    }
    sql::query(
        "INSERT INTO game_states (id, table_id, round_number, rule_id, first_step, players, started_at, opening, rule_hash) \
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
    )
    .bind(round.id.as_str())
    .bind(round.table.as_str())
    .bind(i64::from(round.number))
    .bind(&rule.id)
    .bind(i64::from(round.first_step.0))
    .bind(serde_json::to_string(&round.players)?)
    .bind(signed(wall_clock::now()))
    .bind(serde_json::to_string(&deal)?)
    .bind(hash.to_string())
    .execute(transaction)
    .await?;
    Ok(bytes)
}

pub(super) async fn recast(transaction: &mut Transaction, round: &StoredRound) -> Stored<()> {
    sql::query("UPDATE game_states SET players = $2 WHERE id = $1")
        .bind(round.id.as_str())
        .bind(serde_json::to_string(&round.players)?)
        .execute(transaction)
        .await?;
    Ok(())
}

/// All that follows from a round's end belongs here, in the transaction of its last action.
pub(super) async fn end(
    transaction: &mut Transaction,
    end: &RoundEnd,
    tariff: Option<&Tariff>,
) -> Stored<()> {
    let RoundEnd { round, outcome, .. } = end;
    let now = signed(wall_clock::now());
    let absent = (!end.absent.is_empty()).then(|| Json::of(&end.absent).as_str().to_owned());
    sql::query("UPDATE game_states SET outcome = $2, ended_at = $3, sitting = $4, absent = $5, goes_on = $6, snapshot = NULL WHERE id = $1")
        .bind(round.id.as_str())
        .bind(serde_json::to_string(outcome)?)
        .bind(now)
        .bind(end.sitting.map(i64::from))
        .bind(absent)
        .bind(end.goes_on)
        .execute(&mut *transaction)
        .await?;
    super::progression::pay(transaction, end, tariff).await?;
    if outcome.ending == Ending::Void {
        return Ok(());
    }
    if end.site.is_none() {
        super::ratings::rate(transaction, &round.id, &round.opening.rule.id, &end.rated).await?;
    }
    if let Some((room, tallies)) = &end.room {
        let entry = super::Entry {
            id: &round.id,
            rule: &round.opening.rule.id,
            tallies,
            evening: None,
            by: None,
        };
        super::rooms::enter_played(transaction, room, &entry).await?;
    }
    let people = (round.players.iter().zip(0i64..))
        .filter_map(|(player, seat)| Some((player.as_ref()?.user_id.as_str(), seat)));
    let people: Vec<_> = people.collect();
    if people.is_empty() {
        return Ok(());
    }
    // Joined with `users`, since an account may have been deleted in mid-round.
    let mut insert = sql::query(
        "INSERT INTO round_players (user_id, ended_at, round_id, room_id, seat) \
         SELECT id, $1, $2, $3, column2 FROM users JOIN (VALUES ",
    )
    .bind(now)
    .bind(round.id.as_str())
    .bind(end.room.as_ref().map(|(room, _)| room.as_str()));
    for (index, (user, seat)) in people.into_iter().enumerate() {
        let opening = insert.push(if index == 0 { "(" } else { ",(" });
        insert = opening.push_bind(user).push(",").push_bind(seat).push(")");
    }
    let insert = insert.push(") AS seats ON id = column1");
    insert.execute(transaction).await?;
    Ok(())
}

pub(super) async fn save_snapshot(
    transaction: &mut Transaction,
    round: &RoundId,
    snapshot: &Json,
) -> Stored<()> {
    sql::query("UPDATE game_states SET snapshot = $2 WHERE id = $1")
        .bind(round.as_str())
        .bind(snapshot.as_str())
        .execute(transaction)
        .await?;
    Ok(())
}

impl Store {
    /// A round, and whether it has ended.
    pub(crate) async fn round(&self, id: &RoundId) -> Stored<Option<(StoredRound, bool)>> {
        let read = |row: &Row| {
            let ended_at: Option<i64> = row.try_get("ended_at")?;
            Ok((stored_round(row)?, ended_at.is_some()))
        };
        let query = with_rules().push("id = $1").bind(id.as_str());
        query.fetch_as(&self.readers, read).await
    }

    /// From the index alone, so that it is known even if the round's row is damaged.
    pub(crate) async fn last_round_number(&self, table: &TableId) -> Stored<Option<u32>> {
        let query = sql::query_scalar(
            "SELECT round_number FROM game_states WHERE table_id = $1 ORDER BY round_number DESC LIMIT 1",
        );
        let last = query.bind(table.as_str()).fetch_optional(&self.readers);
        last.await?.map(number).transpose()
    }

    /// With its snapshot, if it has one that can be read.
    pub(crate) async fn numbered_round(
        &self,
        table: &TableId,
        number: u32,
    ) -> Stored<(StoredRound, Option<Json>)> {
        let row = with_rules()
            .push("table_id = $1 AND round_number = $2")
            .bind(table.as_str())
            .bind(i64::from(number))
            .fetch_one(&self.readers)
            .await?;
        let snapshot = optional_json(row.try_get("snapshot")?).unwrap_or_default();
        Ok((stored_round(&row)?, snapshot))
    }

    /// Oldest first.
    pub(crate) async fn rounds_of_table(
        &self,
        table: &TableId,
        page: Page,
    ) -> Stored<List<RoundSummary>> {
        let total = sql::query_scalar("SELECT COUNT(*) FROM game_states WHERE table_id = $1")
            .bind(table.as_str())
            .fetch_one(&self.readers)
            .await?;
        let read = |limit: i64, offset: i64| async move {
            let rows = sql::query(
                "SELECT id, round_number, outcome FROM game_states WHERE table_id = $1 AND round_number IN \
                 (SELECT round_number FROM game_states WHERE table_id = $1 ORDER BY round_number LIMIT $2 OFFSET $3) \
                 ORDER BY round_number",
            );
            let rows = rows.bind(table.as_str()).bind(limit).bind(offset);
            let rows = rows.fetch_all(&self.readers).await?;
            rows.iter().map(summary).collect()
        };
        let damaged = |error: &StoreError| tracing::error!(%table, %error, "a damaged round is left out of the table's list");
        Ok(page.holding(sound_rows(page, total, read, damaged).await?, total))
    }

    /// Newest first, without void rounds, or those of a room of which the user is no member.
    pub(crate) async fn rounds_of_user(
        &self,
        user: &UserId,
        page: Page,
    ) -> Stored<List<PlayedRound>> {
        const THEIRS: &str = " FROM round_players WHERE user_id = $1 \
             AND (room_id IS NULL OR room_id IN (SELECT room_id FROM room_members WHERE user_id = $1)) ";
        let total = sql::query_scalar("SELECT COUNT(*)")
            .push(THEIRS)
            .bind(user.as_str())
            .fetch_one(&self.readers)
            .await?;
        let read = |limit: i64, offset: i64| async move {
            let rows = sql::query(
                "SELECT r.id, r.table_id, r.rule_id, r.players, r.outcome, r.absent, r.round_number, r.sitting, r.goes_on, p.seat, p.ended_at \
                 FROM (SELECT round_id, seat, ended_at",
            );
            let rows = rows.push(THEIRS).push(
                "ORDER BY ended_at DESC, round_id DESC LIMIT $2 OFFSET $3) p \
                 CROSS JOIN game_states r WHERE r.id = p.round_id ORDER BY p.ended_at DESC, p.round_id DESC",
            );
            let rows = rows.bind(user.as_str()).bind(limit).bind(offset);
            let rows = rows.fetch_all(&self.readers).await?;
            rows.iter().map(played).collect()
        };
        let damaged = |error: &StoreError| tracing::error!(%user, %error, "a damaged round is left out of the user's history");
        Ok(page.holding(sound_rows(page, total, read, damaged).await?, total))
    }
}

fn summary(row: &Row) -> Stored<RoundSummary> {
    let outcome: Option<Outcome> = optional_json(row.try_get("outcome")?)?;
    Ok(RoundSummary {
        id: row.try_get::<&str, _>("id")?.into(),
        round_number: number(row.try_get("round_number")?)?,
        finished: outcome.is_some(),
        outcome,
    })
}

fn played(row: &Row) -> Stored<PlayedRound> {
    let players: Vec<_> = serde_json::from_str(row.try_get("players")?)?;
    Ok(PlayedRound {
        id: row.try_get::<&str, _>("id")?.into(),
        table_id: row.try_get::<&str, _>("table_id")?.into(),
        rule_id: row.try_get::<&str, _>("rule_id")?.into(),
        seat: Seat(number(row.try_get("seat")?)?),
        players: Participant::nicknames(&players),
        outcome: serde_json::from_str(row.try_get("outcome")?)?,
        absent: sitting::absent(row)?,
        round_number: number(row.try_get("round_number")?)?,
        sitting: row
            .try_get::<Option<i64>, _>("sitting")?
            .map(number)
            .transpose()?,
        goes_on: row.try_get("goes_on")?,
        ended: number(row.try_get("ended_at")?)?,
    })
}

pub(super) fn stored_round(row: &Row) -> Stored<StoredRound> {
    let deal: Deal = serde_json::from_str(row.try_get("opening")?)?;
    let shared: Option<&str> = row.try_get("rule")?;
    let rule = (deal.rule.as_ref().map(Json::as_str).or(shared)).unwrap_or_default();
    let rule_hash = pinned::hash_of(rule);
    if deal.rule.is_none()
        && row.try_get::<Option<&str>, _>("rule_hash")? != Some(&rule_hash.to_string())
    {
        return Err(StoreError::Corrupt("the round's rule".to_owned()));
    }
    Ok(StoredRound {
        id: row.try_get::<&str, _>("id")?.into(),
        table: row.try_get::<&str, _>("table_id")?.into(),
        number: number(row.try_get("round_number")?)?,
        first_step: Step(number(row.try_get("first_step")?)?),
        players: serde_json::from_str(row.try_get("players")?)?,
        opening: Opening {
            rule: serde_json::from_str(rule)?,
            logic_version: deal.logic_version,
            setup: deal.setup,
            secret: deal.secret,
            entropy: deal.entropy,
        },
        rule_hash,
    })
}
