//! A PostgreSQL database: how it is reached, who may use it, and which release it is from.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{anyhow, bail, ensure};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions, PgSslMode};
use sqlx::{ConnectOptions, Connection as _, Executor as _, PgConnection};
use tokio::time::{Instant, sleep, timeout};
use url::Url;

use super::postgres_pool::{PostgresPool, within};
use super::postgres_session::{self, SESSION};
use super::schema::{self, LIST_APPLIED, Schema};
use super::sql::Pool;
use crate::base::input::{self, PASSWORD_SIGNS};
use crate::base::tls;

const CONNECT_WAIT: Duration = Duration::from_secs(10);
/// How long a statement waits for a connection before its sender is told to retry.
const POOL_WAIT: Duration = Duration::from_secs(3);
/// PostgreSQL takes a moment to notice that a server has ended, and to free its lock.
const LOCK_WAIT: Duration = Duration::from_secs(2);

const PARAMETERS: [&str; 10] = [
    "host",
    "port",
    "dbname",
    "user",
    "password",
    "options",
    "sslmode",
    "sslrootcert",
    "sslcert",
    "sslkey",
];

/// How a server uses a database.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tenancy {
    Alone,
    /// As one of several nodes.
    Shared,
}

impl Tenancy {
    /// Says whether it got the lock, which lasts as long as the connection. It only spares the host a
    /// mistake: leases are what keeps two servers from writing one table.
    fn lock(self) -> &'static str {
        match self {
            Self::Alone => "SELECT pg_try_advisory_lock(hashtextextended('server', 0))",
            Self::Shared => "SELECT pg_try_advisory_lock_shared(hashtextextended('server', 0))",
        }
    }
}

#[derive(Clone)]
pub(crate) struct PostgresDatabase {
    options: Box<PgConnectOptions>,
    /// Set once TLS that was only preferred has proved unusable.
    without_tls: Arc<AtomicBool>,
}

impl PostgresDatabase {
    pub(crate) fn at(url: &str) -> anyhow::Result<Self> {
        let is_postgres = |url: &Url| ["postgres", "postgresql"].contains(&url.scheme());
        let Some(mut url) = input::server_url(url).filter(is_postgres) else {
            bail!(
                "expected a URL such as postgres://USER:PASSWORD@HOST/DATABASE; {PASSWORD_SIGNS}"
            );
        };
        let pairs = url.query_pairs().into_owned();
        let pairs: Vec<_> = pairs
            .map(|(key, value)| (key.to_lowercase(), value))
            .collect();
        // sqlx would log an unknown one with its value, and then connect without the TLS that it asked for.
        ensure!(
            pairs
                .iter()
                .all(|(key, _)| PARAMETERS.contains(&key.as_str())),
            "a parameter after `?` is not one of {}",
            PARAMETERS.join(", ")
        );
        url.query_pairs_mut().clear().extend_pairs(pairs);
        let options = PgConnectOptions::from_url(&url).map_err(|error| anyhow!(cause_of(error)))?;
        // Numbers come in binary, and PgBouncer refuses a start-up parameter that it does not know.
        let options = options.application_name("paizhuo").extra_float_digits(None);
        Ok(Self {
            options: Box::new(options.disable_statement_logging()),
            without_tls: Arc::default(),
        })
    }

    /// Makes the tables, or brings them up to this release. Other servers are kept out, as `tenancy`
    /// says, until the result is dropped.
    pub(super) async fn prepare(&self, tenancy: Tenancy) -> anyhow::Result<PgConnection> {
        let mut connection = self.connect().await?;
        let prepared = async {
            // Nodes that start together take turns.
            let turn = "SELECT pg_advisory_lock(hashtextextended('start', 0))";
            connection.execute(turn).await?;
            if read_schema(&mut connection).await? != Schema::Current {
                let cause =
                    "another server is using it, and it must be upgraded; stop them all first";
                lock(&mut connection, Tenancy::Alone, cause).await?;
                schema::postgres().run(&mut connection).await?;
                let unlock = "SELECT pg_advisory_unlock(hashtextextended('server', 0))";
                connection.execute(unlock).await?;
            }
            let cause =
                "another server is using it; stop that first, or give --nats to all of them";
            lock(&mut connection, tenancy, cause).await?;
            postgres_session::warn_of_losses(&mut connection).await;
            let done = "SELECT pg_advisory_unlock(hashtextextended('start', 0))";
            anyhow::Ok(connection.execute(done).await?)
        };
        prepared
            .await
            .map_err(|error| self.unusable(cause_of(error)))?;
        Ok(connection)
    }

    /// Fails unless a server of this release has made the tables.
    pub(super) async fn check_current(&self) -> anyhow::Result<()> {
        let mut connection = self.connect().await?;
        let schema = read_schema(&mut connection).await;
        let _ = connection.close().await;
        match schema.map_err(|error| self.unusable(cause_of(error)))? {
            Schema::Current => Ok(()),
            Schema::Empty => Err(self.unusable("it is empty; run `paizhuo serve` once to fill it")),
            Schema::Older(_) => Err(self.unusable(super::OLDER)),
        }
    }

    /// Fails if anybody has ever signed in there, or if it is not this release's to use.
    pub(crate) async fn check_unused(&self) -> anyhow::Result<()> {
        let mut connection = self.connect().await?;
        let checked = async {
            if read_schema(&mut connection).await? != Schema::Empty {
                let user = connection
                    .fetch_optional("SELECT 1 FROM users LIMIT 1")
                    .await?;
                ensure!(user.is_none(), "it has users; give an empty database");
            }
            anyhow::Ok(())
        };
        checked
            .await
            .map_err(|error| self.unusable(cause_of(error)))
    }

    /// It connects on demand, and again after PostgreSQL has restarted.
    pub(super) fn pool(&self, connections: u32, patience: Duration) -> Pool {
        let options = PgPoolOptions::new()
            .max_connections(connections)
            .acquire_timeout(POOL_WAIT)
            .test_before_acquire(false)
            // One that is in constant use is not tested, which would cost each query a round trip.
            .before_acquire(|connection, used| {
                Box::pin(async move {
                    Ok(used.idle_for < Duration::from_millis(100)
                        || connection.ping().await.is_ok())
                })
            })
            .after_connect(|connection, _| {
                Box::pin(async move { connection.execute(SESSION).await.map(drop) })
            });
        let pool = options.connect_lazy_with(self.options());
        Pool::Postgres(PostgresPool::new(pool, patience))
    }

    /// Keeps the lock that `connection` has, and takes it again after PostgreSQL has restarted.
    pub(super) async fn keep_locked(self, mut connection: PgConnection, tenancy: Tenancy) {
        loop {
            sleep(LOCK_WAIT).await;
            if within(CONNECT_WAIT, connection.ping()).await.is_err()
                && let Ok(mut fresh) = self.connect().await
                && lock(&mut fresh, tenancy, "").await.is_ok()
            {
                connection = fresh;
            }
        }
    }

    fn options(&self) -> PgConnectOptions {
        let options = PgConnectOptions::clone(&self.options);
        match self.without_tls.load(Ordering::Relaxed) {
            true => options.ssl_mode(PgSslMode::Disable),
            false => options,
        }
    }

    /// With `sslmode=prefer`, as in libpq, TLS that cannot be had is done without.
    async fn dial(&self) -> sqlx::Result<PgConnection> {
        let options = self.options();
        let error = match options.connect().await {
            Err(error)
                if matches!(options.get_ssl_mode(), PgSslMode::Prefer)
                    && tls::is_version_1(&error) =>
            {
                error
            }
            connected => return connected,
        };
        let plain = options.ssl_mode(PgSslMode::Disable).connect().await;
        let connection = plain.map_err(|_| error)?;
        self.without_tls.store(true, Ordering::Relaxed);
        tracing::warn!(database = %self, "the connection is not encrypted, since {}", tls::VERSION_1);
        Ok(connection)
    }

    async fn connect(&self) -> anyhow::Result<PgConnection> {
        let connected = timeout(CONNECT_WAIT, async {
            let (mut connection, mut other) = (self.dial().await?, self.dial().await?);
            let checked = postgres_session::check_own(&mut connection, &mut other).await;
            let _ = other.close().await;
            checked.map(|()| connection)
        });
        let connected = (connected.await).map_err(|_| self.unusable("it does not answer"))?;
        let mut connection = connected.map_err(|error| self.unusable(cause_of(error)))?;
        let patient = format!("{SESSION}; RESET lock_timeout");
        let set = connection.execute(sqlx::AssertSqlSafe(patient)).await;
        set.map_err(|error| self.unusable(cause_of(error)))?;
        Ok(connection)
    }

    pub(super) fn unusable(&self, cause: impl fmt::Display) -> anyhow::Error {
        anyhow!("cannot use the database {self}: {cause}")
    }
}

/// Without the password.
impl fmt::Display for PostgresDatabase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (user, host, port) = (
            self.options.get_username(),
            self.options.get_host(),
            self.options.get_port(),
        );
        let name = self.options.get_database().unwrap_or(user);
        write!(f, "postgres://{user}@{host}:{port}/{name}")
    }
}

/// Without the library's wrappings, and the line of PostgreSQL's own source that it adds.
fn cause_of(error: impl Into<anyhow::Error>) -> String {
    const NO_PRIVILEGE: &str = "42501";
    let error = error.into();
    let refusal =
        (error.chain()).find_map(|cause| cause.downcast_ref::<sqlx::Error>()?.as_database_error());
    match refusal {
        Some(refusal) if refusal.code().is_some_and(|code| code == NO_PRIVILEGE) => {
            format!("{}; its user must own it", refusal.message())
        }
        Some(refusal) => refusal.message().to_owned(),
        None => tls::explained(&error.root_cause()),
    }
}

async fn lock(
    connection: &mut PgConnection,
    tenancy: Tenancy,
    cause: &'static str,
) -> anyhow::Result<()> {
    let deadline = Instant::now() + LOCK_WAIT;
    while !sqlx::query_scalar::<_, bool>(tenancy.lock())
        .fetch_one(&mut *connection)
        .await?
    {
        if Instant::now() > deadline {
            bail!(cause);
        }
        sleep(LOCK_WAIT / 40).await;
    }
    Ok(())
}

/// Only reads, so a database that is refused is left as it was.
async fn read_schema(connection: &mut PgConnection) -> anyhow::Result<Schema> {
    let encoding: String = sqlx::query_scalar("SHOW server_encoding")
        .fetch_one(&mut *connection)
        .await?;
    ensure!(
        encoding == "UTF8",
        "its encoding is {encoding}; make it with `createdb --encoding UTF8 --template template0`"
    );
    let tables: Vec<String> = sqlx::query_scalar(
        "SELECT CAST(tablename AS TEXT) FROM pg_tables WHERE schemaname = current_schema()",
    )
    .fetch_all(&mut *connection)
    .await?;
    let applied = match tables.iter().any(|name| name == "_sqlx_migrations") {
        true => Some(sqlx::query_as(LIST_APPLIED).fetch_all(connection).await?),
        false => tables.is_empty().then(Vec::new),
    };
    Schema::of(&schema::postgres(), applied).map_err(|cause| anyhow!(cause))
}
