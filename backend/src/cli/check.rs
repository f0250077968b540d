//! `paizhuo rules check`: plays a logic file at random, and reports each fault with a seed that repeats it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

use indicatif::ProgressBar;
use paizhuo_shared::engine::script::REFUSED;
use paizhuo_shared::engine::{
    ActError, Actor, Level, Opening, Record, Rng, Round, RuleRevision, Rules, Setup, Witness,
};

use super::rule_file;
use crate::services::scripts::Scripts;

/// Later failures are mostly the same ones again, and each hang takes a second.
const MOST_FAILED_ROUNDS: u32 = 5;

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
    let (rule, rules) = scripts.load_file(&file, &bytes)?;
    let (mut lengths, mut failed, mut reported) = (Vec::new(), 0, BTreeSet::new());
    let progress = ProgressBar::new(args.rounds.into());
    for seed in (args.seed..=u32::MAX).take(args.rounds as usize) {
        let played = play(&rule, &*rules, seed);
        let printed = scripts.notes.printed.take(&file);
        for line in printed.iter().filter(|_| args.log) {
            progress.suspend(|| println!("{line}"));
        }
        // The script's own notes say more than the refusal that one of them led to.
        let noted = scripts
            .notes
            .errors
            .take(&file)
            .first()
            .map(ToString::to_string);
        match (noted, played) {
            (None, Ok(length)) => lengths.push(length),
            (Some(fault), _) | (None, Err(fault)) => {
                failed += 1;
                if reported.insert(fault.clone()) {
                    let again = format!(
                        "paizhuo rules check {} --seed {seed} --rounds 1",
                        args.file.display()
                    );
                    progress.suspend(|| println!("{fault}\n  to repeat it: {again}"));
                }
            }
        }
        if failed == MOST_FAILED_ROUNDS {
            break;
        }
        progress.inc(1);
    }
    progress.finish_and_clear();
    let (sound, name) = (lengths.len(), &rule.name);
    if let (0, Some(least), Some(most)) = (failed, lengths.iter().min(), lengths.iter().max()) {
        println!(
            "{file}: no fault in {sound} rounds of {name}, which took {least} to {most} actions"
        );
        return Ok(ExitCode::SUCCESS);
    }
    println!(
        "{file}: {failed} of {} rounds failed",
        failed as usize + sound
    );
    Ok(ExitCode::FAILURE)
}

/// Plays one round, with random moves and the file's `bot` mixed, and then verifies its record.
/// Returns the number of actions.
fn play(rule: &RuleRevision, rules: &dyn Rules, seed: u32) -> Result<usize, String> {
    let mut rng = Rng::from_number(seed.into());
    let range = rules.seats();
    let seats = range.min + (seed % u32::from(range.max - range.min + 1)) as u8;
    let opening = Opening::drawn(rule.clone(), rules, Setup::first(seats), &mut rng);
    let (mut round, deal) = Round::start(rules, &opening).map_err(|error| error.to_string())?;
    let mut entries = vec![deal];
    while round.outcome().is_none() {
        let owing: Vec<_> = round.owing().collect();
        let entry = match rng.pick(&owing) {
            None => round.close(),
            Some(&seat) => {
                let level = if rng.below(3) == 0 {
                    Level::Normal
                } else {
                    Level::Random
                };
                let action = round.viewer(Some(seat)).bot(level, &mut rng);
                let action =
                    action.ok_or_else(|| format!("every action of seat {seat} is refused"))?;
                round.act(seat, &action, Actor::Bot, None)
            }
        };
        match entry {
            Ok(entry) => entries.push(entry),
            Err(ActError::Illegal(refusal)) if refusal.reason == REFUSED => {}
            Err(error) => return Err(error.to_string()),
        }
    }
    let actions = entries.len() - 1;
    let record = Record::new(opening, entries, Vec::new()).ok_or("the round has no outcome")?;
    let replayed = record.verify(rules, &Witness::default());
    replayed.map_err(|fault| format!("it is not deterministic: played again, {fault}"))?;
    Ok(actions)
}
