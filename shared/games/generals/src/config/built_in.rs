//! The rule that every server has: `standard.json` with each file in `cards/`.

use paizhuo_engine::{BuiltInRule, Game, Json, Localised};
use serde_json::Value;

use crate::Generals;

/// Each file's name and text, as the build script found them.
const CARD_FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/generals_cards.rs"));

pub fn rules() -> Vec<BuiltInRule> {
    let mut config: Value = serde_json::from_str(include_str!("standard.json")).unwrap_or_default();
    // A file that is not JSON becomes a message in its card's place, which loading then reports.
    let read = |(name, text): &(&str, &str)| {
        let card = Json::from_handwritten(text).map_err(|error| format!("{name}: {error}"));
        card.map_or_else(Value::from, |card| card.parse().unwrap_or_default())
    };
    config["cards"] = CARD_FILES.iter().map(read).collect();
    vec![BuiltInRule {
        id: "generals",
        game: Generals::ID,
        name: Localised::new("将星", "Generals"),
        description: Localised::new(
            "两人对战，调遣两汉三国名将，施展计策，先击破对方主公的人获胜。",
            "Two players field generals of the Han and the Three Kingdoms. Defeat the other lord to win.",
        ),
        config_json: Json::canonical(&config),
    }]
}
