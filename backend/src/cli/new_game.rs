//! `paizhuo rules new`: writes a small working game, and the types that an editor checks it by.

use std::fs::{self, OpenOptions};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};
use paizhuo_shared::Json;

use crate::services::logic_names::file_named;
use crate::services::scripts::shipped_source;

const TEMPLATE: &str = include_str!("../../../game_logics/template/new-game.js");
/// The line of the template that names it.
const NAMING: &str = r#"name: "New game","#;
const TYPES: &str = include_str!("../../../game_logics/paizhuo.d.ts");
/// What `meta.name` may have. A file's name may have more.
const TITLE_CHARS: usize = 40;
const TYPES_FILE: &str = "paizhuo.d.ts";

#[derive(clap::Args)]
pub(super) struct Args {
    /// The file's name, such as my-game
    name: String,
    /// The folder to write in
    #[arg(long, value_name = "DIR", default_value = "game_logics")]
    game_logics: PathBuf,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (file, _) = file_named(&args.name)?;
    if shipped_source(&file).is_some() {
        bail!(
            "{file} would replace the game of that name that comes with Paizhuo; choose another name"
        );
    }
    let folder = &args.game_logics;
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let (game, types) = (folder.join(&file), folder.join(TYPES_FILE));
    let path = game.display();
    let naming = format!(
        "name: {},",
        Json::of(&title(file.trim_end_matches(".js"))).as_str()
    );
    let source = TEMPLATE.replacen(NAMING, &naming, 1);
    let source = source.replacen(&format!("../{TYPES_FILE}"), &format!("./{TYPES_FILE}"), 1);
    let created = OpenOptions::new().write(true).create_new(true).open(&game);
    match created.and_then(|mut file| file.write_all(source.as_bytes())) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{path} exists already; choose another name")
        }
        written => written.with_context(|| format!("cannot write {path}"))?,
    }
    fs::write(&types, TYPES).with_context(|| format!("cannot write {}", types.display()))?;
    println!("Wrote {path}, a game that works, and its types in {TYPES_FILE}. Next:\n");
    let serve = match folder.as_os_str() == "game_logics" {
        true => "serve".to_owned(),
        false => format!("serve --game-logics {}", folder.display()),
    };
    let next = [
        (format!("dev {path}"), "play every seat while you edit it"),
        (format!("rules check {path}"), "look for mistakes"),
        (serve, "put it on the front page"),
    ];
    let width = next
        .iter()
        .map(|(command, _)| command.len())
        .max()
        .unwrap_or(0);
    for (command, purpose) in next {
        println!("  paizhuo {command:<width$}  # {purpose}");
    }
    Ok(ExitCode::SUCCESS)
}

/// `my-game` is "My game".
fn title(name: &str) -> String {
    let mut letters = name
        .chars()
        .map(|it| if matches!(it, '-' | '_') { ' ' } else { it });
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).take(TITLE_CHARS).collect()
}
