//! Connections to PostgreSQL, none of which is waited for without end.

use std::io::ErrorKind;
use std::sync::Arc;
use std::time::Duration;

use sqlx::PgPool;
use sqlx::postgres::PgConnectOptions;
use tokio::time::{Instant, timeout};

use crate::base::locked::Locked;

/// A pool that is merely busy must not be doubled again and again.
const SHORTEST_LIFE: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub(super) struct PostgresPool {
    /// With the time at which it was made.
    current: Arc<Locked<(PgPool, Instant)>>,
    /// How long a statement may take.
    pub(super) patience: Duration,
}

impl PostgresPool {
    pub(super) fn new(pool: PgPool, patience: Duration) -> Self {
        let current = Arc::new(Locked::new((pool, Instant::now())));
        Self { current, patience }
    }

    pub(super) fn current(&self) -> PgPool {
        self.current.lock().0.clone()
    }

    /// A connection that has gone dead without a word, as in a failover, keeps its place in a pool for
    /// as long as TCP tries. So a pool that has had none to give is replaced.
    pub(super) async fn run<T>(
        &self,
        work: impl Future<Output = sqlx::Result<T>>,
    ) -> sqlx::Result<T> {
        let done = within(self.patience, work).await;
        if let Err(sqlx::Error::PoolTimedOut) = done {
            let (pool, made) = &mut *self.current.lock();
            if made.elapsed() > SHORTEST_LIFE {
                let address = PgConnectOptions::clone(&pool.connect_options());
                (*pool, *made) = (
                    pool.options().clone().connect_lazy_with(address),
                    Instant::now(),
                );
            }
        }
        done
    }
}

pub(super) async fn within<T>(
    patience: Duration,
    work: impl Future<Output = sqlx::Result<T>>,
) -> sqlx::Result<T> {
    let late = |_| sqlx::Error::Io(ErrorKind::TimedOut.into());
    timeout(patience, work).await.map_err(late)?
}
