//! Copies all that can still be read of a damaged SQLite database, and names the rest.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::RangeInclusive;

use futures_util::TryStreamExt;
use sqlx::{AssertSqlSafe, Executor as _, SqliteConnection as Connection};

/// `SQLITE_CORRUPT`, with any extension.
const CORRUPT: u32 = 11;
/// `SQLITE_IOERR_READ` and `SQLITE_IOERR_CORRUPTFS`: a bad sector.
const UNREADABLE: [u32; 2] = [266, 8458];
const MOST_NAMED: usize = 20;

/// What a backup lacks.
#[derive(Default)]
pub(crate) struct Damage {
    /// Each with its table's id, if that is known.
    rounds: BTreeMap<String, Option<String>>,
    /// The other SQL tables that have lost rows.
    others: BTreeSet<String>,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let round = |(round, table): (&String, &Option<String>)| match table {
            Some(table) => format!("round {round} of table {table}"),
            None => format!("round {round}"),
        };
        let mut lost: Vec<_> = self.rounds.iter().take(MOST_NAMED).map(round).collect();
        if self.rounds.len() > MOST_NAMED {
            lost.push(format!("{} more rounds", self.rounds.len() - MOST_NAMED));
        }
        lost.extend(self.others.iter().map(|name| format!("rows of `{name}`")));
        if lost.is_empty() {
            return f.write_str("only in an index, so the backup lacks nothing");
        }
        write!(f, "in {}; the backup has all the rest", lost.join(", "))
    }
}

pub(super) fn is_unreadable(error: &sqlx::Error) -> bool {
    let code = (error.as_database_error()).and_then(|error| error.code()?.parse::<u32>().ok());
    code.is_some_and(|code| code & 0xff == CORRUPT || UNREADABLE.contains(&code))
}

/// Fills `target`, which is empty, with `source` as of one moment.
pub(super) async fn salvage(
    source: &mut Connection,
    target: &mut Connection,
) -> sqlx::Result<Damage> {
    source.execute("BEGIN").await?;
    target.execute("BEGIN").await?;
    let schema: Vec<(String, String, String)> = sqlx::query_as(
        "SELECT type, name, sql FROM sqlite_schema WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite%' ORDER BY rowid",
    )
    .fetch_all(&mut *source)
    .await?;
    let (triggers, rest): (Vec<_>, Vec<_>) = schema.iter().partition(|it| it.0 == "trigger");
    for (_, _, create) in &rest {
        target.execute(AssertSqlSafe(create.clone())).await?;
    }
    let mut damage = Damage::default();
    for (_, name, _) in rest.iter().filter(|it| it.0 == "table") {
        for gap in copy_table(source, target, name).await? {
            let rounds = rounds_in(source, name, &gap).await?;
            if rounds.is_empty() {
                damage.others.insert(name.clone());
            }
            damage.rounds.extend(rounds);
        }
    }
    // The source's index still has their rounds whole.
    for row in garbled_journal(target).await? {
        damage
            .rounds
            .extend(rounds_in(source, "journal", &(row..=row)).await?);
        let delete = sqlx::query("DELETE FROM journal WHERE id = $1");
        delete.bind(row).execute(&mut *target).await?;
    }
    source.execute("ROLLBACK").await?;
    let garbled = garbled_rounds(target).await?;
    damage
        .rounds
        .extend(garbled.into_iter().map(|id| (id, None)));
    for (round, table) in &mut damage.rounds {
        *table = drop_log(target, round).await?.or(table.take());
    }
    // Their logs stay, since the server stores such a rule again when it next meets it.
    damage.rounds.extend(blank_lost_rules(target).await?);
    for (_, _, create) in triggers {
        target.execute(AssertSqlSafe(create.clone())).await?;
    }
    target.execute("COMMIT").await?;
    Ok(damage)
}

/// SQLite does not notice that the last page of a long row has become zeros. No text of ours has one.
pub(super) async fn is_garbled(database: &mut Connection) -> sqlx::Result<bool> {
    let rules = "SELECT 1 FROM pinned_rules WHERE instr(CAST(rule AS BLOB), x'00')";
    Ok(!garbled_rounds(database).await?.is_empty()
        || !garbled_journal(database).await?.is_empty()
        || has(database, "pinned_rules").await? && !database.fetch_all(rules).await?.is_empty())
}

async fn garbled_rounds(database: &mut Connection) -> sqlx::Result<Vec<String>> {
    let mut query = "SELECT round_id FROM game_actions WHERE instr(CAST(hash AS BLOB), x'00') \
         UNION SELECT id FROM game_states WHERE instr(CAST(opening AS BLOB), x'00')"
        .to_owned();
    if has(database, "journal").await? {
        query += " UNION SELECT round_id FROM open_logs WHERE instr(CAST(lines AS BLOB), x'00')";
    }
    sqlx::query_scalar(AssertSqlSafe(query))
        .fetch_all(database)
        .await
}

async fn garbled_journal(database: &mut Connection) -> sqlx::Result<Vec<i64>> {
    if !has(database, "journal").await? {
        return Ok(Vec::new());
    }
    let rows = "SELECT id FROM journal WHERE instr(CAST(lines AS BLOB), x'00')";
    sqlx::query_scalar(rows).fetch_all(database).await
}

/// An older release's database lacks some tables.
async fn has(database: &mut Connection, table: &str) -> sqlx::Result<bool> {
    let found = sqlx::query("SELECT 1 FROM sqlite_schema WHERE name = $1").bind(table);
    Ok(!found.fetch_all(database).await?.is_empty())
}

/// Leaves an empty text for each pinned rule that is garbled or missing. Returns the rounds that lack theirs.
async fn blank_lost_rules(target: &mut Connection) -> sqlx::Result<Vec<(String, Option<String>)>> {
    if !has(target, "pinned_rules").await? {
        return Ok(Vec::new());
    }
    let blank = "UPDATE pinned_rules SET rule = '' WHERE instr(CAST(rule AS BLOB), x'00'); \
        INSERT OR IGNORE INTO pinned_rules SELECT rule_hash, '' FROM game_states WHERE rule_hash IS NOT NULL";
    target.execute(blank).await?;
    let rounds = "SELECT id, table_id FROM game_states WHERE rule_hash IN (SELECT hash FROM pinned_rules WHERE rule = '')";
    sqlx::query_as(rounds).fetch_all(target).await
}

/// Returns the spans of row ids that could not be read.
async fn copy_table(
    source: &mut Connection,
    target: &mut Connection,
    name: &str,
) -> sqlx::Result<Vec<RangeInclusive<i64>>> {
    let columns: Vec<String> = sqlx::query_scalar("SELECT name FROM pragma_table_info($1)")
        .bind(name)
        .fetch_all(&mut *target)
        .await?;
    let columns: Vec<_> = columns.iter().map(|column| quoted(column)).collect();
    let mut table = Table {
        source,
        target,
        name: quoted(name),
        columns,
    };
    let (mut gaps, mut next) = (Vec::new(), 0);
    while let Err(last) = table.copy(next..=i64::MAX, "ASC").await? {
        let first_lost = last.map_or(next, |last| last.saturating_add(1));
        let Some(sound) = table.next_sound(first_lost).await? else {
            gaps.push(first_lost..=i64::MAX);
            break;
        };
        // The search may have leapt past sound rows.
        let back = table.copy(first_lost..=sound - 1, "DESC").await?;
        gaps.push(first_lost..=back.err().flatten().unwrap_or(sound) - 1);
        next = sound;
    }
    Ok(gaps)
}

struct Table<'a> {
    source: &'a mut Connection,
    target: &'a mut Connection,
    name: String,
    columns: Vec<String>,
}

impl Table<'_> {
    /// The inner error means that it met damage, and has the id of the last row before that.
    async fn copy(
        &mut self,
        ids: RangeInclusive<i64>,
        order: &str,
    ) -> sqlx::Result<Result<(), Option<i64>>> {
        let (name, columns) = (&self.name, self.columns.join(", "));
        let literals = self.columns.iter().map(|column| {
            // `quote` would cut a garbled text short, and so hide that it is.
            format!("iif(typeof({column}) = 'text', 'CAST(x''' || hex({column}) || ''' AS TEXT)', quote({column}))")
        });
        let literals = Vec::from_iter(literals).join(" || ',' || ");
        let read = format!(
            "SELECT rowid, {literals} FROM {name} WHERE rowid BETWEEN $1 AND $2 ORDER BY rowid {order}"
        );
        let read = sqlx::query_as::<_, (i64, String)>(AssertSqlSafe(read));
        let mut rows = (read.bind(*ids.start()).bind(*ids.end())).fetch(&mut *self.source);
        let mut last = None;
        loop {
            match rows.try_next().await {
                Ok(Some((id, values))) => {
                    let insert = format!(
                        "INSERT OR IGNORE INTO {name} (rowid, {columns}) VALUES ({id}, {values})"
                    );
                    self.target.execute(AssertSqlSafe(insert)).await?;
                    last = Some(id);
                }
                Ok(None) => return Ok(Ok(())),
                Err(error) if is_unreadable(&error) => return Ok(Err(last)),
                Err(error) => return Err(error),
            }
        }
    }

    /// An id beyond `lost` from which on the table can be read again. The steps grow as it goes.
    async fn next_sound(&mut self, lost: i64) -> sqlx::Result<Option<i64>> {
        let name = &self.name;
        let mut id = lost;
        while let Some(further) = id.checked_add(1 + (id - lost) / 16) {
            id = further;
            let probe = format!("SELECT * FROM {name} WHERE rowid >= $1 ORDER BY rowid LIMIT 1");
            let probe = sqlx::query(AssertSqlSafe(probe)).bind(id);
            match probe.fetch_all(&mut *self.source).await {
                Ok(_) => return Ok(Some(id)),
                Err(error) if is_unreadable(&error) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(None)
    }
}

/// The rounds that had rows in `gap`, as the table's indexes still know.
async fn rounds_in(
    source: &mut Connection,
    table: &str,
    gap: &RangeInclusive<i64>,
) -> sqlx::Result<Vec<(String, Option<String>)>> {
    let query = match table {
        "game_actions" => {
            "SELECT DISTINCT round_id, NULL FROM game_actions INDEXED BY sqlite_autoindex_game_actions_1 \
             WHERE +rowid BETWEEN $1 AND $2"
        }
        "journal" => {
            "SELECT DISTINCT value, NULL FROM journal INDEXED BY journal_rounds, \
             json_each('[\"' || replace(rounds, ' ', '\",\"') || '\"]') WHERE +journal.id BETWEEN $1 AND $2 AND value <> ''"
        }
        "open_logs" => {
            "SELECT DISTINCT round_id, NULL FROM open_logs INDEXED BY sqlite_autoindex_open_logs_1 \
             WHERE +rowid BETWEEN $1 AND $2"
        }
        "packed_logs" => {
            "SELECT DISTINCT round_id, NULL FROM packed_logs INDEXED BY sqlite_autoindex_packed_logs_1 \
             WHERE +rowid BETWEEN $1 AND $2"
        }
        "game_states" => {
            "WITH owners AS MATERIALIZED (SELECT rowid AS at, table_id FROM game_states \
             INDEXED BY sqlite_autoindex_game_states_2 WHERE +rowid BETWEEN $1 AND $2) \
             SELECT id, (SELECT table_id FROM owners WHERE at = game_states.rowid) FROM game_states \
             INDEXED BY sqlite_autoindex_game_states_1 WHERE +rowid BETWEEN $1 AND $2"
        }
        _ => return Ok(Vec::new()),
    };
    let query = sqlx::query_as(query).bind(*gap.start()).bind(*gap.end());
    match query.fetch_all(source).await {
        Err(error) if is_unreadable(&error) => Ok(Vec::new()),
        rounds => rounds,
    }
}

/// What is left of a log might pass for the whole, and take acknowledged actions back unseen. With
/// none, the round keeps its outcome, or is void if it has none. Returns its table.
async fn drop_log(target: &mut Connection, round: &str) -> sqlx::Result<Option<String>> {
    let table = sqlx::query_scalar(
        "UPDATE game_states SET snapshot = NULL WHERE id = $1 RETURNING table_id",
    );
    let table: Option<String> = table.bind(round).fetch_all(&mut *target).await?.pop();
    let mut deletions = vec!["DELETE FROM game_actions WHERE round_id = $1"];
    if has(target, "journal").await? {
        deletions.extend([
            "UPDATE journal SET rounds = replace(rounds, $1, '') WHERE instr(rounds, $1)",
            "DELETE FROM open_logs WHERE round_id = $1",
            "DELETE FROM packed_logs WHERE round_id = $1",
        ]);
    }
    for deletion in deletions {
        sqlx::query(deletion)
            .bind(round)
            .execute(&mut *target)
            .await?;
    }
    if table.is_none() {
        let dependents: Vec<String> = sqlx::query_scalar(
            "SELECT name FROM sqlite_schema, pragma_foreign_key_list(name) \
             WHERE type = 'table' AND \"table\" = 'game_states' AND \"from\" = 'round_id'",
        )
        .fetch_all(&mut *target)
        .await?;
        for name in dependents {
            let delete = format!("DELETE FROM {} WHERE round_id = $1", quoted(&name));
            let delete = sqlx::query(AssertSqlSafe(delete)).bind(round);
            delete.execute(&mut *target).await?;
        }
    }
    Ok(table)
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}
