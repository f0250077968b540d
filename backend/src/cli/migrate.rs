//! `paizhuo migrate`: copies an installation from SQLite to PostgreSQL.

use std::process::ExitCode;

use anyhow::{anyhow, bail};

use super::storage::Storage;
use crate::store::{Location, PostgresDatabase};

#[derive(clap::Args)]
pub(super) struct Args {
    /// An empty database, as postgres://USER:PASSWORD@HOST/DATABASE
    #[arg(long, value_name = "URL")]
    to: String,
    #[command(flatten)]
    storage: Storage,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let target = PostgresDatabase::at(&args.to).map_err(|error| anyhow!("--to: {error}"))?;
    args.storage.with_location(async |source| {
        let Location::File(file) = &source else {
            bail!("{source} is in PostgreSQL already; name the SQLite installation with --data");
        };
        let moved = file.move_to(&target).await?;
        for (table, rows) in moved.rows {
            println!("{table:<20} {rows:>12}");
        }
        println!(
            "Checked the counts, and each round's hash chain: {}",
            moved.chains
        );
        println!("Copied {source} to {target}");
        Ok(ExitCode::SUCCESS)
    })
}
