//! `paizhuo judge`: the plays that a hand can answer with.

use paizhuo_engine::{Json, without_position};
use paizhuo_pieces::cards::Counts;
use serde::{Deserialize, Serialize};

use super::Pattern;
use super::pattern::RANKING;

#[derive(Deserialize)]
struct Position {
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
    let hand = ranks("hand", &position.hand)?;
    let to_beat = if position.to_beat.is_null() {
        Counts::NONE
    } else {
        ranks("to_beat", &position.to_beat)?
    };
    let standing = Pattern::of_counts(to_beat);
    if standing.is_none() && to_beat != Counts::NONE {
        return Err(format!("to_beat: {to_beat} is not a play"));
    }
    let plays = RANKING.plays(hand, standing);
    let legal = plays.iter().map(|play| play.cards.to_string()).collect();
    Ok(Json::of(&Verdict { legal }))
}

fn ranks(field: &str, json: &Json) -> Result<Counts, String> {
    (json.parse::<String>())
        .map_err(|_| "expected a string of ranks, such as \"33344R\"".to_owned())
        .and_then(|text| text.parse())
        .map_err(|cause| format!("{field}: {cause}"))
}
