//! Makes each flag of `serve` a `PAIZHUO_*` variable and a key of a TOML file too. A flag beats a
//! variable, which beats the file.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use clap::{Arg, ArgMatches, Args, Command};
use paizhuo_shared::typed::{decode_text, mended};

use super::usage::without_passwords;

const SERVE: &str = "serve";
const CONFIG: &str = "config";

/// Parses the command line. Clap itself ends the process over a bad flag or variable.
pub(super) fn parse(plain: Command) -> anyhow::Result<ArgMatches> {
    // Unlike `mut_subcommand`, this keeps the commands' order in the help.
    let change = |whole: Command, change: &dyn Fn(Command) -> Command| {
        whole.mut_subcommands(|command| match command.get_name() {
            SERVE | "serve-bench" => change(command),
            _ => command,
        })
    };
    let full = change(plain, &|serve| serve.mut_args(with_variable));
    let matches = matches_of(full.clone());
    let given = matches.subcommand_matches(SERVE);
    let Some(path) = given.and_then(|given| given.get_one::<PathBuf>(CONFIG)) else {
        return Ok(matches);
    };
    let settings = read(path)?;
    let with_default = |serve: Command, (arg, values): &(Arg, Vec<String>)| {
        let values = values.iter().map(|value| &*value.clone().leak());
        serve.mut_arg(arg.get_id(), |arg| arg.default_values(values))
    };
    let preset = change(full, &|serve| settings.iter().fold(serve, with_default));
    Ok(matches_of(preset))
}

fn matches_of(command: Command) -> ArgMatches {
    let matches = command.try_get_matches();
    matches.unwrap_or_else(|error| without_passwords(error).exit())
}

pub(super) fn variable(flag: &str) -> String {
    format!("PAIZHUO_{}", flag.replace('-', "_").to_uppercase())
}

/// The `PAIZHUO_*` variables that set nothing, most likely by a slip of the keys.
pub(super) fn unknown_variables() -> impl Iterator<Item = String> {
    let flags = flags();
    let names = flags.get_arguments().filter_map(Arg::get_long);
    let known: Vec<_> = names.map(variable).collect();
    std::env::vars_os()
        .filter_map(|(name, _)| name.into_string().ok())
        .filter(move |name| name.starts_with("PAIZHUO_") && !known.contains(name))
}

/// What a settings file gives for one flag.
pub(super) fn in_file(path: &Path, flag: &str) -> anyhow::Result<Option<String>> {
    let found = read(path)?
        .into_iter()
        .find(|(arg, _)| arg.get_long() == Some(flag));
    Ok(found.map(|(_, values)| values.join(",")))
}

fn flags() -> Command {
    super::serve::Args::augment_args(Command::new(SERVE))
}

fn with_variable(arg: Arg) -> Arg {
    let Some(name) = arg.get_long().map(variable) else {
        return arg;
    };
    // Clap keeps names for good, and the help must not show a password in a database URL.
    arg.env(&*name.leak()).hide_env_values(true)
}

/// The file's values, each checked as its flag would be.
fn read(path: &Path) -> anyhow::Result<Vec<(Arg, Vec<String>)>> {
    let (flags, folder) = (flags(), path.parent().unwrap_or(path));
    let settings = table(path).and_then(|table| {
        let each = |(key, value): (String, _)| setting(&flags, folder, &key, value);
        table.into_iter().map(each).collect()
    });
    settings.with_context(|| path.display().to_string())
}

fn table(path: &Path) -> anyhow::Result<toml::Table> {
    let text = decode_text(&std::fs::read(path)?).map_err(|error| anyhow!("{error}"))?;
    if let Ok(table) = text.parse() {
        return Ok(table);
    }
    let text = mended(&text);
    text.parse().map_err(|error: toml::de::Error| {
        let before = error
            .span()
            .and_then(|span| text.get(..span.start))
            .unwrap_or_default();
        anyhow!(
            "line {}: {}",
            before.split('\n').count(),
            error.message().replace('\n', "; ")
        )
    })
}

fn setting(
    flags: &Command,
    folder: &Path,
    key: &str,
    value: toml::Value,
) -> anyhow::Result<(Arg, Vec<String>)> {
    let flag = key.to_lowercase().replace('_', "-");
    let Some(arg) = flags
        .get_arguments()
        .find(|arg| arg.get_long() == Some(&flag) && arg.get_id() != CONFIG)
    else {
        bail!("unknown key {key:?}; the keys are the flags of `paizhuo serve --help`");
    };
    let values = match value {
        toml::Value::Array(values) if arg.get_value_delimiter().is_some() => values,
        one => vec![one],
    };
    let checked = |value| {
        let text = match value {
            toml::Value::String(text) => text.trim().to_owned(),
            toml::Value::Table(_) | toml::Value::Array(_) => bail!("{key}: expected one value"),
            other => other.to_string(),
        };
        let given = [SERVE, &format!("--{flag}={text}")];
        if let Err(error) = flags.clone().try_get_matches_from(given) {
            let message = without_passwords(error).to_string();
            let lines = message.lines().take_while(|line| !line.is_empty());
            let cause = lines.map(str::trim).collect::<Vec<_>>().join(" ");
            bail!("{key}: {}", cause.trim_start_matches("error: "));
        }
        Ok(anchored(arg, folder, text))
    };
    let values: anyhow::Result<_> = values.into_iter().map(checked).collect();
    Ok((arg.clone(), values?))
}

/// A path in the file is relative to the file, so that it means the same wherever a command is run.
fn anchored(arg: &Arg, folder: &Path, text: String) -> String {
    let names = arg.get_value_names().unwrap_or_default();
    if names.iter().any(|name| name == "DIR" || name == "FILE") {
        return folder.join(text).display().to_string();
    }
    match text.strip_prefix("sqlite://") {
        Some(file) => format!("sqlite://{}", folder.join(file).display()),
        None => text,
    }
}
