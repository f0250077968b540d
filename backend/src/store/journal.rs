//! The one writer of tables and rounds. It commits all that is waiting together, so that many
//! actions share one fsync.

use std::sync::Arc;

use paizhuo_shared::Json;
use paizhuo_shared::protocol::RoundId;
use sqlx::Connection as _;
use tokio::sync::{Mutex, mpsc, oneshot};

use super::{
    BEGIN, Connection, NewAction, RoundEnd, Store, StoreError, Stored, StoredRound, TableRow,
    actions, rounds, tables,
};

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

/// `None` in the queue stops the writer.
pub(super) struct Journal(mpsc::Sender<Option<Job>>);

impl Journal {
    pub(super) fn start(writer: Arc<Mutex<Connection>>) -> Self {
        let (sender, queue) = mpsc::channel(QUEUE);
        tokio::spawn(run(queue, writer));
        Self(sender)
    }

    pub(super) async fn stop(&self) {
        let _ = self.0.send(None).await;
        self.0.closed().await;
    }
}

impl Store {
    /// Returns once `batch` is on the disk. After an error it may be or not: read to find out.
    pub(crate) async fn commit(&self, batch: Batch) -> Stored<()> {
        let (done, result) = oneshot::channel();
        let _ = self.journal.0.send(Some(Job { batch, done })).await;
        result.await.unwrap_or(Err(StoreError::Closed))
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
