//! `paizhuo rules check`: plays a logic file at random, and reports each fault with a seed that repeats it.

mod leaks;
mod progress;
mod trial;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

use paizhuo_script::RESULT_BYTES;

use self::progress::Progress;
use self::trial::Trials;
use super::{rule_file, spelling};
use crate::services::scripts::Scripts;

/// Later failures are mostly the same ones again, and each hang takes a second.
const MOST_FAILED_ROUNDS: u32 = 5;
const MOST_LEAKS: usize = 5;
/// A few random rounds seldom reach a game's largest position.
const NEARLY_TOO_LARGE: usize = RESULT_BYTES / 2;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The logic file, NAME.js
    file: PathBuf,
    /// How many rounds to play, at every number of seats in turn
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// The seed of the first round. Each later round has the next number
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u32,
    /// Show what the file prints with console.log
    #[arg(long)]
    log: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let scripts = Scripts::doubting();
    let (file, bytes) = rule_file::read_logic_file(&args.file)?;
    let mut trials = Trials::of(&scripts, &file, &bytes)?;
    let slips = spelling::slips(&scripts, &file, &bytes)?;
    slips
        .iter()
        .for_each(|slip| println!("{file}: warning: {slip}"));
    let (mut lengths, mut failed) = (Vec::new(), 0);
    let (mut faults, mut leaks) = (BTreeSet::new(), BTreeSet::new());
    let mut progress = Progress::new(args.rounds)?;
    for seed in (args.seed..=u32::MAX).take(args.rounds as usize) {
        let trial = trials.play(seed, &mut progress);
        let printed = scripts.notes.printed.take(&file);
        for line in printed.iter().filter(|_| args.log) {
            progress.say(&line.to_string());
        }
        let mut again = format!(
            "\n  to repeat it: paizhuo rules check {} --seed {seed} --rounds 1",
            args.file.display()
        );
        if let Some(chosen) = &trial.house_rules {
            again.insert_str(0, &format!("\n  with the house rules {}", chosen.as_str()));
        }
        for leak in trial.leaks {
            if leaks.len() < MOST_LEAKS && leaks.insert(leak.place.clone()) {
                progress.say(&format!("{file}: warning: {leak}{again}"));
            }
        }
        // The script's own notes say more than the refusal that one of them led to.
        let noted = scripts.notes.errors.take(&file);
        match (noted.first().map(ToString::to_string), trial.actions) {
            (None, Ok(length)) => lengths.push(length),
            (Some(fault), _) | (None, Err(fault)) => {
                failed += 1;
                if faults.insert(fault.clone()) {
                    progress.say(&format!("{fault}{again}"));
                }
            }
        }
        if failed == MOST_FAILED_ROUNDS {
            break;
        }
        progress.next_round();
    }
    progress.finish();
    let mut large = scripts.largest();
    large.retain(|_, bytes| *bytes > NEARLY_TOO_LARGE);
    for (function, bytes) in &large {
        let percent = 100 * bytes / RESULT_BYTES;
        println!(
            "{file}: warning: {function} returned {bytes} bytes of JSON, which is {percent}% of the limit"
        );
    }
    let warned = match slips.len() + leaks.len() + large.len() {
        0 => String::new(),
        1 => "; 1 warning".to_owned(),
        count => format!("; {count} warnings"),
    };
    let (sound, name) = (lengths.len(), trials.name());
    if let (0, Some(least), Some(most)) = (failed, lengths.iter().min(), lengths.iter().max()) {
        let rounds = if sound == 1 { "round" } else { "rounds" };
        let took = match least == most {
            true => least.to_string(),
            false => format!("{least} to {most}"),
        };
        println!(
            "{file}: no fault in {sound} {rounds} of {name}, which took {took} actions{warned}"
        );
        return Ok(ExitCode::SUCCESS);
    }
    let played = failed as usize + sound;
    println!("{file}: {failed} of {played} rounds failed{warned}");
    Ok(ExitCode::FAILURE)
}
