//! Finds exports that are nearly one which the server would call.

use std::sync::Arc;

use paizhuo_script::Failure;

use crate::services::scripts::{Scripts, read_source};

const OPTIONAL: [&str; 7] = [
    "claimWindow",
    "evaluate",
    "guessState",
    "judgeSelection",
    "promising",
    "resolveClaims",
    "rulesPage",
];

/// A warning for each.
pub(super) fn slips(
    scripts: &Arc<Scripts>,
    file: &str,
    bytes: &[u8],
) -> Result<Vec<String>, Failure> {
    let script = scripts.script(file, &read_source(file, bytes)?)?;
    let description = &script.description;
    let lacking = OPTIONAL
        .into_iter()
        .filter(|meant| description.functions().all(|it| it != *meant));
    let slip = |meant: &str| {
        let is_near =
            |name: &&str| strsim::osa_distance(&name.to_lowercase(), &meant.to_lowercase()) <= 2;
        let name = description.functions().find(is_near)?;
        Some(format!(
            "the server does not call the export `{name}`. Did you mean `{meant}`?"
        ))
    };
    Ok(lacking.filter_map(slip).collect())
}
