//! `paizhuo simulate`: rounds among bots, with no server.

use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;

use anyhow::{Context, anyhow};
use cpu_time::ProcessTime;
use indicatif::{ProgressBar, ProgressStyle};
use paizhuo_shared::Json;
use paizhuo_shared::engine::{Level, Simulation, SimulationError, Summary, Tally};
use paizhuo_shared::typed::folded;
use serde::Serialize;

use crate::base::metrics::METRICS;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A built-in rule's id, or the path of a rule file or a logic file
    rule: PathBuf,
    /// How many rounds to play. Each deal is played with the bots rotated through the seats
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    rounds: u32,
    /// The same seed gives the same rounds
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// A level for each seat: random, easy, normal or hard [default: normal in every seat]
    #[arg(long, value_name = "A,B,…", value_parser = read_bots)]
    bots: Option<Bots>,
    /// How many threads play. The results do not depend on it [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<u8>>,
    /// Print one JSON object in place of the progress bar and the table
    #[arg(long)]
    json: bool,
}

#[derive(Clone)]
struct Bots(Vec<Level>);

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    summary: Summary,
    cpu_seconds: f64,
}

fn read_bots(list: &str) -> Result<Bots, String> {
    folded(list)
        .split([',', '、', ' '])
        .filter(|name| !name.is_empty())
        .map(|name| {
            Json::of(name)
                .parse()
                .map_err(|_| format!("{name:?} is not one of random, easy, normal and hard"))
        })
        .collect::<Result<_, _>>()
        .map(Bots)
}

fn level_name(level: Level) -> String {
    Json::of(&level).parse().unwrap_or_default()
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let rules = super::rule_file::load(&args.rule)?;
    let bots = args.bots.map_or_else(
        || vec![Level::default(); rules.seats().min.into()],
        |bots| bots.0,
    );
    let simulation = Simulation::new(&*rules, &bots, args.rounds, args.seed).context("--bots")?;
    if let Some(lacking) = bots.iter().find(|level| !rules.levels().contains(level)) {
        let name = level_name(*lacking);
        eprintln!("paizhuo: this game has no {name} bot, so its best one plays instead");
    }
    let threads = args.threads.map_or_else(
        || thread::available_parallelism().map_or(1, NonZero::get),
        |threads| threads.get().into(),
    );
    let progress = if args.json {
        ProgressBar::hidden()
    } else {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} rounds, {eta} left")?;
        ProgressBar::new(args.rounds.into()).with_style(style)
    };
    let started = ProcessTime::try_now()?;
    let tally = play(&simulation, threads, &progress);
    progress.finish_and_clear();
    let report = Report {
        summary: tally
            .with_context(|| format!("with --seed {}", args.seed))?
            .summary(),
        cpu_seconds: started.try_elapsed()?.as_secs_f64() + METRICS.script_seconds.get(),
    };
    if args.json {
        println!("{}", Json::of(&report).as_str());
    } else {
        print_table(&bots, &report);
    }
    Ok(ExitCode::SUCCESS)
}

fn play(simulation: &Simulation, threads: usize, progress: &ProgressBar) -> anyhow::Result<Tally> {
    let next_deal = AtomicU32::new(0);
    let work = || -> Result<Tally, SimulationError> {
        let mut tally = simulation.tally();
        loop {
            let deal = next_deal.fetch_add(1, Ordering::Relaxed);
            if deal >= simulation.deals() {
                return Ok(tally);
            }
            let played = simulation
                .play_deal(deal)
                .inspect_err(|_| next_deal.store(simulation.deals(), Ordering::Relaxed))?;
            progress.inc(played.rounds().into());
            tally.merge(&played);
        }
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        let results: Vec<_> = workers.into_iter().map(|worker| worker.join()).collect();
        let mut tally = simulation.tally();
        for result in results {
            tally.merge(&result.map_err(|_| anyhow!("the game panicked"))??);
        }
        Ok(tally)
    })
}

fn print_table(bots: &[Level], report: &Report) {
    let summary = &report.summary;
    let per_round = |count: f64| count / f64::from(summary.rounds);
    println!("bot          wins  win rate  mean score  standard error");
    let scores = summary.mean_score.iter().zip(&summary.score_stderr);
    for ((level, wins), (mean, stderr)) in bots.iter().zip(&summary.wins).zip(scores) {
        println!(
            "{:<8} {wins:>8}  {:>7.1}%  {mean:>+10.3}  {:>14}",
            level_name(*level),
            100.0 * per_round(f64::from(*wins)),
            stderr.map_or("unknown".to_owned(), |stderr| format!("{stderr:.3}")),
        );
    }
    println!(
        "\n{} rounds, {} drawn ({:.1}%), {:.1} actions a round, {:.2} CPU seconds",
        summary.rounds,
        summary.draws,
        100.0 * per_round(summary.draws.into()),
        per_round(summary.actions as f64),
        report.cpu_seconds
    );
}
