//! The name of a logic file, and the id of the rule that it makes.

use paizhuo_script::Failure;
use paizhuo_shared::protocol::RuleId;

use crate::base::input;

pub(crate) const RULE_PREFIX: &str = "script-";
const NAME_CHARS: usize = 48;

/// `My Game.JS` is the rule `script-my-game`.
pub(crate) fn rule_id(file: &str) -> Result<RuleId, Failure> {
    let folded = input::folded(file);
    let words: Vec<_> = folded.trim_end_matches(".js").split_whitespace().collect();
    let name = words.join("-");
    let plain = name
        .chars()
        .all(|c| c.is_alphanumeric() || "-_".contains(c));
    if !plain || !(1..=NAME_CHARS).contains(&name.chars().count()) {
        let cause =
            format!("a file's name has 1 to {NAME_CHARS} letters, digits, - or _, and then .js");
        return Err(Failure::in_file(&input::typed(file), None, cause));
    }
    Ok(format!("{RULE_PREFIX}{name}").into())
}

pub(crate) fn file_of(rule_id: &str) -> String {
    let name = rule_id.strip_prefix(RULE_PREFIX).unwrap_or(rule_id);
    format!("{name}.js")
}

/// Whether this is the rule that the file makes, and not a record that names it.
pub(crate) fn is_own_rule(file: &str, rule: &RuleId) -> bool {
    rule_id(file).is_ok_and(|id| id == *rule)
}

/// The file that a record's `logic_file` means, with or without its folder and its `.js`, and that file's rule.
pub(crate) fn file_named(typed: &str) -> Result<(String, RuleId), Failure> {
    let id = rule_id(typed.rsplit(['/', '\\']).next().unwrap_or(typed))?;
    Ok((file_of(id.as_str()), id))
}
