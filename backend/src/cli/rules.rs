//! `paizhuo rules`: the stored rules, as files. A running server picks up each change by itself.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use paizhuo_shared::Json;
use paizhuo_shared::protocol::{ManagedRule, RuleId};

use super::check;
use super::storage::Group;
use crate::base::input;
use crate::services::admin::{RuleDesk, exported, read_draft};
use crate::services::rules::Rulebook;
use crate::services::scripts::Scripts;
use crate::store::Actor;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    #[command(flatten)]
    Stored(Errand),
    /// Write a small game that works, as a logic file to start from
    New(super::new_game::Args),
    /// Play a logic file at random, and report throws, hangs and non-determinism
    Check(check::Args),
}

/// The commands that need the database.
#[derive(clap::Subcommand)]
pub(super) enum Errand {
    /// List the rules, each with its newest revision
    List {
        /// Print one JSON object a line
        #[arg(long)]
        json: bool,
    },
    /// Print a rule as a file that `import`, `simulate` and `judge` take
    Export {
        id: String,
        /// An earlier revision than the newest
        #[arg(long, value_name = "N")]
        revision: Option<u32>,
    },
    /// Check a rule file and publish it: as a new rule, or as a revision of the one with its id
    Import {
        file: PathBuf,
        /// The rule's id [default: the one in the file, or else the file's name]
        #[arg(long)]
        id: Option<String>,
    },
    /// Take a rule off offer. Its tables play on, and its replays stay
    Retire { id: String },
    /// Put a retired rule on offer again
    Restore { id: String },
}

pub(super) fn run(Group { command, storage }: Group<Command>) -> anyhow::Result<ExitCode> {
    let errand = match command {
        Command::Stored(errand) => errand,
        Command::New(args) => return super::new_game::run(args),
        Command::Check(args) => return check::run(args),
    };
    let output = storage.with_store(async |store| {
        let desk = RuleDesk {
            rulebook: Rulebook::visit(&store, Scripts::standalone().loader())
                .await?
                .into(),
            store,
            actor: Actor::CommandLine,
        };
        match errand {
            Errand::List { json } => Ok(list(&desk.rulebook.managed(), json)),
            Errand::Export { id, revision } => export(&desk, &id, revision).await,
            Errand::Import { file, id } => import(&desk, &file, id).await,
            Errand::Retire { id } => set_retired(&desk, &id, true).await,
            Errand::Restore { id } => set_retired(&desk, &id, false).await,
        }
    })?;
    match std::io::stdout().write_all(output.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(ExitCode::SUCCESS),
    }
}

fn list(rules: &[ManagedRule], json: bool) -> String {
    if json {
        let line = |rule| format!("{}\n", Json::of(rule).as_str());
        return rules.iter().map(line).collect();
    }
    let ids = rules.iter().map(|rule| rule.newest.id.as_str().len());
    let width = ids.max().unwrap_or(0);
    let line = |ManagedRule {
                    newest,
                    retired,
                    error,
                }: &ManagedRule| {
        let note = match (retired, error) {
            (true, _) => " (retired)".to_owned(),
            (_, Some(error)) => format!(" (cannot be played: {error})"),
            _ => String::new(),
        };
        format!(
            "{:<width$}  {:>8}  {:<12}  {}{note}\n",
            newest.id.as_str(),
            newest.revision,
            newest.game,
            newest.names.en
        )
    };
    let head = format!("{:<width$}  revision  {:<12}  name\n", "id", "game");
    head + &rules.iter().map(line).collect::<String>()
}

fn known(desk: &RuleDesk, typed: &str) -> anyhow::Result<RuleId> {
    let id = input::folded(typed).into();
    if desk.rulebook.stored(&id).is_err() {
        bail!("there is no rule {typed:?}; `paizhuo rules list` names them");
    }
    Ok(id)
}

async fn export(desk: &RuleDesk, id: &str, revision: Option<u32>) -> anyhow::Result<String> {
    let id = known(desk, id)?;
    let found = desk.store.revision(&id, revision).await?;
    let found = found.with_context(|| format!("the rule {id} has no such revision"))?;
    Ok(exported(found.rule))
}

async fn import(desk: &RuleDesk, file: &Path, id: Option<String>) -> anyhow::Result<String> {
    let name = file.display().to_string();
    let bytes = std::fs::read(file).with_context(|| format!("cannot read {name}"))?;
    let mut draft = read_draft(&name, &bytes)?;
    draft.id = id.or(draft.id);
    if let Some(named) = draft.logic_file.clone().filter(|_| draft.source.is_none())
        && desk
            .source_of(&named)
            .await
            .context(name.clone())?
            .is_none()
        && let Some((found, source)) = super::rule_file::logic_file_near(file, &named)?
    {
        (draft.logic_file, draft.source) = (Some(found), Some(source));
    }
    let before = desk.rulebook.managed();
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let rule = desk.import(&stem, draft).await.context(name)?;
    let (id, revision) = (&rule.id, rule.revision);
    let was = before.iter().find(|was| was.newest.id == *id);
    let mut news = match was {
        None => format!("Published the new rule {id}.\n"),
        Some(was) if was.newest.revision == revision => {
            format!("Nothing differs from revision {revision} of {id}.\n")
        }
        Some(_) => format!("Published revision {revision} of {id}.\n"),
    };
    if was.is_some_and(|was| was.retired) {
        news += &format!("It is retired; `paizhuo rules restore {id}` puts it on offer.\n");
    }
    Ok(news)
}

async fn set_retired(desk: &RuleDesk, id: &str, retired: bool) -> anyhow::Result<String> {
    let id = known(desk, id)?;
    desk.set_retired(&id, retired).await?;
    let state = if retired { "retired" } else { "on offer" };
    Ok(format!("{id} is {state}.\n"))
}
