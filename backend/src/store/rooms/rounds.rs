//! The rounds on a room's score sheet, and the lines that they go on.

use std::collections::HashMap;

use paizhuo_shared::protocol::{
    List, RoomId, RoomRound, RoundId, RoundScore, ScoreLine, UserId, first_face,
};
use paizhuo_shared::table::{GONE, Tally};
use serde::{Deserialize, Serialize};

use super::{about, totals};
use crate::base::evenings::{self, Period, Span};
use crate::base::{random, wall_clock};
use crate::store::{Page, Row, Store, Stored, Transaction, number, signed, sql};

/// A round counts for no more than this, so that no sum can overflow.
const MOST_POINTS: i64 = 1_000_000_000_000;

/// A round that is to go on a sheet.
pub(crate) struct Entry<'a> {
    pub(crate) id: &'a RoundId,
    pub(crate) rule: &'a str,
    pub(crate) tallies: &'a [Tally],
    /// Tonight's unless given.
    pub(crate) evening: Option<Period>,
    /// The keeper who enters it, unless it was played here.
    pub(crate) by: Option<&'a UserId>,
}

pub(crate) struct RoundFilter {
    pub(crate) span: Span,
    pub(crate) rule: Option<String>,
    pub(crate) user: Option<UserId>,
}

/// An item of the column `scores`.
#[derive(Serialize, Deserialize)]
pub(super) struct Score {
    /// Empty for the bots, who share one.
    pub(super) line: String,
    pub(super) points: i64,
    pub(super) won: bool,
}

/// Whose each line is, with no figures.
pub(crate) struct Lines(HashMap<String, ScoreLine>);

impl Lines {
    /// `None` for the bots'.
    pub(crate) fn holder(&self, line: &str) -> Option<&ScoreLine> {
        self.0.get(line)
    }
}

impl Store {
    pub(crate) async fn enter_round(&self, room: &RoomId, entry: &Entry<'_>) -> Stored<()> {
        let mut transaction = self.begin_in(room).await?;
        enter_played(&mut transaction, room, entry).await?;
        Ok(transaction.commit().await?)
    }

    /// Strikes a round, or puts it back. Doing so again changes nothing.
    pub(crate) async fn strike(
        &self,
        room: &RoomId,
        round: &RoundId,
        on: bool,
        by: &UserId,
    ) -> Stored<()> {
        let mut transaction = self.begin_in(room).await?;
        let marker = line_of(&mut transaction, room, by).await?;
        let mark = sql::query_as::<(String, i64, String)>(
            "UPDATE room_rounds SET struck = $3, marked_by = $4 WHERE room_id = $1 AND id = $2 AND struck <> $3 \
             RETURNING rule_id, evening, scores",
        );
        let mark = mark
            .bind(room.as_str())
            .bind(round.as_str())
            .bind(on)
            .bind(marker);
        let Some((rule, evening, scores)) = mark.fetch_optional(&mut transaction).await? else {
            return Ok(());
        };
        let scores: Vec<Score> = serde_json::from_str(&scores)?;
        note_change(&mut transaction, room).await?;
        totals::add(
            &mut transaction,
            room,
            (evening, &rule),
            &scores,
            if on { -1 } else { 1 },
        )
        .await?;
        Ok(transaction.commit().await?)
    }

    /// Read them after the figures, so that every line in those is known.
    pub(crate) async fn lines(&self, room: &RoomId) -> Stored<Lines> {
        let query = sql::query_as::<(String, Option<String>, Option<String>, Option<i64>)>(
            "SELECT l.id, user_id, nickname, face FROM room_lines l LEFT JOIN users u ON u.id = user_id WHERE room_id = $1",
        );
        let mut lines = HashMap::new();
        for (line, user, nickname, face) in
            query.bind(room.as_str()).fetch_all(&self.readers).await?
        {
            let user = user.map(UserId::from);
            let chosen = face.and_then(|face| face.try_into().ok());
            let holder = ScoreLine {
                face: user
                    .as_ref()
                    .map(|user| chosen.unwrap_or_else(|| first_face(user))),
                user_id: user.unwrap_or_else(|| line.as_str().into()),
                nickname: nickname.unwrap_or_else(|| GONE.to_owned()),
                ..ScoreLine::default()
            };
            lines.insert(line, holder);
        }
        Ok(Lines(lines))
    }

    pub(crate) async fn room_round(
        &self,
        room: &RoomId,
        id: &RoundId,
    ) -> Stored<Option<RoomRound>> {
        let query = sql::query(ROUNDS)
            .bind(room.as_str())
            .push(" AND id = $2")
            .bind(id.as_str());
        Ok(self.named(room, query).await?.pop())
    }

    /// Newest first, with the struck ones.
    pub(crate) async fn room_rounds(
        &self,
        room: &RoomId,
        filter: &RoundFilter,
        page: Page,
    ) -> Stored<List<RoomRound>> {
        let query = filtered(room, filter);
        let total = query.count().fetch_one(&self.readers).await?;
        let query = query.push(NEWEST).push_bind(page.limit());
        let query = query.push(" OFFSET ").push_bind(page.offset());
        Ok(page.holding(self.named(room, query).await?, total))
    }

    /// The last so many that a keeper has entered or marked, newest first.
    pub(crate) async fn corrections(
        &self,
        room: &RoomId,
        filter: &RoundFilter,
        most: i64,
    ) -> Stored<Vec<RoomRound>> {
        let query =
            filtered(room, filter).push(" AND (entered_by IS NOT NULL OR marked_by IS NOT NULL)");
        self.named(room, query.push(NEWEST).push_bind(most)).await
    }

    /// The last so many that count, newest first.
    pub(crate) async fn last_rounds(
        &self,
        room: &RoomId,
        filter: &RoundFilter,
        most: i64,
    ) -> Stored<Vec<RoomRound>> {
        let query = filtered(room, filter).push(" AND NOT struck");
        self.named(room, query.push(NEWEST).push_bind(most)).await
    }

    async fn named(&self, room: &RoomId, query: sql::Query<'_, Row>) -> Stored<Vec<RoomRound>> {
        let rows = query.fetch_all(&self.readers).await?;
        if rows.is_empty() {
            return Ok(Vec::new());
        }
        let lines = self.lines(room).await?;
        rows.iter().map(|row| round(row, &lines)).collect()
    }
}

const ROUNDS: &str = "SELECT r.*, EXISTS (SELECT 1 FROM game_states g WHERE g.id = r.id) AS has_record \
     FROM room_rounds r WHERE room_id = $1";
const NEWEST: &str = " ORDER BY evening DESC, ended_at DESC, id DESC LIMIT ";

fn filtered<'q>(room: &'q RoomId, filter: &'q RoundFilter) -> sql::Query<'q, Row> {
    let (from, to) = filter.span.evenings().into_inner();
    let query = sql::query(ROUNDS).push(" AND evening BETWEEN $2 AND $3");
    let mut query = query.bind(room.as_str()).bind(from).bind(to);
    if let Some(rule) = &filter.rule {
        query = query.push(" AND rule_id = ").push_bind(rule);
    }
    if let Some(user) = &filter.user {
        // A line's id is too long and random to be met in `scores` by chance.
        let theirs = " AND EXISTS (SELECT 1 FROM room_lines l WHERE l.room_id = $1 AND scores LIKE '%' || l.id || '%' \
             AND COALESCE(l.user_id, l.id) = ";
        query = query.push(theirs).push_bind(user.as_str()).push(")");
    }
    query
}

/// In a transaction that has guarded the room. It does nothing if the room has gone.
pub(in crate::store) async fn enter_played(
    transaction: &mut Transaction,
    room: &RoomId,
    entry: &Entry<'_>,
) -> Stored<()> {
    let Some(zone) = note_change(transaction, room).await? else {
        return Ok(());
    };
    let mut scores: Vec<Score> = Vec::new();
    for Tally { user, points, won } in entry.tallies {
        let (won, points) = (*won, (*points).clamp(-MOST_POINTS, MOST_POINTS));
        let line = match user {
            Some(user) => line_of(transaction, room, user).await?,
            None => String::new(),
        };
        match scores.iter_mut().find(|it| it.line == line) {
            Some(bots) => (bots.points, bots.won) = (bots.points + points, bots.won || won),
            None => scores.push(Score { line, points, won }),
        }
    }
    let entered_by = match entry.by {
        Some(keeper) => Some(line_of(transaction, room, keeper).await?),
        None => None,
    };
    let now = wall_clock::now();
    let evening = (entry.evening).unwrap_or_else(|| evenings::evening_at(now, &zone));
    sql::query("INSERT INTO room_rounds (id, room_id, rule_id, evening, ended_at, scores, entered_by) VALUES ($1, $2, $3, $4, $5, $6, $7)")
        .bind(entry.id.as_str())
        .bind(room.as_str())
        .bind(entry.rule)
        .bind(evening)
        .bind(signed(now))
        .bind(serde_json::to_string(&scores)?)
        .bind(entered_by)
        .execute(&mut *transaction)
        .await?;
    totals::add(transaction, room, (evening, entry.rule), &scores, 1).await
}

/// Gives the room's time zone.
async fn note_change(transaction: &mut Transaction, room: &RoomId) -> Stored<Option<String>> {
    let query = sql::query_scalar(
        "UPDATE rooms SET sheet_version = sheet_version + 1 WHERE id = $1 RETURNING time_zone",
    );
    Ok(query
        .bind(room.as_str())
        .fetch_optional(transaction)
        .await?)
}

/// The one that they got last comes last.
pub(super) async fn lines_of(
    transaction: &mut Transaction,
    room: &RoomId,
    user: &UserId,
) -> Stored<Vec<String>> {
    let query =
        "SELECT id FROM room_lines WHERE room_id = $1 AND user_id = $2 ORDER BY given_at, id";
    about(query, room, user).fetch_ids(transaction).await
}

/// The line for a user's next round, which is made if they have none.
pub(super) async fn line_of(
    transaction: &mut Transaction,
    room: &RoomId,
    user: &UserId,
) -> Stored<String> {
    if let Some(line) = lines_of(transaction, room, user).await?.pop() {
        return Ok(line);
    }
    let line = random::id();
    // The user may have been deleted in mid-round.
    let insert = "INSERT INTO room_lines (room_id, user_id, id, given_at) VALUES ($1, (SELECT id FROM users WHERE id = $2), $3, 0)";
    about(insert, room, user)
        .bind(&line)
        .execute(transaction)
        .await?;
    Ok(line)
}

fn round(row: &Row, lines: &Lines) -> Stored<RoomRound> {
    let name = |line: &str| lines.holder(line).map(|it| it.nickname.clone());
    let score = |Score { line, points, won }| RoundScore {
        user_id: lines.holder(&line).map(|it| it.user_id.clone()),
        nickname: name(&line).unwrap_or_default(),
        points,
        won,
    };
    let scores: Vec<Score> = serde_json::from_str(row.try_get("scores")?)?;
    Ok(RoomRound {
        id: row.try_get::<&str, _>("id")?.into(),
        rule_id: row.try_get::<&str, _>("rule_id")?.into(),
        date: evenings::written(row.try_get("evening")?),
        ended: number(row.try_get("ended_at")?)?,
        scores: scores.into_iter().map(score).collect(),
        has_record: row.try_get("has_record")?,
        entered_by: row.try_get::<Option<&str>, _>("entered_by")?.and_then(name),
        struck: row.try_get("struck")?,
        marked_by: row.try_get::<Option<&str>, _>("marked_by")?.and_then(name),
    })
}
