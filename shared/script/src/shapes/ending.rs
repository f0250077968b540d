//! The result of `outcome`.

use paizhuo_engine::{Json, Outcome, Seat};
use serde_json::Value;

use super::Checked;
use super::field::Field;

/// A carry is sent and stored with each round of its table.
const CARRY_BYTES: usize = 4 << 10;

/// The outcome and the carry. Unless the script names the winners, the highest score wins, and
/// equal scores all round are a draw.
pub(crate) fn outcome(outcome: &Value, seats: u8) -> Checked<(Option<Outcome>, Option<Json>)> {
    if outcome.is_null() {
        return Ok((None, None));
    }
    let scores = Json::of(&outcome["scores"]).parse::<Vec<i64>>().ok();
    let scores = scores
        .filter(|scores| scores.len() == usize::from(seats))
        .ok_or_else(|| {
            format!("result must be null, or {{ scores }} with {seats} whole numbers")
        })?;
    let named = Field::of(outcome, "winners");
    let winners = if named.is_given() {
        let named = named.items()?.map(|seat| seat.seat(seats));
        let named = named.collect::<Checked<Vec<_>>>()?;
        Seat::all(seats)
            .filter(|seat| named.contains(seat))
            .collect()
    } else {
        let rivals = if seats == 1 { &[0][..] } else { &scores };
        let best = scores
            .iter()
            .max()
            .filter(|best| rivals.iter().any(|score| score < best));
        Seat::all(seats)
            .filter(|seat| scores.get(seat.index()) == best)
            .collect()
    };
    let carry = Json::canonical(&outcome["carry"]);
    let is_small = carry.as_str().len() <= CARRY_BYTES;
    Field::of(outcome, "carry").must(
        is_small,
        format_args!("at most {CARRY_BYTES} bytes of JSON"),
    )?;
    let carry = Some(carry).filter(|carry| !carry.is_null());
    Ok((Some(Outcome::played(scores, winners)), carry))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_highest_score_wins_unless_all_are_equal_or_the_script_says() {
        for (returned, winners) in [
            (json!({"scores": [3, 5, 5]}), vec![1, 2]),
            (json!({"scores": [2, 2]}), vec![]),
            (json!({"scores": [4]}), vec![0]),
            (json!({"scores": [0]}), vec![]),
            (json!({"scores": [9, 1], "winners": [1, 1]}), vec![1]),
        ] {
            let seats = returned["scores"].as_array().unwrap().len() as u8;
            let found = outcome(&returned, seats).unwrap().0.unwrap();
            assert_eq!(found.winners, Vec::from_iter(winners.into_iter().map(Seat)));
        }
        assert!(outcome(&json!({"scores": [0.5, 1]}), 2).is_err());
    }
}
