//! `paizhuo dev`: the workbench of a logic file's author.
//!
//! One thread owns the [`Workbench`]: it watches the file, and runs the jobs that `routes` gives it.

mod playthrough;
mod routes;
mod source;
mod workbench;

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::Context;
use paizhuo_shared::engine::MAX_SEATS;

use self::source::Watched;
use self::workbench::Workbench;

const LOOK_EVERY: Duration = Duration::from_millis(60);

type Job = Box<dyn FnOnce(&mut Workbench) + Send>;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The logic file, NAME.js
    file: PathBuf,
    /// The port on 127.0.0.1. With 0, any that is free
    #[arg(long, value_name = "PORT", default_value_t = 8090)]
    port: u16,
    /// How many seats to deal for [default: the fewest that the game has]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_SEATS)))]
    seats: Option<u8>,
    /// The same seed and seats give the same deal, here and in `rules check`
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u32,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (file, bytes) = super::rule_file::read_logic_file(&args.file)?;
    let port = args.port;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot listen on port {port}; choose another with --port"))?;
    listener.set_nonblocking(true)?;
    let mut bench = Workbench::new(file, args.seed, args.seats.unwrap_or(1));
    let loaded = bench.load(&bytes);
    if let Some((seats, range)) = args.seats.zip(bench.seats()) {
        let (min, max) = (range.min, range.max);
        anyhow::ensure!(
            range.contains(seats),
            "--seats: meta.seats is from {min} to {max}"
        );
    }
    say(&format!(
        "The workbench is at http://{}/ until Ctrl+C.\n{loaded}",
        listener.local_addr()?
    ));
    let (jobs, queue) = mpsc::channel();
    let router = routes::router(jobs, bench.follow());
    let watched = Watched::new(args.file, bytes);
    std::thread::Builder::new().spawn(move || work(bench, watched, &queue))?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build();
    runtime.context("cannot start threads")?.block_on(async {
        axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await
    })?;
    Ok(ExitCode::SUCCESS)
}

fn work(mut bench: Workbench, mut watched: Watched, jobs: &Receiver<Job>) {
    let mut looked = Instant::now();
    loop {
        match jobs.recv_timeout(LOOK_EVERY.saturating_sub(looked.elapsed())) {
            Ok(job) => job(&mut bench),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if looked.elapsed() >= LOOK_EVERY {
            match watched.news() {
                Some(Ok(bytes)) => say(&bench.load(&bytes)),
                Some(Err(cause)) => say(&bench.lose_file(cause)),
                None => {}
            }
            looked = Instant::now();
        }
    }
}

/// The workbench goes on if nobody reads its output.
fn say(line: &str) {
    _ = writeln!(std::io::stdout(), "{line}");
}
