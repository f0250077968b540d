//! `paizhuo verify`: checks a round's record from its commitment to its outcome.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, anyhow};
use paizhuo_shared::engine::{Digest, Ending, Record, RecordFault, Witness};
use paizhuo_shared::typed::decode_text;

use crate::services::scripts::Scripts;

const NOT_PROVED: &str =
    "not verified: who played. The names, and who was absent, are outside the proof";

#[derive(clap::Args)]
pub(super) struct Args {
    /// The record, as the replay page or /api/rounds/{id}/record gives it
    file: PathBuf,
    /// The commitment that the table showed before the deal, which the record must have
    #[arg(long, value_name = "HEX")]
    commitment: Option<Digest>,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let name = args.file.display();
    let bytes = std::fs::read(&args.file).with_context(|| format!("cannot read {name}"))?;
    let witness = Witness {
        commitment: args.commitment,
        entropy: None,
    };
    let record = verified(&bytes, &witness).map_err(|fault| {
        // A fault may quote the record, which is a stranger's text on its way to a terminal.
        anyhow!(
            "{name}: {}",
            fault.to_string().replace(char::is_control, "\u{fffd}")
        )
    })?;
    let ending = match record.outcome.ending {
        Ending::Played => "played to the end",
        Ending::Surrender => "surrendered",
        Ending::Void => "void",
    };
    // The rule's name is the host's text, so it is quoted and escaped.
    println!(
        "verified: {:?}, {} actions, {ending}, scores {:?}\ncommitment: {}\n{NOT_PROVED}",
        record.rule.name,
        record.actions.len(),
        record.outcome.scores,
        record.commitment
    );
    Ok(ExitCode::SUCCESS)
}

fn verified(bytes: &[u8], witness: &Witness) -> anyhow::Result<Record> {
    let record = Record::read(&decode_text(bytes)?)?;
    match Scripts::standalone().loader()(&record.rule, Some(record.logic_version)) {
        Ok(rules) => record.verify(&*rules, witness)?,
        Err(error) => {
            // If the rule was tampered with, that is the fault to name.
            record.check_chain(witness)?;
            let cause = error.to_string();
            return Err(RecordFault::Rule { cause }.into());
        }
    }
    Ok(record)
}
