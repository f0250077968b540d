//! `paizhuo admin`: who may use the console. No route can change that.

use std::num::NonZeroUsize;
use std::process::ExitCode;

use anyhow::{Context, bail};
use paizhuo_shared::protocol::UserId;

use super::storage::Group;
use crate::base::input;
use crate::base::passwords::Passwords;
use crate::services::admin::fresh_password;
use crate::store::{Actor, Flag, Page, Store};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Make a registered user an admin
    Grant { username: String },
    /// Make an admin an ordinary user
    Revoke { username: String },
    /// Print each admin's username
    List,
    /// Give an account a new password, print it, and sign the account out everywhere
    ResetPassword { username: String },
}

pub(super) fn run(Group { command, storage }: Group<Command>) -> anyhow::Result<ExitCode> {
    storage.with_store(async |store| match command {
        Command::Grant { username } => set_role(&store, &username, true).await,
        Command::Revoke { username } => set_role(&store, &username, false).await,
        Command::List => list(&store).await,
        Command::ResetPassword { username } => reset_password(&store, &username).await,
    })?;
    Ok(ExitCode::SUCCESS)
}

async fn account(store: &Store, typed: &str) -> anyhow::Result<(UserId, String)> {
    let username = input::folded(typed);
    let (user, _) = store.account(&username).await?.with_context(|| {
        format!("no account has the username {username:?}; register it on the site first, under Me")
    })?;
    Ok((user.id, username))
}

async fn set_role(store: &Store, typed: &str, admin: bool) -> anyhow::Result<()> {
    let (id, username) = account(store, typed).await?;
    if admin && store.standing(&id).await?.is_some_and(|user| user.banned) {
        bail!("{username} is banned; lift the ban in the console first");
    }
    let action = if admin { "admin.grant" } else { "admin.revoke" };
    let deed = Actor::CommandLine.deed(action, &username);
    let news = match (admin, store.set_flag(&id, Flag::Admin, admin, &deed).await?) {
        (true, true) => "is now an admin. The console is at /admin.",
        (true, false) => "is an admin already.",
        (false, true) => "is no longer an admin.",
        (false, false) => "was not an admin.",
    };
    println!("{username} {news}");
    Ok(())
}

async fn list(store: &Store) -> anyhow::Result<()> {
    for admin in store
        .find_users("", Some(Flag::Admin), Page::ALL)
        .await?
        .items
    {
        println!("{}", admin.username.unwrap_or(admin.nickname));
    }
    Ok(())
}

async fn reset_password(store: &Store, typed: &str) -> anyhow::Result<()> {
    let (id, username) = account(store, typed).await?;
    let password = fresh_password();
    let hash = Passwords::new(NonZeroUsize::MIN).hash(&password, 1).await?;
    let deed = Actor::CommandLine.deed("user.reset_password", &username);
    store.reset_password(&id, &hash, &deed).await?;
    println!("{password}");
    Ok(())
}
