//! The one writer of tables and rounds. It commits all that is waiting together, so that many
//! actions share one fsync.

use std::collections::BTreeSet;
use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures_util::FutureExt;
use paizhuo_shared::table::Rows;
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use super::logs::filing::{self, Clerk, Stretch, Twin};
use super::logs::journal_rows;
use super::{
    Lease, Pool, Store, StoreError, Stored, TableRow, Tariff, leases, rounds, site_results, tables,
    users,
};
use crate::base::metrics::METRICS;
use crate::base::supervisor;

/// A table waits for each commit, so this many tables can be in one before the rest must queue.
const QUEUE: usize = 1024;
/// A commit that several tables shared is followed by the next no sooner than this, so that more share that one.
const SPACING: Duration = Duration::from_millis(2);

/// What one table stores at once: all of it, or none.
#[derive(Default)]
pub(crate) struct Batch {
    /// Nothing is stored unless it is still held. A new table has none, and nor has any on SQLite.
    pub(crate) lease: Option<Lease>,
    /// Set if `rows` asks for the document.
    pub(crate) table: Option<Box<TableRow>>,
    pub(crate) rows: Rows,
    /// Set if anybody is to be paid.
    pub(crate) tariff: Option<Tariff>,
}

impl Batch {
    fn has_only_actions(&self) -> bool {
        let rows = &self.rows;
        self.table.is_none()
            && rows.started.is_empty()
            && rows.ended.is_empty()
            && rows.snapshot.is_none()
    }
}

pub(super) struct Job {
    batch: Box<Batch>,
    /// The batch's actions.
    stretches: Vec<Stretch>,
    done: oneshot::Sender<Stored<usize>>,
}

pub(super) struct Journal {
    /// `None` stops the writer.
    jobs: mpsc::Sender<Option<Job>>,
    /// Whether the last commit failed.
    pub(super) failing: AtomicBool,
    /// A write has met a damaged page. Only a restore mends that, and it needs a restart.
    damage: Arc<OnceLock<StoreError>>,
    /// Set on SQLite, with the task that keeps it at work.
    clerk: Option<(Arc<Clerk>, JoinSet<()>)>,
}

impl Journal {
    pub(super) fn on(pool: Pool) -> Self {
        let clerk = matches!(pool, Pool::Sqlite(_)).then(|| Arc::new(Clerk::new(pool.clone())));
        let mut journal = Self::start(Database {
            pool,
            clerk: clerk.clone(),
        });
        journal.clerk = clerk.map(|clerk| {
            let (its, damage, mut task) = (clerk.clone(), journal.damage.clone(), JoinSet::new());
            let work = move || keep_filing(its.clone(), damage.clone());
            task.spawn(supervisor::restarted("filing", work));
            (clerk, task)
        });
        journal
    }

    fn start(writer: impl Writer) -> Self {
        let (jobs, queue) = mpsc::channel(QUEUE);
        tokio::spawn(run(queue, writer));
        Self {
            jobs,
            failing: AtomicBool::new(false),
            damage: Arc::default(),
            clerk: None,
        }
    }

    pub(super) fn damage(&self) -> Option<&StoreError> {
        self.damage.get()
    }

    /// Files all that has been committed.
    pub(super) async fn file(&self) {
        if let Some((clerk, _)) = &self.clerk {
            file(clerk, &self.damage).await;
        }
    }

    pub(super) fn has_stopped(&self) -> bool {
        self.jobs.is_closed()
    }

    pub(super) async fn stop(&self) {
        let _ = self.jobs.send(None).await;
        self.jobs.closed().await;
    }
}

async fn keep_filing(clerk: Arc<Clerk>, damage: Arc<OnceLock<StoreError>>) {
    loop {
        clerk.due().await;
        file(&clerk, &damage).await;
    }
}

/// What is not filed is still read from where it is, and is tried again after the next commit.
async fn file(clerk: &Clerk, damage: &OnceLock<StoreError>) {
    match clerk.file_all().await {
        Ok(()) => {}
        Err(error) if !error.is_damage() => {
            tracing::warn!(%error, "the journal could not be filed")
        }
        Err(error) => {
            tracing::error!(%error, "{}", super::REMEDY);
            let _ = damage.set(error);
        }
    }
}

impl Store {
    /// Returns once `batch` is on the disk. After an error it may be or not: read to find out.
    ///
    /// It gives the bytes of those rules of its rounds that were not stored before.
    pub(crate) async fn commit(&self, mut batch: Box<Batch>) -> Stored<usize> {
        let (done, result) = oneshot::channel();
        let began = Instant::now();
        let (actions, rounds) = (batch.rows.actions.len(), batch.rows.ended.len());
        let stretches = Stretch::all_of(&std::mem::take(&mut batch.rows.actions))?;
        let _ = self
            .journal
            .jobs
            .send(Some(Job {
                batch,
                stretches,
                done,
            }))
            .await;
        let result = result.await.unwrap_or(Err(StoreError::Closed));
        let failed = !matches!(result, Ok(_) | Err(StoreError::Deposed));
        self.journal.failing.store(failed, Ordering::Relaxed);
        if let Err(error @ StoreError::Database(_)) = &result
            && error.is_damage()
        {
            let _ = self.journal.damage.set(error.clone());
        }
        if result.is_ok() {
            METRICS.commit_time.note(began.elapsed());
            METRICS.actions.inc_by(actions as u64);
            METRICS.rounds.inc_by(rounds as u64);
        }
        result
    }
}

pub(super) trait Writer: Send + Sync + 'static {
    /// Gives the bytes of new rules, job by job.
    fn write(&self, jobs: &[Job]) -> impl Future<Output = Stored<Vec<usize>>> + Send;
}

/// A panic rolls its transaction back and fails its jobs. The writer goes on.
async fn attempt(writer: &impl Writer, jobs: &[Job]) -> Stored<Vec<usize>> {
    let written = AssertUnwindSafe(writer.write(jobs)).catch_unwind().await;
    written.unwrap_or(Err(StoreError::Panicked))
}

async fn run(mut queue: mpsc::Receiver<Option<Job>>, writer: impl Writer) {
    let (mut received, mut next) = (Vec::new(), None);
    loop {
        if let Some(next) = next {
            sleep_until(next).await;
        }
        if queue.recv_many(&mut received, QUEUE).await == 0 {
            return;
        }
        next = (received.len() > 1).then(|| Instant::now() + SPACING);
        let stopping = received.iter().any(Option::is_none);
        let jobs: Vec<Job> = received.drain(..).flatten().collect();
        let together = attempt(&writer, &jobs).await;
        // One table's bad row or lost lease must not fail the others.
        let apart = jobs.len() > 1 && together.as_ref().is_err_and(is_one_jobs_fault);
        for (index, job) in jobs.into_iter().enumerate() {
            let result = match apart {
                true => (attempt(&writer, std::slice::from_ref(&job)).await).map(|bytes| bytes[0]),
                false => together
                    .as_ref()
                    .map(|bytes| bytes[index])
                    .map_err(Clone::clone),
            };
            let _ = job.done.send(result);
        }
        if stopping {
            return;
        }
    }
}

fn is_one_jobs_fault(error: &StoreError) -> bool {
    match error {
        _ if error.is_damage() => true,
        StoreError::Database(error) => (error.as_database_error())
            .is_some_and(|error| error.kind() != sqlx::error::ErrorKind::Other),
        other => matches!(other, StoreError::Deposed | StoreError::Panicked),
    }
}

struct Database {
    pool: Pool,
    /// Set on SQLite, where actions go to the journal's rows first.
    clerk: Option<Arc<Clerk>>,
}

impl Writer for Database {
    async fn write(&self, jobs: &[Job]) -> Stored<Vec<usize>> {
        let batches = || jobs.iter().map(|job| &job.batch);
        let stretches = Vec::from_iter(jobs.iter().flat_map(|job| &job.stretches));
        let clerk = self.clerk.as_ref().filter(|_| !stretches.is_empty());
        let mut new_rules = vec![0; jobs.len()];
        // One statement is a transaction by itself, which spares two trips to the database.
        if let Some(clerk) = clerk.filter(|_| batches().all(|batch| batch.has_only_actions())) {
            clerk.note(journal_rows::append(&self.pool, &stretches).await?);
            return Ok(new_rules);
        }
        if jobs.is_empty() {
            return Ok(new_rules);
        }
        let mut transaction = self.pool.begin().await?;
        let held: Vec<_> = batches().filter_map(|batch| batch.lease.as_ref()).collect();
        leases::hold(&mut transaction, &held).await?;
        let ended = batches().flat_map(|batch| &batch.rows.ended);
        let players: Vec<_> = ended.flat_map(rounds::users).collect();
        users::lock(&mut transaction, &players).await?;
        // In one order, like the users, so that nobody waits in a circle.
        let ended = batches().flat_map(|batch| &batch.rows.ended);
        let rooms = BTreeSet::from_iter(ended.filter_map(|end| Some(&end.room.as_ref()?.0)));
        for room in rooms {
            transaction.guard(room.as_str()).await?;
        }
        for (Job { batch, .. }, bytes) in jobs.iter().zip(&mut new_rules) {
            if let Some(table) = &batch.table {
                tables::save(&mut transaction, table, &batch.rows.members).await?;
            }
            for round in &batch.rows.started {
                *bytes += rounds::start(&mut transaction, round).await?;
            }
            if let Some(round) = &batch.rows.recast {
                rounds::recast(&mut transaction, round).await?;
            }
            for end in &batch.rows.ended {
                rounds::end(&mut transaction, end, batch.tariff.as_ref()).await?;
            }
            if let Some((round, snapshot)) = &batch.rows.snapshot {
                rounds::save_snapshot(&mut transaction, round, snapshot).await?;
            }
        }
        match clerk {
            Some(clerk) => clerk.note(journal_rows::append(&mut transaction, &stretches).await?),
            None => filing::file(&mut transaction, &stretches, Twin::Refuse).await?,
        }
        let ended = Vec::from_iter(batches().flat_map(|batch| &batch.rows.ended));
        site_results::enter(&mut transaction, &ended).await?;
        transaction.commit().await?;
        Ok(new_rules)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{Location, Tenancy};

    /// Panics at a snapshot.
    struct Brittle(Pool);

    impl Writer for Brittle {
        async fn write(&self, jobs: &[Job]) -> Stored<Vec<usize>> {
            let _held = self.0.begin().await?;
            assert!(
                jobs.iter().all(|job| job.batch.has_only_actions()),
                "on purpose"
            );
            Ok(vec![0; jobs.len()])
        }
    }

    async fn store_in(folder: &tempfile::TempDir) -> Store {
        let location = Location::new(folder.path(), None).unwrap();
        Store::open(location, Tenancy::Alone).await.unwrap()
    }

    #[tokio::test]
    async fn a_panic_fails_its_own_commit_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let mut store = store_in(&folder).await;
        store.journal = Journal::start(Brittle(store.writers.clone()));
        let mut fatal = Box::<Batch>::default();
        fatal.rows.snapshot = Some(("round".into(), serde_json::from_str("1").unwrap()));
        let (fatal, beside) = tokio::join!(store.commit(fatal), store.commit(Box::default()));
        assert!(matches!(
            (fatal, beside),
            (Err(StoreError::Panicked), Ok(0))
        ));
        store.commit(Box::default()).await.unwrap();
        store.check().await.unwrap();
    }

    #[tokio::test]
    async fn a_store_without_its_writer_is_not_ready() {
        let folder = tempfile::tempdir().unwrap();
        let store = store_in(&folder).await;
        store.check().await.unwrap();
        store.stop_journal().await;
        assert!(matches!(store.check().await, Err(StoreError::Closed)));
    }
}
