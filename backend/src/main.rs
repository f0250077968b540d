//! Paizhuo's one binary: the server, and the commands that work without it.

mod app;
mod base;
mod cli;
mod services;
mod store;
mod transport;

use std::process::ExitCode;

fn main() -> ExitCode {
    cli::run()
}
