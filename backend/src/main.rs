//! Paizhuo's one binary: the server, and the commands that work without it.

mod cli;
mod site;

use std::process::ExitCode;

fn main() -> ExitCode {
    cli::run()
}
