//! The command line. Each command is a file with its arguments and a `run`.

mod admin;
mod backup;
mod bench;
mod check;
mod dev;
mod invite;
mod judge;
mod logging;
mod migrate;
mod new_game;
mod rule_file;
mod rules;
mod serve;
mod settings;
mod simulate;
mod site;
mod spelling;
mod storage;
mod usage;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::storage::Group;

#[derive(Parser)]
#[command(name = "paizhuo", version, about)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the site, the API and the socket
    Serve(Box<serve::Args>),
    /// Copy the database to a file, also while the server runs
    Backup(backup::Backup),
    /// Check a backup and make it the database, while the server is stopped
    Restore(backup::Restore),
    /// Copy a whole SQLite installation to PostgreSQL, while the server is stopped
    Migrate(migrate::Args),
    /// Say who may use the console at /admin
    Admin(Group<admin::Command>),
    /// List, export and import rules, also while the server runs, or start or check a logic file
    Rules(Group<rules::Command>),
    /// Play every seat of a logic file in a browser, while you edit it
    Dev(dev::Args),
    /// Issue and revoke the secrets under which other sites sign their users in
    Site(Group<site::Command>),
    /// Make, list and revoke the invites of --access invite
    Invite(Group<invite::Command>),
    /// Read one position a line as JSON, and print one verdict a line
    Judge(judge::Args),
    /// Play rounds among bots, with no server, and report how each did
    Simulate(simulate::Args),
    /// Start a server on loopback, play real rounds at it, and report speed and memory
    Bench(bench::Args),
    /// Check a round's record: commitment, deal, every action, the hash chain and the outcome
    Verify(verify::Args),
    /// Run logic files for the process that started this one
    #[command(hide = true)]
    RunScripts,
    /// Serve the benchmark that started this process, with the peers' game besides the others
    #[command(hide = true)]
    ServeBench(Box<serve::Args>),
}

pub(crate) fn run() -> ExitCode {
    dispatch().unwrap_or_else(|error| {
        eprintln!("paizhuo: {error:#}");
        ExitCode::FAILURE
    })
}

fn dispatch() -> anyhow::Result<ExitCode> {
    let matches = settings::parse(CommandLine::command())?;
    match CommandLine::from_arg_matches(&matches)?.command {
        Command::Serve(args) => serve::run(*args, None),
        Command::ServeBench(args) => serve::run(*args, Some(bench::peer_game::game())),
        Command::Backup(args) => backup::back_up(args),
        Command::Restore(args) => backup::restore(args),
        Command::Migrate(args) => migrate::run(args),
        Command::Admin(args) => admin::run(args),
        Command::Rules(args) => rules::run(args),
        Command::Dev(args) => dev::run(args),
        Command::Site(args) => site::run(args),
        Command::Invite(args) => invite::run(args),
        Command::Judge(args) => judge::run(args),
        Command::Simulate(args) => simulate::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Verify(args) => verify::run(args),
        Command::RunScripts => crate::services::scripts::serve_parent().map(|()| ExitCode::SUCCESS),
    }
}
