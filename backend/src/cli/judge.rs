//! `paizhuo judge`: one verdict for each line of positions.

use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use paizhuo_shared::Json;
use paizhuo_shared::engine::{Rules, brief};
use paizhuo_shared::typed::decode_text;
use serde_json::json;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A built-in rule's id, or the path of a rule file
    rule: PathBuf,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let rules = super::rule_file::load(&args.rule)?;
    // Standard output is flushed at each line, so another program can ask and wait for the answer.
    let mut out = io::stdout().lock();
    let mut status = ExitCode::SUCCESS;
    for line in positions()?.split(b'\n') {
        let line = line.context("cannot read the positions")?;
        let verdict = match judge(&*rules, &line) {
            Ok(Some(verdict)) => verdict,
            Ok(None) => continue,
            Err(error) => {
                status = ExitCode::FAILURE;
                Json::of(&json!({ "error": brief(&error) }))
            }
        };
        match writeln!(out, "{}", verdict.as_str()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => break,
            written => written.context("cannot write the verdicts")?,
        }
    }
    Ok(status)
}

/// Standard input in UTF-8. Windows shells save UTF-16, which cannot be split into lines by bytes.
fn positions() -> anyhow::Result<Box<dyn BufRead>> {
    let mut input = io::stdin().lock();
    let start = input.fill_buf().context("cannot read the positions")?;
    if !matches!(
        start,
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'{', 0, ..] | [0, b'{', ..]
    ) {
        return Ok(Box::new(input));
    }
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes)?;
    Ok(Box::new(io::Cursor::new(decode_text(&bytes)?)))
}

/// `None` for a blank line.
fn judge(rules: &dyn Rules, line: &[u8]) -> Result<Option<Json>, String> {
    let text = decode_text(line).map_err(|error| error.cause)?;
    if text.trim().is_empty() {
        return Ok(None);
    }
    let position = Json::from_handwritten(&text).map_err(|error| error.cause)?;
    rules.judge(&position).map(Some)
}
