//! From what an admin wrote to a rule that can be stored, and back to a file.

use paizhuo_shared::Json;
use paizhuo_shared::engine::Localised;
use paizhuo_shared::engine::script::GAME;
use paizhuo_shared::protocol::{RuleDraft, RuleId};
use paizhuo_shared::typed::decode_text;
use serde_json::Value;

use crate::base::errors::{Answer, bad_request};
use crate::base::input;
use crate::store::StoredRule;

const NO_GAME: &str =
    r#"it is missing; add a built-in game as "game", or a file, as in "logic_file": "NAME.js""#;
const LONGEST_ID: usize = 64;
const LONGEST_NAME: usize = 60;
const LONGEST_DESCRIPTION: usize = 400;

/// Reads a body or a file as people save it. `whole` is what an error calls it.
pub(crate) fn read_draft(whole: &str, bytes: &[u8]) -> Answer<RuleDraft> {
    let text = decode_text(bytes).map_err(|error| bad_request(whole, error))?;
    input::object(whole, handwritten(whole, &text)?.as_str())
}

fn handwritten(field: &str, text: &str) -> Answer<Json> {
    Json::from_handwritten(text)
        .map_err(|error| bad_request(field, error).because("text_unreadable"))
}

/// A config that was given as an object, or as a string that holds one.
pub(crate) fn config(given: Json) -> Answer<Json> {
    let config = match given.parse::<String>() {
        Ok(text) => handwritten("config_json", &text)?,
        Err(_) => given,
    };
    if !config.as_str().starts_with('{') {
        return Err(bad_request("config_json", "must be an object").because("config_invalid"));
    }
    Ok(config)
}

pub(super) fn checked_id(given: &str) -> Answer<RuleId> {
    let id = input::folded(given);
    let allowed = |c: char| c.is_alphanumeric() || "-_".contains(c);
    if !(1..=LONGEST_ID).contains(&id.chars().count()) || !id.chars().all(allowed) {
        let cause = format!("must be 1 to {LONGEST_ID} letters, digits, - or _, not {id:?}");
        return Err(bad_request("id", cause).because("rule_id_invalid"));
    }
    Ok(id.into())
}

/// `Kan Five!` gives `kan-five`.
pub(super) fn id_from(name: &str) -> String {
    let name = input::folded(name);
    let words = name.split(|c: char| !c.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join("-").chars().take(LONGEST_ID).collect()
}

/// `base` with the draft's changes. The config is still as it was written, and is for the game to check.
pub(super) fn apply(draft: RuleDraft, id: RuleId, base: Option<&StoredRule>) -> Answer<StoredRule> {
    let missing = |field| bad_request(field, "it is missing");
    let game = (draft.game.as_deref().map(input::folded))
        .or_else(|| Some(base?.game.clone()))
        .or_else(|| draft.logic_file.as_ref().map(|_| GAME.to_owned()))
        .ok_or_else(|| bad_request("game", NO_GAME))?;
    if draft.logic_file.is_some() && game != GAME {
        let cause = format!(
            "{game} is built in, and has no file; leave out either \"game\" or \"logic_file\""
        );
        return Err(bad_request("logic_file", cause));
    }
    if let Some(base) = base.filter(|base| base.game != game) {
        let cause = format!(
            "the rule {} is for {}, and keeps its game",
            base.id, base.game
        );
        return Err(bad_request("game", cause));
    }
    // A copy that is given one name has it in both languages, or it would look like its original.
    let copied = base.is_none_or(|base| base.id != id);
    let words =
        |field: &str, given: [Option<String>; 2], before: Option<&Localised>, most: usize| {
            let [en, zh] = given;
            let line = |text: Option<String>| text.map(|text| input::line(field, &text, most));
            let (en, zh) = (line(en).transpose()?, line(zh).transpose()?);
            Answer::Ok(merged(before.cloned().unwrap_or_default(), en, zh, copied))
        };
    let names = [draft.name, draft.name_zh];
    let names = words("name", names, base.map(|base| &base.names), LONGEST_NAME)?;
    if names.en.is_empty() {
        return Err(bad_request("name", "must not be empty").because("name_empty"));
    }
    let descriptions = words(
        "description",
        [draft.description, draft.description_zh],
        base.map(|base| &base.descriptions),
        LONGEST_DESCRIPTION,
    )?;
    let config_json = (draft.config_json.map(config).transpose()?)
        .or_else(|| Some(base?.config_json.clone()))
        .or_else(|| (game == GAME).then(Json::empty_object))
        .ok_or_else(|| missing("config_json"))?;
    let source = draft.source.or_else(|| base?.source.clone());
    let logic_file = (draft.logic_file.or_else(|| base?.logic_file.clone()))
        .map(|file| input::line("logic_file", &file, 255))
        .transpose()?;
    if source.is_some() && logic_file.is_none() {
        return Err(missing("logic_file"));
    }
    Ok(StoredRule {
        id,
        names,
        descriptions,
        game,
        config_json,
        logic_file,
        source,
        built_in: false,
    })
}

/// A language that has no text of its own shows the other's.
fn merged(before: Localised, en: Option<String>, zh: Option<String>, afresh: bool) -> Localised {
    let follows = en.is_some() && (afresh || before.zh == before.en);
    let en = en.unwrap_or(before.en);
    let zh = zh.unwrap_or(if follows { String::new() } else { before.zh });
    match (zh.is_empty(), en.is_empty()) {
        (true, _) => Localised::new(&en, &en),
        (_, true) => Localised::new(&zh, &zh),
        _ => Localised { zh, en },
    }
}

/// A rule as a file that `read_draft` takes, laid out for a person to edit.
pub(crate) fn exported(rule: StoredRule) -> String {
    let own = |text: &Localised| Some(text.zh.clone()).filter(|zh| *zh != text.en);
    let fields = [
        ("id", Some(rule.id.to_string().into())),
        ("name", Some(rule.names.en.clone().into())),
        ("name_zh", own(&rule.names).map(Value::from)),
        ("description", Some(rule.descriptions.en.clone().into())),
        ("description_zh", own(&rule.descriptions).map(Value::from)),
        ("game", Some(rule.game.into())),
        ("config_json", rule.config_json.parse().ok()),
        ("logic_file", rule.logic_file.map(Value::from)),
        ("source", rule.source.map(Value::from)),
    ];
    let line = |(key, value): (&str, Option<Value>)| {
        let value = format!("{:#}", value?).replace('\n', "\n  ");
        Some(format!("  \"{key}\": {value}"))
    };
    let lines: Vec<_> = fields.into_iter().filter_map(line).collect();
    format!("{{\n{}\n}}\n", lines.join(",\n"))
}
