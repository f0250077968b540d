//! The RULE of a command: a built-in rule's id, or the path of a rule file.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, bail};
use paizhuo_shared::engine::{RuleFile, Rules};
use paizhuo_shared::games;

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
    games::load(&file.game, None, &file.config_json).with_context(|| typed.to_string())
}
