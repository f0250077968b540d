//! The load driver: a server of its own on loopback, and players who play real rounds at it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use futures_util::{StreamExt, TryStreamExt, stream};
use paizhuo_shared::protocol::{SignedIn, Table};
use serde::Serialize;
use serde_json::json;
use tokio::sync::Barrier;
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::measuring::{self, Measured, SETTLING};
use super::meter::{Meter, Phase};
use super::player::Player;
use super::server::{Api, Reading, Server};
use crate::store::PostgresDatabase;

/// How many HTTP requests may be under way.
pub(crate) const MOST_REQUESTS: usize = 16;

pub(crate) struct Plan {
    pub(crate) rule: String,
    pub(crate) tables: u32,
    pub(crate) time: Duration,
    /// Actions a second. Without it, each player acts as soon as it may.
    pub(crate) rate: Option<u32>,
    /// Whether the players ask for JSON.
    pub(crate) plain: bool,
    pub(crate) without_deals: bool,
    pub(crate) data: PathBuf,
    /// More than one needs both of the URLs below.
    pub(crate) servers: u8,
    pub(crate) database: Option<String>,
    pub(crate) nats: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Figures {
    tables: u32,
    sockets: usize,
    seconds: f64,
    rounds: u64,
    actions: usize,
    actions_per_second: f64,
    server_cpu_us_per_action: f64,
    p50_ms: f64,
    p99_ms: f64,
    bytes_per_action_per_client: f64,
    /// These two are `None` where the system does not tell.
    idle_rss_mib: Option<f64>,
    rss_kib_per_player: Option<f64>,
    start_up_ms: f64,
}

/// Fails at the first refusal, lost socket or view that differs from the server's.
pub(crate) async fn run(plan: Plan) -> anyhow::Result<Figures> {
    if let Some(url) = &plan.database {
        let database = PostgresDatabase::at(url).context("--database")?;
        database.check_unused().await?;
    }
    let mut servers = Vec::new();
    for _ in 0..plan.servers {
        servers.push(Server::start(&plan).await?);
    }
    sleep(SETTLING).await;
    let idle = Reading::of(&servers).await?;

    let meter = Arc::new(Meter::new(plan.rate));
    let mut players = JoinSet::new();
    let mut opening = stream::iter(servers.iter().cycle().take(plan.tables as usize))
        .map(|server| open_table(&server.api, &plan))
        .buffer_unordered(MOST_REQUESTS);
    while let Some(seated) = opening.try_next().await? {
        for player in seated {
            players.spawn(player.play(meter.clone()));
        }
    }
    let sockets = players.len();
    let measure = async {
        let barrier =
            (plan.without_deals).then(|| meter.in_step.get_or_init(|| Barrier::new(sockets + 1)));
        meter.phase.send_replace(Phase::WarmingUp);
        meter.arrived.acquire_many(sockets as u32).await?.forget();
        let measured = match barrier {
            Some(barrier) => measuring::rounds_alone(&servers, &meter, plan.time, barrier).await?,
            None => measuring::throughout(&servers, &meter, plan.time).await?,
        };
        meter.arrived.acquire_many(sockets as u32).await?.forget();
        anyhow::Ok(measured)
    };
    let Measured {
        mut tally,
        seconds,
        cpu_seconds,
        last,
    } = tokio::select! {
        measured = measure => measured?,
        Some(stopped) = players.join_next() => return Err(stopped?.context("a player stopped")),
    };

    tally.waits.sort_unstable();
    let actions = tally.waits.len();
    anyhow::ensure!(actions > 0, "no action was acknowledged in that time");
    let percentile = |part: usize| tally.waits[actions * part / 100].as_secs_f64() * 1e3;
    let seats = sockets as f64 / f64::from(plan.tables);
    let grown = last
        .resident_bytes
        .zip(idle.resident_bytes)
        .map(|(after, idle)| after - idle);
    Ok(Figures {
        tables: plan.tables,
        sockets,
        seconds,
        rounds: tally.rounds,
        actions,
        actions_per_second: actions as f64 / seconds,
        server_cpu_us_per_action: cpu_seconds * 1e6 / actions as f64,
        p50_ms: percentile(50),
        p99_ms: percentile(99),
        bytes_per_action_per_client: tally.bytes as f64 / actions as f64 / seats,
        idle_rss_mib: idle.resident_bytes.map(|bytes| bytes / 1024.0 / 1024.0),
        rss_kib_per_player: grown.map(|bytes| bytes / 1024.0 / sockets as f64),
        start_up_ms: servers
            .first()
            .map_or(0.0, |server| server.start_up.as_secs_f64() * 1e3),
    })
}

async fn open_table(api: &Api, Plan { rule, plain, .. }: &Plan) -> anyhow::Result<Vec<Player>> {
    let guest = || api.post::<SignedIn>("users/guest", None, json!({}));
    let owner = guest().await?.token;
    let settings = json!({"rule_id": rule, "rounds": 0, "pace": "instant"});
    let table: Table = (api
        .post("collections/tables/records", Some(&owner), settings)
        .await)
        .with_context(|| format!("cannot open a table for {rule}"))?;
    let mut players = vec![Player::connect(api.clone(), owner, table.id.clone(), *plain).await?];
    for _ in 1..table.seats.max {
        let (token, path) = (guest().await?.token, format!("tables/{}/join", table.id));
        api.post::<Table>(&path, Some(&token), json!({})).await?;
        players.push(Player::connect(api.clone(), token, table.id.clone(), *plain).await?);
    }
    Ok(players)
}
