//! The one writer of tables and rounds. It commits all that is waiting together, so that many
//! actions share one fsync.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use paizhuo_shared::Json;
use paizhuo_shared::protocol::RoundId;
use sqlx::Connection as _;
use tokio::sync::{Mutex, mpsc, oneshot};

use super::{
    BEGIN, Connection, NewAction, RoundEnd, Store, StoreError, Stored, StoredRound, TableRow,
    actions, rounds, tables,
};
use crate::metrics::METRICS;

/// A table waits for each commit, so this many tables can be in one before the rest must queue.
const QUEUE: usize = 1024;

/// What one table stores at once: all of it, or none.
#[derive(Default)]
pub(crate) struct Batch {
    pub(crate) table: Option<Box<TableRow>>,
    pub(crate) started: Vec<Arc<StoredRound>>,
    pub(crate) actions: Vec<NewAction>,
    pub(crate) ended: Vec<RoundEnd>,
    pub(crate) snapshot: Option<(RoundId, Json)>,
}

impl Batch {
    pub(crate) fn is_empty(&self) -> bool {
        self.actions.is_empty() && self.has_only_actions()
    }

    fn has_only_actions(&self) -> bool {
        self.table.is_none()
            && self.started.is_empty()
            && self.ended.is_empty()
            && self.snapshot.is_none()
    }
}

struct Job {
    batch: Batch,
    done: oneshot::Sender<Stored<()>>,
}

pub(super) struct Journal {
    /// `None` stops the writer.
    jobs: mpsc::Sender<Option<Job>>,
    /// Whether the last commit failed.
    pub(super) failing: AtomicBool,
}

impl Journal {
    pub(super) fn start(writer: Arc<Mutex<Connection>>) -> Self {
        let (jobs, queue) = mpsc::channel(QUEUE);
        tokio::spawn(run(queue, writer));
        let failing = AtomicBool::new(false);
        Self { jobs, failing }
    }

    pub(super) async fn stop(&self) {
        let _ = self.jobs.send(None).await;
        self.jobs.closed().await;
    }
}

impl Store {
    /// Returns once `batch` is on the disk. After an error it may be or not: read to find out.
    pub(crate) async fn commit(&self, batch: Batch) -> Stored<()> {
        let (done, result) = oneshot::channel();
        let (began, actions, rounds) = (Instant::now(), batch.actions.len(), batch.ended.len());
        let _ = self.journal.jobs.send(Some(Job { batch, done })).await;
        let result = result.await.unwrap_or(Err(StoreError::Closed));
        self.journal
            .failing
            .store(result.is_err(), Ordering::Relaxed);
        if result.is_ok() {
            METRICS.commit_time.note(began.elapsed());
            METRICS.actions.inc_by(actions as u64);
            METRICS.rounds.inc_by(rounds as u64);
        }
        result
    }
}

async fn run(mut queue: mpsc::Receiver<Option<Job>>, writer: Arc<Mutex<Connection>>) {
    let mut received = Vec::new();
    while queue.recv_many(&mut received, QUEUE).await > 0 {
        let stopping = received.iter().any(Option::is_none);
        let jobs: Vec<Job> = received.drain(..).flatten().collect();
        let mut connection = writer.lock().await;
        let together = write(&mut connection, &jobs).await;
        // One table's bad row must not fail the others.
        let apart = jobs.len() > 1 && together.as_ref().is_err_and(breaks_a_constraint);
        for job in jobs {
            let result = match apart {
                true => write(&mut connection, std::slice::from_ref(&job)).await,
                false => together.clone(),
            };
            let _ = job.done.send(result);
        }
        if stopping {
            return;
        }
    }
}

fn breaks_a_constraint(error: &StoreError) -> bool {
    let StoreError::Database(error) = error else {
        return false;
    };
    error
        .as_database_error()
        .is_some_and(|error| error.kind() != sqlx::error::ErrorKind::Other)
}

async fn write(connection: &mut Connection, jobs: &[Job]) -> Stored<()> {
    let actions: Vec<&NewAction> = jobs.iter().flat_map(|job| &job.batch.actions).collect();
    // One statement is a transaction by itself, which spares two trips to the database.
    if actions.len() <= actions::ROWS_PER_INSERT
        && jobs.iter().all(|job| job.batch.has_only_actions())
    {
        return actions::insert(connection, &actions).await;
    }
    let mut transaction = connection.begin_with(BEGIN).await?;
    for Job { batch, .. } in jobs {
        if let Some(table) = &batch.table {
            tables::save(&mut transaction, table).await?;
        }
        for round in &batch.started {
            rounds::start(&mut transaction, round).await?;
        }
        for end in &batch.ended {
            rounds::end(&mut transaction, end).await?;
        }
        if let Some((round, snapshot)) = &batch.snapshot {
            rounds::save_snapshot(&mut transaction, round, snapshot).await?;
        }
    }
    actions::insert(&mut transaction, &actions).await?;
    Ok(transaction.commit().await?)
}
