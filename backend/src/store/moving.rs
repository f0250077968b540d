//! Copying a whole installation from SQLite to PostgreSQL.

use anyhow::{Context, anyhow, ensure};

use super::logs::filing::{self, Twin};
use super::logs::{self, journal_rows};
use super::sql::{Pool, Row, Transaction, Value, query, query_scalar};
use super::{BULK_TIME, DatabaseFile, PostgresDatabase, Stored, Tenancy, rounds};

/// PostgreSQL takes 65,535 parameters in a statement.
const ROWS_AT_ONCE: i64 = 500;

pub(crate) struct Moved {
    /// Each table's name, with its number of rows.
    pub(crate) rows: Vec<(String, i64)>,
    pub(crate) chains: u64,
}

impl DatabaseFile {
    /// Copies all of it or nothing, and only reads the file. No server may be using either database.
    pub(crate) async fn move_to(&self, target: &PostgresDatabase) -> anyhow::Result<Moved> {
        self.check_current().await?;
        let _source_lock = self.lock()?;
        target.check_unused().await?;
        let _target_lock = target.prepare(Tenancy::Alone).await?;
        let from = Pool::sqlite(self.readers(), None);
        let to = target.pool(1, BULK_TIME);
        let moved = copy_all(&from, &to).await;
        from.close().await;
        moved.map_err(|error| anyhow!("nothing was copied to {target}: {error:#}"))
    }
}

async fn copy_all(from: &Pool, to: &Pool) -> anyhow::Result<Moved> {
    let (mut source, mut target) = (from.moment().await?, to.begin().await?);
    let patient = query("SET LOCAL idle_in_transaction_session_timeout = 0");
    patient.execute(&mut target).await?;
    // Each comes after those that it refers to: the rules of rounds first, and the rest as they were made.
    let names: Vec<String> = query_scalar(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('_sqlx_migrations', 'journal') \
         AND name NOT LIKE 'sqlite%' ORDER BY name <> 'pinned_rules', rowid",
    )
    .fetch_all(&mut source)
    .await?;
    for name in &names {
        let taken = count(&mut target, name).await? > 0;
        ensure!(
            !taken,
            "it has rows in {name} already; give an empty database"
        );
    }
    let mut rows = Vec::new();
    for name in names {
        let copied = copy(&mut source, &mut target, &name).await;
        copied.map_err(|error| anyhow!("{name}: {error}"))?;
        let had = count(&mut source, &name).await?;
        let has = count(&mut target, &name).await?;
        ensure!(had == has, "{name} has {had} rows, and {has} arrived");
        rows.push((name, has));
    }
    let numbering =
        "SELECT setval(pg_get_serial_sequence('audit_log', 'id'), MAX(id)) FROM audit_log";
    query(numbering).execute(&mut target).await?;
    // Without statistics, each round's log might be found by reading all of them.
    let analyse = query("ANALYZE game_states, game_actions, open_logs, packed_logs");
    analyse.execute(&mut target).await?;
    // A server that was killed has left its last actions there.
    let journal = journal_rows::oldest(&mut source, usize::MAX).await?;
    filing::file(
        &mut target,
        &Vec::from_iter(&journal.stretches),
        Twin::Replace,
    )
    .await?;
    let chains = check_chains(&mut target).await?;
    target.commit().await?;
    Ok(Moved { rows, chains })
}

async fn count(transaction: &mut Transaction, table: &str) -> Stored<i64> {
    let count = query_scalar("SELECT COUNT(*) FROM ").push_name(table);
    Ok(count.fetch_one(transaction).await?)
}

async fn copy(source: &mut Transaction, target: &mut Transaction, table: &str) -> Stored<()> {
    let mut last = i64::MIN;
    loop {
        let read = query("SELECT rowid, * FROM ").push_name(table);
        let read = read.push(" WHERE rowid > $1 ORDER BY rowid LIMIT $2");
        let rows = read
            .bind(last)
            .bind(ROWS_AT_ONCE)
            .fetch_all(&mut *source)
            .await?;
        let Some(end) = rows.last() else {
            return Ok(());
        };
        last = end.try_get(0)?;
        let columns = end.fields()?.split_off(1);
        let mut insert = query("INSERT INTO ").push_name(table);
        for (index, (name, _)) in columns.iter().enumerate() {
            insert = insert
                .push(if index == 0 { " (" } else { ", " })
                .push_name(name);
        }
        let mut values: Vec<Value> = Vec::new();
        for row in &rows {
            values.extend(row.fields()?.into_iter().skip(1).map(|(_, value)| value));
        }
        let insert = insert.push(")");
        insert
            .execute_with_rows(values, columns.len(), "", &mut *target)
            .await?;
    }
}

/// Hashes the log of every round again, finished or not, as it is in `target`. Gives their number.
async fn check_chains(target: &mut Transaction) -> anyhow::Result<u64> {
    let (mut last, mut checked) = (String::new(), 0);
    loop {
        let rounds = rounds::with_rules().push("id > $1 ORDER BY id LIMIT $2");
        let rounds = rounds.bind(&last).bind(ROWS_AT_ONCE);
        let rounds = rounds.fetch_all(&mut *target).await?;
        if rounds.is_empty() {
            return Ok(checked);
        }
        for round in &rounds {
            last = round.try_get("id")?;
            let chain = check_chain(target, round).await;
            chain.with_context(|| format!("the log of round {last} is damaged"))?;
            checked += 1;
        }
    }
}

async fn check_chain(target: &mut Transaction, row: &Row) -> anyhow::Result<()> {
    let round = rounds::stored_round(row)?;
    // An upgrade that was killed has not moved them all.
    logs::upgrade::move_round(target, round.id.as_str()).await?;
    let entries = logs::read(target, round.id.as_str()).await?.entries(0)?;
    round.opening.check_log(&entries)?;
    let ended = row.try_get::<Option<i64>, _>("ended_at")?.is_some();
    // A backup of a damaged database has no log at all for a round that was hit.
    let whole = (entries.last()).is_none_or(|entry| entry.outcome.is_some() == ended);
    ensure!(whole, "its last action is missing");
    Ok(())
}
