//! SQLite's `journal`: one row for all the actions of a commit.

use std::collections::BTreeMap;

use super::lines::corrupt;
use super::{Lines, filing::Stretch};
use crate::store::Stored;
use crate::store::sql::{self, Via};

const BETWEEN_ROUNDS: char = '\u{1d}';
const ROWS_AT_ONCE: i64 = 64;

/// Gives the bytes that it has added.
pub(in crate::store) async fn append(
    via: impl Into<Via<'_>>,
    stretches: &[&Stretch],
) -> Stored<usize> {
    let length = stretches.iter().map(|it| it.lines.as_str().len() + 1).sum();
    let (mut rounds, mut lines) = (String::new(), String::with_capacity(length));
    for (index, stretch) in stretches.iter().enumerate() {
        if index > 0 {
            rounds.push(' ');
            lines.push(BETWEEN_ROUNDS);
        }
        rounds.push_str(&stretch.round);
        lines.push_str(stretch.lines.as_str());
    }
    let insert = sql::query("INSERT INTO journal (rounds, lines) VALUES ($1, $2)");
    insert.bind(rounds).bind(lines).execute(via).await?;
    Ok(length)
}

/// A row's rounds, each with its lines.
pub(super) fn stretches<'a>(
    rounds: &'a str,
    lines: &'a str,
) -> Stored<impl Iterator<Item = (&'a str, &'a str)>> {
    let (rounds, lines) = (
        rounds.split(' '),
        Vec::from_iter(lines.split(BETWEEN_ROUNDS)),
    );
    if rounds.clone().count() != lines.len() {
        return Err(corrupt("the journal"));
    }
    Ok(rounds.zip(lines).filter(|(round, _)| !round.is_empty()))
}

/// The oldest rows, by round.
pub(in crate::store) struct Oldest {
    pub(in crate::store) stretches: Vec<Stretch>,
    /// The id of the last of them, unless there are none.
    pub(super) last: Option<i64>,
    pub(super) is_all: bool,
}

/// It stops once it has `enough` bytes.
pub(in crate::store) async fn oldest(via: impl Into<Via<'_>>, enough: usize) -> Stored<Oldest> {
    let (mut via, mut by_round) = (via.into(), BTreeMap::<String, Vec<Lines>>::new());
    let (mut last, mut bytes, mut is_all) = (None, 0, false);
    while !is_all && bytes < enough {
        let rows = sql::query(
            "SELECT id, rounds, lines FROM journal NOT INDEXED WHERE id > $1 ORDER BY id LIMIT $2",
        );
        let rows = rows.bind(last.unwrap_or(0)).bind(ROWS_AT_ONCE);
        let rows = rows.fetch_all(via.again()).await?;
        for row in &rows {
            for (round, lines) in stretches(row.try_get(1)?, row.try_get(2)?)? {
                bytes += lines.len();
                let known = by_round.get_mut(round).and_then(|known| known.last_mut());
                // A gap is filed as it is, and is that round's damage alone.
                if known.is_none_or(|known| known.extend(lines).is_err()) {
                    let mut first = Lines::default();
                    first.extend(lines)?;
                    by_round.entry(round.to_owned()).or_default().push(first);
                }
            }
            last = Some(row.try_get(0)?);
        }
        is_all = rows.len() < ROWS_AT_ONCE as usize;
    }
    let stretches = by_round.into_iter().flat_map(|(round, all)| {
        all.into_iter().map(move |lines| Stretch {
            round: round.clone(),
            lines,
        })
    });
    Ok(Oldest {
        stretches: stretches.collect(),
        last,
        is_all,
    })
}
