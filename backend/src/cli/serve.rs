//! `paizhuo serve`: starts the server, and stops it cleanly.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Context;
use tokio::net::TcpListener;

use super::logging::Logging;
use super::settings;
use crate::app::{App, Duties, Settings};
use crate::base::address::Address;
use crate::base::supervisor::{restarted, watched};
use crate::base::workers::spare_cores;
use crate::services::cluster::{self, Cluster};
use crate::services::rules::ExtraGame;
use crate::services::upkeep::Upkeep;
use crate::store::{Location, Store};
use crate::transport::http::{self, Proxies};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A TOML file with any of these flags as keys, such as base_path = "/cards"
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Where to listen. 0.0.0.0:8080 lets other machines in
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8080")]
    listen: String,
    /// The folder of the database
    #[arg(long, value_name = "DIR", default_value = "./data")]
    data: PathBuf,
    /// Another database than the data folder's, as sqlite://FILE or postgres://USER:PASSWORD@HOST/DATABASE
    #[arg(long, value_name = "URL")]
    database: Option<String>,
    /// Serve under this path, and not at the root
    #[arg(long, value_name = "/PREFIX")]
    base_path: Option<String>,
    /// The site's address, for links and the socket [default: the host that each request names]
    #[arg(long, value_name = "URL")]
    public_url: Option<String>,
    #[command(flatten)]
    proxies: Proxies,
    /// Serve Prometheus metrics at /metrics of this address, such as 127.0.0.1:9464 [default: nowhere]
    #[arg(long, value_name = "ADDR")]
    metrics_listen: Option<String>,
    #[command(flatten)]
    logging: Logging,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    upkeep: Upkeep,
    #[command(flatten)]
    cluster: cluster::Settings,
}

pub(super) fn run(args: Args, extra: Option<ExtraGame>) -> anyhow::Result<ExitCode> {
    args.logging.start();
    allow_many_sockets();
    let mut threads = tokio::runtime::Builder::new_multi_thread();
    if std::env::var_os("TOKIO_WORKER_THREADS").is_none() {
        // One core is left to the database. Threads that share little work mostly wake each other.
        threads.worker_threads(spare_cores().get());
    }
    let runtime = threads
        .enable_all()
        .build()
        .context("cannot start threads")?;
    runtime.block_on(serve(args, extra))?;
    // All that was acknowledged is stored, so there is no need to wait for a bot in thought.
    runtime.shutdown_background();
    Ok(ExitCode::SUCCESS)
}

/// The usual soft limit of 1,024 open files would be a limit on players.
pub(super) fn allow_many_sockets() {
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "the limit on open files was not raised");
    }
}

async fn serve(args: Args, extra: Option<ExtraGame>) -> anyhow::Result<()> {
    let address = Address::new(
        args.base_path.as_deref().unwrap_or_default(),
        args.public_url.as_deref(),
    )?;
    let stop = stop_signal().context("cannot listen for signals")?;
    let listener = bind(&args.listen).await?;
    let metrics = match &args.metrics_listen {
        Some(address) => Some(bind(address).await?),
        None => None,
    };
    let location = Location::new(&args.data, args.database.as_deref())?;
    let location = location.with_reserve(args.upkeep.disk_reserve_mb);
    args.upkeep.check(&location)?;
    let store = Arc::new(Store::open(location, args.cluster.tenancy()).await?);
    let cluster = Cluster::connect(&args.cluster, &store, &address, listener.local_addr()?).await?;
    let app = App::new(store, cluster, address, args.settings, extra)
        .await
        .context("cannot store the built-in rules")?;
    let duties = match &app.parts.cluster {
        Some(cluster) => Some(
            Duties::start(&app, cluster)
                .await
                .context("cannot join the cluster")?,
        ),
        None => None,
    };
    let its = app.clone();
    tokio::spawn(restarted("chores", move || its.clone().do_chores()));
    for variable in settings::unknown_variables() {
        tracing::warn!(variable, "this variable is not a setting");
    }
    let (version, database) = (env!("CARGO_PKG_VERSION"), app.parts.store.location());
    let node = duties.is_some().then(|| app.parts.store.node().as_str());
    tracing::info!(version, %database, node, access = ?app.parts.invites.access, "started");
    if let Some(listener) = metrics {
        let metrics = format!("http://{}/metrics", listener.local_addr()?);
        tracing::info!(metrics, "serving metrics");
        tokio::spawn(watched(
            "metrics",
            http::serve_metrics(app.parts.clone(), listener),
        ));
    }
    let upkeep = tokio::spawn(args.upkeep.run(app.parts.store.clone()));
    // Nobody may be reading, which is no reason to stop.
    let _ = writeln!(
        std::io::stdout(),
        "Paizhuo is serving at http://{}{}/",
        listener.local_addr()?,
        app.parts.address.base_path()
    );
    let stop = async {
        stop.await;
        app.parts.cluster.iter().for_each(|cluster| cluster.drain());
    };
    http::serve(&app.parts, listener, args.proxies, stop).await;
    upkeep.abort();
    if let Some(duties) = duties {
        duties.hand_over().await;
    }
    if let Err(error) = app.parts.store.close().await {
        tracing::warn!(%error, "the database was not closed cleanly");
    }
    tracing::info!("stopped");
    Ok(())
}

async fn bind(address: &str) -> anyhow::Result<TcpListener> {
    let bound = TcpListener::bind(address.trim()).await;
    bound.with_context(|| format!("cannot listen on {address}"))
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    // Once SIGXFSZ is caught, a write past a size limit fails as on a full disk, and kills nothing.
    drop(signal(SignalKind::from_raw(25))?);
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
