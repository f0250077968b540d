//! The command line. Each command is a file with its `Args` and a `run`.

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(name = "paizhuo", version, about)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the site, the API and the socket
    Serve,
}

pub(crate) fn run() -> ExitCode {
    let result: anyhow::Result<ExitCode> = match CommandLine::parse().command {
        Command::Serve => Ok(ExitCode::SUCCESS),
    };
    result.unwrap_or_else(|error| {
        eprintln!("paizhuo: {error:#}");
        ExitCode::FAILURE
    })
}
