//! Makes each flag of a command that has `--config` a `PAIZHUO_*` variable and a key of a TOML file
//! too. A flag beats a variable, which beats the file.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use clap::{Arg, ArgMatches, Command};
use paizhuo_shared::decode_text;

const CONFIG: &str = "config";

/// Parses the command line. Clap itself ends the process over a bad flag or variable.
pub(super) fn parse(plain: Command) -> anyhow::Result<ArgMatches> {
    let configurable =
        |command: &Command| command.get_arguments().any(|arg| arg.get_id() == CONFIG);
    let full = plain.clone().mut_subcommands(|command| {
        if configurable(&command) {
            command.mut_args(with_variable)
        } else {
            command
        }
    });
    let matches = full.clone().get_matches();
    let file = matches.subcommand().and_then(|(name, given)| {
        Some((
            plain.find_subcommand(name)?,
            given.try_get_one::<PathBuf>(CONFIG).ok()??,
        ))
    });
    let Some((command, path)) = file else {
        return Ok(matches);
    };
    let defaults = read(path, command).with_context(|| path.display().to_string())?;
    let with_default = |command: Command, (id, value): (clap::Id, String)| {
        command.mut_arg(id, |arg| arg.default_value(&*value.leak()))
    };
    Ok(full
        .mut_subcommand(command.get_name(), |command| {
            defaults.into_iter().fold(command, with_default)
        })
        .get_matches())
}

fn with_variable(arg: Arg) -> Arg {
    let Some(flag) = arg.get_long() else {
        return arg;
    };
    let name = format!("PAIZHUO_{}", flag.replace('-', "_").to_uppercase());
    // Clap keeps names for good, and the help must not show a password in a database URL.
    arg.env(&*name.leak()).hide_env_values(true)
}

/// The file's values, each checked as its flag would be.
fn read(path: &Path, command: &Command) -> anyhow::Result<Vec<(clap::Id, String)>> {
    let text = decode_text(&std::fs::read(path)?).map_err(|error| anyhow!("{error}"))?;
    let table: toml::Table = text.parse().map_err(|error: toml::de::Error| {
        let before = error
            .span()
            .and_then(|span| text.get(..span.start))
            .unwrap_or_default();
        anyhow!(
            "line {}: {}",
            before.split('\n').count(),
            error.message().replace('\n', "; ")
        )
    })?;
    let setting = |(key, value): (String, toml::Value)| {
        let flag = key.to_lowercase().replace('_', "-");
        let Some(arg) = command
            .get_arguments()
            .find(|arg| arg.get_long() == Some(&flag) && arg.get_id() != CONFIG)
        else {
            bail!(
                "unknown key {key:?}; the keys are the flags of `paizhuo {} --help`",
                command.get_name()
            );
        };
        let value = match value {
            toml::Value::String(text) => text,
            toml::Value::Table(_) | toml::Value::Array(_) => bail!("{key}: expected one value"),
            other => other.to_string(),
        };
        if let Err(error) = command
            .clone()
            .try_get_matches_from(["paizhuo", &format!("--{flag}={value}")])
        {
            let message = error.to_string();
            bail!(
                "{key}: {}",
                message
                    .lines()
                    .next()
                    .unwrap_or_default()
                    .trim_start_matches("error: ")
            );
        }
        Ok((arg.get_id().clone(), value))
    };
    table.into_iter().map(setting).collect()
}
