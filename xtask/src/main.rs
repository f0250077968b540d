//! `cargo xtask`, from anywhere in the checkout.

use std::env;
use std::process::ExitCode;

use xtask::{Result, layers};

fn main() -> ExitCode {
    let Err(error) = run() else {
        return ExitCode::SUCCESS;
    };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn run() -> Result<()> {
    let here = env::current_dir()?;
    let root = (here.ancestors())
        .find(|folder| folder.join("Trunk.toml").exists())
        .ok_or("Run this inside Paizhuo's checkout.")?;
    match env::args().skip(1).collect::<Vec<_>>().join(" ").as_str() {
        "layers" => layers::check(root),
        #[cfg(feature = "page")]
        "page" => xtask::page::print_sizes(root),
        _ => Err("Usage: cargo xtask layers, or cargo page-sizes".into()),
    }
}
