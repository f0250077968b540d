//! The RULE of a command: a built-in rule's id, or the path of a rule file or a logic file.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, bail};
use paizhuo_shared::engine::script;
use paizhuo_shared::engine::{RuleFile, Rules};
use paizhuo_shared::protocol::RuleDraft;
use paizhuo_shared::{Json, games};

use crate::services::admin::{draft_config, read_draft};
use crate::services::logic_names::file_named;
use crate::services::scripts::{Scripts, read_source, shipped_source};

const FOLDER: &str = "game_logics";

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
    let rules = match read_draft(&typed, &bytes) {
        Ok(draft) if draft.logic_file.is_some() || draft.source.is_some() => scripted(rule, draft),
        _ => built_in_game(&bytes),
    };
    rules.with_context(|| typed.to_string())
}

fn built_in_game(bytes: &[u8]) -> anyhow::Result<Arc<dyn Rules>> {
    let RuleFile {
        game, config_json, ..
    } = RuleFile::read(bytes)?;
    if game == script::GAME {
        bail!(r#"logic_file: it is missing; name the game's file, as in "logic_file": "NAME.js""#);
    }
    Ok(games::load(
        &game,
        None,
        &games::respelt(&game, config_json),
    )?)
}

/// A record that holds a logic file's source, or names the file.
fn scripted(record: &Path, draft: RuleDraft) -> anyhow::Result<Arc<dyn Rules>> {
    let named = draft.logic_file.as_deref().unwrap_or("source");
    let source = match draft.source {
        Some(source) => source,
        None => (logic_file_near(record, named)?.map(|(_, source)| source))
            .or(shipped_source(&file_named(named)?.0).map(str::to_owned))
            .with_context(|| {
                format!("logic_file: there is no {named} beside it or in {FOLDER}/")
            })?,
    };
    let config = draft.config_json.map(draft_config).transpose()?;
    let config = config.unwrap_or_else(Json::empty_object);
    Ok(Scripts::standalone().load_source(named, Some(&source), &config, None)?)
}

/// The name and the source of the logic file that a record names, if it lies beside that or in the usual folder.
pub(super) fn logic_file_near(
    record: &Path,
    named: &str,
) -> anyhow::Result<Option<(String, String)>> {
    let (file, _) = file_named(named)?;
    let places = [
        record.with_file_name(named),
        record.with_file_name(&file),
        Path::new(FOLDER).join(&file),
    ];
    let Some(path) = places.iter().find(|path| path.is_file()) else {
        return Ok(None);
    };
    let source = read_source(&file, &read_logic_file(path)?.1)?;
    Ok(Some((file, source)))
}

/// A logic file's name and bytes.
pub(super) fn read_logic_file(path: &Path) -> anyhow::Result<(String, Vec<u8>)> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let name = path.file_name().unwrap_or_default();
    Ok((name.to_string_lossy().into_owned(), bytes))
}
