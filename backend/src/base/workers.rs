//! A bounded share of the blocking threads, for work that would hold up the async ones.

use std::num::NonZeroUsize;
use std::sync::Arc;

use tokio::sync::Semaphore;

/// All but one, and at least one.
pub(crate) fn spare_cores() -> NonZeroUsize {
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    NonZeroUsize::new(cores - 1).unwrap_or(NonZeroUsize::MIN)
}

#[derive(Clone)]
pub(crate) struct Workers(Arc<Semaphore>);

impl Workers {
    pub(crate) fn new(threads: NonZeroUsize) -> Self {
        Self(Arc::new(Semaphore::new(
            threads.get().min(Semaphore::MAX_PERMITS),
        )))
    }

    /// Runs `job` when its turn comes. `None` if it panicked.
    pub(crate) async fn run<T: Send + 'static>(
        self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let permit = self.0.acquire_owned().await.ok()?;
        // The permit goes with the job, which runs on even if its caller stops waiting.
        tokio::task::spawn_blocking(move || {
            let _permit = permit;
            job()
        })
        .await
        .ok()
    }
}
