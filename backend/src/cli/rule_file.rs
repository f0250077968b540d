//! The RULE of a command: a built-in rule's id, or the path of a rule file or a logic file.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, bail};
use paizhuo_shared::engine::script;
use paizhuo_shared::engine::{RuleFile, Rules};
use paizhuo_shared::typed::decode_text;
use paizhuo_shared::{Json, games};
use serde::Deserialize;

use crate::services::scripts::Scripts;

/// The rule, ready to be played. An id goes before a file of the same name.
pub(super) fn load(rule: &Path) -> anyhow::Result<Arc<dyn Rules>> {
    let built_in = games::built_in_rules();
    let typed = rule.to_string_lossy();
    if let Some(found) = built_in
        .iter()
        .find(|found| found.id.eq_ignore_ascii_case(typed.trim()))
    {
        return Ok(games::load(found.game, None, &found.config_json)?);
    }
    if rule
        .extension()
        .is_some_and(|kind| kind.eq_ignore_ascii_case("js"))
    {
        let (file, bytes) = read_logic_file(rule)?;
        return Ok(Scripts::standalone().load_file(&file, &bytes)?.1);
    }
    let bytes = match std::fs::read(rule) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let ids: Vec<_> = built_in.iter().map(|known| known.id).collect();
            bail!(
                "{typed:?} is neither a file nor a built-in rule ({})",
                ids.join(", ")
            );
        }
        read => read.with_context(|| format!("cannot read {typed}"))?,
    };
    let file = RuleFile::read(&bytes).with_context(|| typed.to_string())?;
    let rules = match file.game.as_str() {
        script::GAME => Scripts::standalone().load_source(
            "source",
            source_in(&bytes).as_deref(),
            &file.config_json,
        ),
        game => games::load(game, None, &games::respelt(game, file.config_json)),
    };
    rules.with_context(|| typed.to_string())
}

/// A logic file's name and bytes.
pub(super) fn read_logic_file(path: &Path) -> anyhow::Result<(String, Vec<u8>)> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let name = path.file_name().unwrap_or_default();
    Ok((name.to_string_lossy().into_owned(), bytes))
}

/// The JavaScript in a rule file that was exported from a logic file's rule.
fn source_in(bytes: &[u8]) -> Option<String> {
    #[derive(Deserialize)]
    struct Exported {
        source: String,
    }
    let json = Json::from_handwritten(&decode_text(bytes).ok()?).ok()?;
    json.parse().ok().map(|Exported { source }| source)
}
