//! Puts lines where their round's are: in `open_logs`, or once it has ended, in `packed_logs`.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use paizhuo_shared::table::NewAction;
use tokio::sync::{Mutex, Notify};

use super::{Lines, PACKED, gather, journal_rows};
use crate::store::sql::{self, Pool, Value};
use crate::store::{StoreError, Stored, Transaction};

/// The journal is filed once it has this many bytes, or else this long after its first row. The more
/// actions of a round are filed together the less each costs, but filing holds them all in memory.
const ENOUGH_BYTES: usize = 1 << 20;
const LONGEST_WAIT: Duration = Duration::from_secs(5);
/// Play waits for a transaction of so many rounds.
const ROUNDS_AT_ONCE: usize = 128;
/// Each number of rows is a prepared statement of its own, so there must not be many.
const ROWS_PER_INSERT: usize = 16;

/// Four of them fill a page of SQLite's. In one row, a log of 2 to 4 KB would take a page to itself.
const SLICE_BYTES: usize = 975;

/// Some lines of one round.
pub(in crate::store) struct Stretch {
    pub(super) round: String,
    pub(super) lines: Lines,
}

impl Stretch {
    /// One for each round that has some of these actions.
    pub(in crate::store) fn all_of(actions: &[NewAction]) -> Stored<Vec<Self>> {
        let of_one = |actions: &[NewAction]| {
            let (round, mut lines) = (actions[0].round.to_string(), Lines::default());
            for NewAction { user, entry, .. } in actions {
                lines.push(user.as_ref().map(|user| user.as_str()), entry)?;
            }
            Ok(Self { round, lines })
        };
        (actions.chunk_by(|one, next| one.round == next.round))
            .map(of_one)
            .collect()
    }
}

/// What to do about a stretch that starts where a stored one does.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::store) enum Twin {
    /// Two writers have forked the round.
    Refuse,
    /// Filing was interrupted, and has begun again.
    Replace,
}

pub(in crate::store) async fn file(
    transaction: &mut Transaction,
    stretches: &[&Stretch],
    twin: Twin,
) -> Stored<()> {
    let mut open = Vec::new();
    for &stretch in stretches {
        if !(stretch.lines.is_finished() && pack(transaction, stretch, twin).await?) {
            open.push(stretch);
        }
    }
    add_open(transaction, &open, twin).await
}

async fn add_open(transaction: &mut Transaction, stretches: &[&Stretch], twin: Twin) -> Stored<()> {
    let conflict = match twin {
        Twin::Refuse => "",
        Twin::Replace => {
            " ON CONFLICT (round_id, first_number) DO UPDATE SET lines = excluded.lines"
        }
    };
    let mut rows = Vec::new();
    for Stretch { round, lines } in stretches {
        rows.push([
            round.into(),
            i64::from(lines.first_number()?).into(),
            lines.as_str().into(),
        ]);
    }
    insert(
        transaction,
        "INSERT INTO open_logs (round_id, first_number, lines)",
        rows,
        conflict,
    )
    .await
}

/// False if what came before these last lines is not whole. They are then kept as they are.
async fn pack(
    transaction: &mut Transaction,
    Stretch { round, lines }: &Stretch,
    twin: Twin,
) -> Stored<bool> {
    let whole = async {
        let mut log = match lines.first_number()? {
            1 => Lines::default(),
            _ => gather((&mut *transaction).into(), round, &[PACKED]).await?,
        };
        log.extend(lines.as_str())?;
        Stored::Ok((log.first_number()? == 1).then_some(log))
    };
    let log = match whole.await {
        Ok(Some(log)) => log,
        Ok(None) | Err(StoreError::Corrupt(_)) => return Ok(false),
        Err(error) => return Err(error),
    };
    add_packed(transaction, round, &log.thinned(), twin).await?;
    let delete = sql::query("DELETE FROM open_logs WHERE round_id = $1");
    delete.bind(round).execute(transaction).await?;
    Ok(true)
}

pub(super) async fn add_packed(
    transaction: &mut Transaction,
    round: &str,
    log: &Lines,
    twin: Twin,
) -> Stored<()> {
    // Where filing has begun again, the round may be packed already, and by another compressor.
    let delete = sql::query("DELETE FROM packed_logs WHERE round_id = $1");
    if twin == Twin::Replace {
        delete.bind(round).execute(&mut *transaction).await?;
    }
    let packed = log.compressed()?;
    let row = |(slice, bytes): (i64, &[u8])| [round.into(), slice.into(), bytes.to_vec().into()];
    let rows = (0..).zip(packed.chunks(SLICE_BYTES)).map(row);
    insert(
        transaction,
        "INSERT INTO packed_logs (round_id, slice, packed)",
        rows.collect(),
        "",
    )
    .await
}

async fn insert(
    transaction: &mut Transaction,
    head: &'static str,
    mut rows: Vec<[Value<'_>; 3]>,
    conflict: &'static str,
) -> Stored<()> {
    for few in rows.chunks_mut(ROWS_PER_INSERT) {
        let values = few
            .iter_mut()
            .flatten()
            .map(|value| std::mem::replace(value, Value::Flag(None)));
        (sql::query(head).execute_with_rows(values.collect(), 3, conflict, &mut *transaction))
            .await?;
    }
    Ok(())
}

/// Empties SQLite's journal. A line is filed before its row goes, so this may be killed at any moment.
pub(in crate::store) struct Clerk {
    writer: Pool,
    /// The bytes that have been appended since filing last began.
    waiting: AtomicUsize,
    news: Notify,
    at_work: Mutex<()>,
}

impl Clerk {
    pub(in crate::store) fn new(writer: Pool) -> Self {
        Self {
            writer,
            waiting: AtomicUsize::new(0),
            news: Notify::new(),
            at_work: Mutex::new(()),
        }
    }

    pub(in crate::store) fn note(&self, bytes: usize) {
        let before = self.waiting.fetch_add(bytes, Ordering::Relaxed);
        if before == 0 || (before < ENOUGH_BYTES && before + bytes >= ENOUGH_BYTES) {
            self.news.notify_one();
        }
    }

    /// Completes when there is a reason to file.
    pub(in crate::store) async fn due(&self) {
        let has = |bytes: usize| async move {
            while self.waiting.load(Ordering::Relaxed) < bytes {
                self.news.notified().await;
            }
        };
        has(1).await;
        let _ = tokio::time::timeout(LONGEST_WAIT, has(ENOUGH_BYTES)).await;
    }

    /// Damage that keeps sound rounds from being packed is an error, but only once all is filed.
    pub(in crate::store) async fn file_all(&self) -> Stored<()> {
        let _alone = self.at_work.lock().await;
        let mut packing = Ok(());
        loop {
            self.waiting.store(0, Ordering::Relaxed);
            let oldest = journal_rows::oldest(&self.writer, 2 * ENOUGH_BYTES).await?;
            let Some(last) = oldest.last else {
                return packing;
            };
            for few in oldest.stretches.chunks(ROUNDS_AT_ONCE) {
                packing = packing.and(self.file_round_damage(&Vec::from_iter(few)).await?);
            }
            let delete = sql::query("DELETE FROM journal WHERE id <= $1");
            delete.bind(last).execute(&self.writer).await?;
            if oldest.is_all {
                return packing;
            }
        }
    }

    /// A round whose packing meets damage stays unpacked, and holds up no other. The inner error is
    /// damage that was not in that round's own lines, and that later rounds will meet too.
    async fn file_round_damage(&self, stretches: &[&Stretch]) -> Stored<Stored<()>> {
        let (mut lots, mut packing) = (vec![stretches], Ok(()));
        while let Some(lot) = lots.pop() {
            let filed = async {
                let mut transaction = self.writer.begin().await?;
                file(&mut transaction, lot, Twin::Replace).await?;
                Stored::Ok(transaction.commit().await?)
            };
            match filed.await {
                Err(error) if error.is_damage() && lot.len() > 1 => lots.extend(lot.chunks(1)),
                Err(error) if error.is_damage() => {
                    let mut transaction = self.writer.begin().await?;
                    add_open(&mut transaction, lot, Twin::Replace).await?;
                    transaction.commit().await?;
                    for Stretch { round, .. } in lot {
                        tracing::error!(round, %error, "a round could not be packed");
                        if gather((&self.writer).into(), round, &[]).await.is_ok() {
                            packing = Err(error.clone());
                        }
                    }
                }
                filed => filed?,
            }
        }
        Ok(packing)
    }
}
