//! The words that compact frames shorten: the keys and names in each game's events.

use std::collections::HashMap;
use std::sync::Arc;

use paizhuo_shared::protocol::compact::Vocabulary;
use paizhuo_shared::table::LiveRound;
use serde_json::Value;

use crate::base::locked::Locked;

/// By game. They come from its schema and not from play, so they tell nothing of any round.
#[derive(Default)]
pub(super) struct Vocabularies(Locked<HashMap<String, Arc<Vocabulary>>>);

impl Vocabularies {
    pub(super) fn of(&self, round: Option<&LiveRound>) -> Arc<Vocabulary> {
        let playing =
            round.and_then(|it| Some((it.stored.opening.rule.game.as_str(), it.rules.as_ref()?)));
        let game = playing.map_or("", |(game, _)| game);
        if let Some(known) = self.0.lock().get(game) {
            return known.clone();
        }
        let (mut keys, mut names) = (Vec::new(), Vec::new());
        let schema = playing.and_then(|(_, rules)| rules.schemas().event.tree().ok());
        gather(
            schema.as_ref().unwrap_or(&Value::Null),
            &mut keys,
            &mut names,
        );
        let vocabulary = Arc::new(Vocabulary::new(&keys, &names));
        (self.0.lock().entry(game.to_owned()).or_insert(vocabulary)).clone()
    }
}

fn gather(schema: &Value, keys: &mut Vec<String>, names: &mut Vec<String>) {
    let fields = schema.as_object().into_iter().flatten();
    for (key, value) in fields.clone() {
        match (key.as_str(), value) {
            ("properties", Value::Object(properties)) => keys.extend(properties.keys().cloned()),
            ("const", Value::String(name)) => names.push(name.clone()),
            ("enum", Value::Array(all)) => {
                names.extend(all.iter().filter_map(Value::as_str).map(str::to_owned))
            }
            _ => {}
        }
    }
    let items = schema.as_array().into_iter().flatten();
    for inner in fields.map(|(_, value)| value).chain(items) {
        gather(inner, keys, names);
    }
}
