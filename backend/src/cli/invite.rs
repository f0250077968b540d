//! `paizhuo invite`: the links that let people into a server in invite mode.

use std::process::ExitCode;

use anyhow::anyhow;
use paizhuo_shared::protocol::{ApiError, Invite, NewInvite};

use super::storage::{Group, Storage};
use crate::base::address::Address;
use crate::base::wall_clock;
use crate::services::invites;
use crate::store::{Actor, Page};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Make an invite, and print its link
    Create {
        /// Whom it is for, as a note to yourself
        label: Option<String>,
        /// Let nobody new in after this many days
        #[arg(long, value_name = "D")]
        days: Option<u32>,
    },
    /// List the invites, each with how many users came by it
    List,
    /// Stop an invite, and shut out those who came by it until they open another
    Revoke {
        /// The invite's id, code or link
        invite: String,
    },
}

pub(super) fn run(Group { command, storage }: Group<Command>) -> anyhow::Result<ExitCode> {
    let root = root(&storage)?;
    let link = |invite: &Invite| format!("{root}/?invite={}", invite.code);
    let refused = |error: ApiError| anyhow!(error.message);
    storage.with_store(async |store| {
        match command {
            Command::Create { label, days } => {
                let label = label.unwrap_or_default();
                let new = NewInvite { label, days };
                let invite = invites::create(&store, &Actor::CommandLine, &new).await;
                println!("{}", link(&invite.map_err(refused)?));
            }
            Command::List => {
                println!("{:8}  {:>5}  {:16}  LINK AND LABEL", "ID", "USERS", "STATE");
                for invite in store.invites(Page::ALL).await?.items {
                    let Invite {
                        id, users, label, ..
                    } = &invite;
                    let (state, link) = (state(&invite), link(&invite));
                    println!("{id}  {users:5}  {state:16}  {link}  {label}");
                }
            }
            Command::Revoke { invite } => {
                let key = invite.rsplit("invite=").next().unwrap_or_default();
                let invite = invites::revoke(&store, &Actor::CommandLine, key).await;
                let Invite { id, users, .. } = invite.map_err(refused)?;
                println!("Revoked {id}. Users who came by it: {users}");
            }
        }
        Ok(ExitCode::SUCCESS)
    })
}

/// The site's root, as far as the settings tell it.
fn root(storage: &Storage) -> anyhow::Result<String> {
    let base_path = storage.setting("base-path")?.unwrap_or_default();
    let address = Address::new(&base_path, storage.setting("public-url")?.as_deref())?;
    Ok(address
        .public_url()
        .unwrap_or_else(|| format!("http://YOUR-SERVER{}", address.base_path())))
}

fn state(invite: &Invite) -> String {
    let end = invite.expires.map(u64::cast_signed);
    match end.and_then(|end| jiff::Timestamp::from_millisecond(end).ok()) {
        _ if invite.revoked.is_some() => "revoked".to_owned(),
        _ if !invite.lets_in_at(wall_clock::now()) => "expired".to_owned(),
        Some(end) => format!("until {}", end.strftime("%Y-%m-%d")),
        None => "open".to_owned(),
    }
}
