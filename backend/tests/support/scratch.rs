//! A PostgreSQL database for one test. The unit tests use this file too.

use std::sync::atomic::{AtomicU32, Ordering};

use sqlx::{AssertSqlSafe, Connection, PgConnection};

/// It is removed when this is dropped.
pub(crate) struct Scratch {
    pub(crate) url: String,
    server: String,
    name: String,
}

impl Scratch {
    /// `None` unless `TEST_POSTGRES` has the URL of a server, which makes the tests use that and not SQLite.
    pub(crate) fn if_asked() -> Option<Self> {
        Some(Self::at(&std::env::var("TEST_POSTGRES").ok()?))
    }

    pub(crate) fn at(server: &str) -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let number = NEXT.fetch_add(1, Ordering::Relaxed);
        let name = format!("test_{}_{number}", std::process::id());
        run(server, format!("CREATE DATABASE {name}")).unwrap();
        let mut url = url::Url::parse(server).unwrap();
        url.set_path(&name);
        Self {
            url: url.into(),
            server: server.to_owned(),
            name,
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = run(
            &self.server,
            format!("DROP DATABASE {} WITH (FORCE)", self.name),
        );
    }
}

/// On a thread of its own, so that it works inside an async test and outside one.
pub(crate) fn run(url: &str, sql: String) -> sqlx::Result<()> {
    let work = async {
        let mut connection = PgConnection::connect(url).await?;
        sqlx::raw_sql(AssertSqlSafe(sql))
            .execute(&mut connection)
            .await?;
        connection.close().await
    };
    let runtime = || {
        tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
    };
    std::thread::scope(|scope| scope.spawn(|| runtime()?.block_on(work)).join().unwrap())
}
