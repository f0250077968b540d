//! `paizhuo judge`: the plays that a hand can answer with.

use paizhuo_engine::{Json, without_position};
use paizhuo_pieces::cards::Counts;
use serde::{Deserialize, Serialize};

use super::{Cards, Rank, wild};

#[derive(Deserialize)]
struct Position {
    hand: Json,
    #[serde(default)]
    to_beat: Json,
    #[serde(default, rename = "as")]
    stands_for: Json,
    #[serde(default)]
    wild: Json,
}

#[derive(Serialize)]
struct Verdict {
    legal: Vec<String>,
}

pub(super) fn judge(position: &Json) -> Result<Json, String> {
    let position: Position = position.parse().map_err(|error| without_position(&error))?;
    let hand = ranks("hand", &position.hand)?;
    let wild = wild_rank(&position.wild)?;
    let given = |field, json: &Json| (!json.is_null()).then(|| ranks(field, json)).transpose();
    let to_beat = given("to_beat", &position.to_beat)?.unwrap_or_default();
    let stands_for = given("as", &position.stands_for)?;
    let standing = wild::read(
        wild,
        Cards::DECK.pick(to_beat),
        stands_for.unwrap_or(to_beat),
    );
    match (standing, stands_for) {
        (None, Some(ranks)) => return Err(format!("as: to_beat cannot be played as {ranks}")),
        (None, None) if to_beat != Counts::NONE => {
            return Err(format!("to_beat: {to_beat} is not a play"));
        }
        _ => {}
    }
    let standing = standing.map(|play| play.pattern);
    let choices = wild::ranking(wild).choices(Cards::DECK.pick(hand), standing);
    let written = choices.iter().map(|(play, cards)| match cards.counts() {
        printed if printed == play.cards => printed.to_string(),
        printed => format!("{printed}={}", play.cards),
    });
    let legal = written.collect();
    Ok(Json::of(&Verdict { legal }))
}

fn wild_rank(json: &Json) -> Result<Option<Rank>, String> {
    let wild = json.parse::<Option<Rank>>().ok();
    (wild.filter(|wild| wild.is_none_or(|rank| rank < Rank::SMALL_JOKER)))
        .ok_or_else(|| "wild: expected one rank of 3456789TJQKA2".to_owned())
}

fn ranks(field: &str, json: &Json) -> Result<Counts, String> {
    (json.parse::<String>())
        .map_err(|_| "expected a string of ranks, such as \"33344R\"".to_owned())
        .and_then(|text| text.parse())
        .map_err(|cause| format!("{field}: {cause}"))
}
