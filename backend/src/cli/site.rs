//! `paizhuo site`: the secrets under which other sites sign their own users in, and where their results go.

use std::io::Write;
use std::process::ExitCode;

use anyhow::anyhow;
use paizhuo_shared::protocol::ApiError;

use super::storage::Group;
use crate::base::input;
use crate::services::other_sites;
use crate::store::{Actor, Page, Store};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Give a site a secret, and print it this once
    Issue {
        /// The `iss` of its tokens, such as blog.example.org
        name: String,
    },
    /// Take a site's secret away, and sign its users out
    Revoke { name: String },
    /// Post a site's results to a URL, and print the secret that signs them
    Hook {
        name: String,
        /// Or `off`, which also drops that secret
        url: String,
    },
    /// List the sites that have or had a secret
    List,
}

pub(super) fn run(Group { command, storage }: Group<Command>) -> anyhow::Result<ExitCode> {
    let lines = storage.with_store(async |store| {
        let done = carry_out(&command, &store).await;
        done.map_err(|error| anyhow!(error.message))
    })?;
    for line in lines {
        writeln!(std::io::stdout(), "{line}")?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Gives the lines to print.
async fn carry_out(command: &Command, store: &Store) -> Result<Vec<String>, ApiError> {
    let host = Actor::CommandLine;
    Ok(match command {
        Command::Issue { name } => vec![other_sites::issue(store, &host, name).await?.secret],
        Command::Revoke { name } => {
            other_sites::revoke(store, &host, name).await?;
            vec!["The secret is revoked, and the site's users are signed out.".to_owned()]
        }
        Command::Hook { name, url } if input::folded(url) == "off" => {
            other_sites::remove_hook(store, &host, name).await?;
            vec!["The site's results are no longer posted.".to_owned()]
        }
        Command::Hook { name, url } => vec![other_sites::set_hook(store, &host, name, url).await?],
        Command::List => {
            let sites = store.sites(Page::ALL).await?.items.into_iter();
            let lines = sites.map(|site| {
                let state = if site.revoked { "revoked" } else { "active" };
                let hook = site
                    .hook
                    .map_or_else(String::new, |it| format!("\tresults to: {it}"));
                format!("{}\t{state}\tusers: {}{hook}", site.name, site.users)
            });
            lines.collect()
        }
    })
}
