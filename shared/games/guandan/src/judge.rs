//! `paizhuo judge`: the readings that a hand can answer with.

use paizhuo_engine::{Json, without_position};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Rank, plays};

#[derive(Deserialize)]
struct Position {
    level: Json,
    hand: Json,
    #[serde(default)]
    to_beat: Json,
}

#[derive(Serialize)]
struct Verdict {
    legal: Vec<String>,
}

pub(super) fn judge(position: &Json) -> Result<Json, String> {
    let position: Position = position.parse().map_err(|error| without_position(&error))?;
    let level: Rank = field("level", &position.level)?;
    if level >= Rank::SMALL_JOKER {
        return Err(format!("level: must be a rank from 2 to A, not {level}"));
    }
    let hand = field("hand", &position.hand)?;
    let plays = plays(hand, level, field("to_beat", &position.to_beat)?);
    let mut legal = Vec::from_iter(plays.iter().map(|(reading, _)| reading.to_string()));
    legal.sort();
    Ok(Json::of(&Verdict { legal }))
}

fn field<T: DeserializeOwned>(name: &str, json: &Json) -> Result<T, String> {
    (json.parse()).map_err(|error| format!("{name}: {}", without_position(&error)))
}
