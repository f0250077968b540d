//! `paizhuo bench`: puts a server of its own under load, and reports what that cost.

mod dialling;
mod driver;
mod measuring;
mod meter;
pub(super) mod peer_game;
mod player;
mod server;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use clap::value_parser;
use paizhuo_shared::games::built_in_rules;

use self::driver::Plan;
use crate::services::logic_names::file_of;
use crate::services::scripts::shipped_source;

#[derive(clap::Args)]
pub(super) struct Args {
    /// How many tables play at once, each with a socket for every seat
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = value_parser!(u32).range(1..=100_000))]
    tables: u32,
    /// For how long to measure
    #[arg(long, value_name = "S", default_value_t = 10, value_parser = value_parser!(u32).range(1..=86_400))]
    seconds: u32,
    /// Actions a second, over all tables [default: as many as the server answers]
    #[arg(long, value_name = "R", value_parser = value_parser!(u32).range(1..))]
    rate: Option<u32>,
    /// The built-in rule or shipped logic file's rule to play, or peer-game, which other servers
    /// are measured with [default: the lobby's first]
    #[arg(long, value_name = "ID")]
    rule: Option<String>,
    /// Have the players read JSON, as other programs do, and not the page's compact frames
    #[arg(long)]
    plain: bool,
    /// Have all tables deal together, and leave the CPU time from a round's end to the next deal out
    #[arg(long, conflicts_with = "rate")]
    without_deals: bool,
    /// Keep the database in this folder, and add to it if an earlier run made it
    /// [default: a temporary one in the current folder, since /tmp may not be a disk]
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Use this PostgreSQL database, which must have no users yet
    #[arg(long, value_name = "URL", conflicts_with = "keep")]
    database: Option<String>,
    /// Start a cluster, whose nodes meet at this NATS server
    #[arg(long, value_name = "URL", requires = "database")]
    nats: Option<String>,
    /// How many nodes the cluster has
    #[arg(long, value_name = "N", default_value_t = 3, requires = "nats", value_parser = value_parser!(u8).range(1..))]
    nodes: u8,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

/// Marks a folder as made by this command, so that a real database is never filled with guests.
const MARK: &str = "made-by-bench";

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut ids = Vec::from_iter(built_in_rules().iter().map(|rule| rule.id));
    ids.push(peer_game::ID);
    let rule = args.rule.as_deref().or(ids.first().copied());
    let rule = crate::base::input::folded(rule.unwrap_or_default());
    anyhow::ensure!(
        ids.contains(&rule.as_str()) || shipped_source(&file_of(&rule)).is_some(),
        "--rule: expected one of {}, or a logic file's that comes with the server",
        ids.join(", ")
    );

    let temporary = tempfile::Builder::new()
        .prefix("paizhuo-bench-")
        .tempdir_in(".");
    let temporary = temporary.context("cannot make a folder for the database here")?;
    let data = args.keep.unwrap_or_else(|| temporary.path().to_owned());
    let is_empty = data
        .read_dir()
        .map_or(true, |mut names| names.next().is_none());
    anyhow::ensure!(
        is_empty || data.join(MARK).exists(),
        "{} has files that an earlier run did not make",
        data.display()
    );
    std::fs::create_dir_all(&data)
        .and_then(|()| std::fs::write(data.join(MARK), ""))
        .with_context(|| format!("cannot write to {}", data.display()))?;

    super::serve::allow_many_sockets();
    let plan = Plan {
        rule,
        tables: args.tables,
        time: Duration::from_secs(args.seconds.into()),
        rate: args.rate,
        plain: args.plain,
        without_deals: args.without_deals,
        data,
        servers: args.nats.as_ref().map_or(1, |_| args.nodes),
        database: args.database,
        nats: args.nats,
    };
    // One thread, which leaves the other cores to the server.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .max_blocking_threads(driver::MOST_REQUESTS)
        .enable_all()
        .build()?;
    let figures = runtime.block_on(async {
        tokio::select! {
            figures = driver::run(plan) => figures,
            _ = tokio::signal::ctrl_c() => Err(anyhow::anyhow!("interrupted")),
        }
    })?;

    let mut out = std::io::stdout();
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&figures)?)?;
    } else if let serde_json::Value::Object(fields) = serde_json::to_value(&figures)? {
        for (name, value) in fields {
            match value.as_f64().filter(|_| value.is_f64()) {
                Some(number) => writeln!(out, "{name:<28} {number:>10.1}")?,
                None => writeln!(out, "{name:<28} {:>8}", value.to_string())?,
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}
