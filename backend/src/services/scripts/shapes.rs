//! Checks what a script returns, with errors that name the field, and gives it the engine's types.

use std::collections::BTreeMap;

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Action, Localised, MAX_SEATS, Outcome, Seat, SeatRange};
use serde_json::{Value, json};

use crate::base::input;

const REQUIRED: [&str; 5] = ["setup", "legal", "apply", "view", "outcome"];
const NAME_CHARS: usize = 40;
const DESCRIPTION_CHARS: usize = 300;
const TEXT: &str = "a string or { zh, en }";

/// What a module exports.
pub(super) struct Description {
    pub(super) meta: Meta,
    /// Each function, with the line on which it starts.
    pub(super) functions: BTreeMap<String, Option<u32>>,
}

pub(super) struct Meta {
    pub(super) names: Localised,
    pub(super) descriptions: Localised,
    pub(super) seats: SeatRange,
    pub(super) config: Json,
}

type Checked<T> = Result<T, String>;

fn expect(holds: bool, path: impl FnOnce() -> String, wanted: &str) -> Checked<()> {
    holds
        .then_some(())
        .ok_or_else(|| format!("{} must be {wanted}", path()))
}

/// The items of a list, each with its path. One that is left out is empty, unless it is `required`.
fn items<'a>(list: &'a Value, path: &str, required: bool) -> Checked<Vec<(String, &'a Value)>> {
    expect(
        list.is_array() || list.is_null() && !required,
        || path.to_owned(),
        "an array",
    )?;
    let items = list.as_array().into_iter().flatten().enumerate();
    Ok(items
        .map(|(index, item)| (format!("{path}[{index}]"), item))
        .collect())
}

/// A text in one language stands for both.
fn localised(text: &Value) -> Option<Localised> {
    let (zh, en) = match text {
        Value::String(both) => (Some(both.as_str()), None),
        _ => (text["zh"].as_str(), text["en"].as_str()),
    };
    Some(Localised::new(zh.or(en)?, en.or(zh)?))
}

fn check_text(text: &Value, path: impl FnOnce() -> String) -> Checked<()> {
    expect(
        text.is_null() || text.is_number() || localised(text).is_some(),
        path,
        TEXT,
    )
}

fn seat_in(seat: &Value, seats: u8, path: &str) -> Checked<Seat> {
    let number = seat.as_u64().filter(|number| *number < seats.into());
    let seat = number.map(|number| Seat(number as u8));
    seat.ok_or_else(|| {
        format!(
            "{path} must be a seat, from 0 to {}",
            seats.saturating_sub(1)
        )
    })
}

pub(super) fn description(described: &Json) -> Checked<Description> {
    let (meta, functions): (Value, BTreeMap<String, Option<u32>>) =
        described.parse().map_err(|error| error.to_string())?;
    if !meta.is_object() {
        return Err(
            "the file must have `export const meta = { name, seats: { min, max } }`".into(),
        );
    }
    if let Some(missing) = REQUIRED.iter().find(|name| !functions.contains_key(**name)) {
        return Err(format!("the file must have `export function {missing}`"));
    }
    let line = |key: &str, most| {
        let path = format!("meta.{key}");
        check_text(&meta[key], || path.clone())?;
        let text = localised(&meta[key]).unwrap_or_default();
        let clean = |text| input::line(&path, text, most).map_err(|error| error.message);
        Ok::<_, String>(Localised {
            zh: clean(&text.zh)?,
            en: clean(&text.en)?,
        })
    };
    let names = line("name", NAME_CHARS)?;
    expect(
        !names.zh.is_empty() && !names.en.is_empty(),
        || "meta.name".into(),
        TEXT,
    )?;
    let seats = Json::of(&meta["seats"]).parse::<SeatRange>().ok();
    let seats = seats
        .filter(|seats| 1 <= seats.min && seats.min <= seats.max && seats.max <= MAX_SEATS)
        .ok_or_else(|| {
            format!("meta.seats must be {{ min, max }}, with 1 ≤ min ≤ max ≤ {MAX_SEATS}")
        })?;
    let config = match &meta["config"] {
        Value::Null => Json::empty_object(),
        config @ Value::Object(_) => Json::canonical(config),
        _ => return Err("meta.config must be an object".into()),
    };
    let descriptions = line("description", DESCRIPTION_CHARS)?;
    let meta = Meta {
        names,
        descriptions,
        seats,
        config,
    };
    Ok(Description { meta, functions })
}

/// A seat's choices, each with an `action_data`.
pub(super) fn legal(returned: &Json) -> Checked<Vec<Value>> {
    let list: Value = returned.parse().unwrap_or_default();
    let choice = |(path, choice): (String, &Value)| {
        let kind = choice["action_type"].as_str().unwrap_or_default();
        let usable = !kind.is_empty() && kind != Action::SURRENDER;
        expect(
            usable,
            || format!("{path}.action_type"),
            "a string other than \"surrender\"",
        )?;
        check_text(&choice["label"], || format!("{path}.label"))?;
        let mut choice = choice.clone();
        if choice["action_data"].is_null() {
            choice["action_data"] = json!({});
        }
        Ok(choice)
    };
    items(&list, "result", true)?
        .into_iter()
        .map(choice)
        .collect()
}

/// A view as it is sent: what the script returned, and for a seat its choices as `legal`.
pub(super) fn view(returned: &Json, legal: Option<Vec<Value>>, seats: u8) -> Checked<Json> {
    let mut view: Value = returned.parse().unwrap_or_default();
    expect(view.is_object(), || "result".into(), "{ status, zones }")?;
    expect(
        view.get("legal").is_none(),
        || "legal".into(),
        "left to the server, which adds it",
    )?;
    check_text(&view["status"], || "status".into())?;
    for key in ["log", "notes"] {
        for (path, line) in items(&view[key], key, false)? {
            check_text(line, || path)?;
        }
    }
    for (path, seat) in items(&view["turn"], "turn", false)? {
        seat_in(seat, seats, &path)?;
    }
    for (path, zone) in items(&view["zones"], "zones", false)? {
        check_zone(zone, &path, seats)?;
    }
    if let Some(legal) = legal {
        view["legal"] = legal.into();
    }
    Ok(Json::canonical(&view))
}

fn check_zone(zone: &Value, path: &str, seats: u8) -> Checked<()> {
    check_text(&zone["label"], || format!("{path}.label"))?;
    if !zone["seat"].is_null() {
        seat_in(&zone["seat"], seats, &format!("{path}.seat"))?;
    }
    let cards = items(&zone["cards"], &format!("{path}.cards"), true)?;
    for (path, card) in cards.into_iter().filter(|(_, card)| !card.is_null()) {
        expect(
            card.is_object(),
            || path.clone(),
            "{ id, text }, or null for face down",
        )?;
        let (id, color) = (&card["id"], &card["color"]);
        expect(
            id.is_string() || id.is_number(),
            || format!("{path}.id"),
            "a string or a number",
        )?;
        expect(
            color.is_string() || color.is_null(),
            || format!("{path}.color"),
            "a string",
        )?;
        check_text(&card["text"], || format!("{path}.text"))?;
    }
    Ok(())
}

/// Unless the script names the winners, the highest score wins, and equal scores all round are a draw.
pub(super) fn outcome(returned: &Json, seats: u8) -> Checked<Option<Outcome>> {
    let outcome: Value = returned.parse().unwrap_or_default();
    if outcome.is_null() {
        return Ok(None);
    }
    let scores = Json::of(&outcome["scores"]).parse::<Vec<i64>>().ok();
    let scores = scores
        .filter(|scores| scores.len() == usize::from(seats))
        .ok_or_else(|| {
            format!("result must be null, or {{ scores }} with {seats} whole numbers")
        })?;
    let winners = if outcome["winners"].is_null() {
        let rivals = if seats == 1 { &[0][..] } else { &scores };
        let best = scores
            .iter()
            .max()
            .filter(|best| rivals.iter().any(|score| score < best));
        Seat::all(seats)
            .filter(|seat| scores.get(seat.index()) == best)
            .collect()
    } else {
        let named = items(&outcome["winners"], "winners", true)?;
        let named = named.iter().map(|(path, seat)| seat_in(seat, seats, path));
        let named = named.collect::<Checked<Vec<_>>>()?;
        Seat::all(seats)
            .filter(|seat| named.contains(seat))
            .collect()
    };
    Ok(Some(Outcome::played(scores, winners)))
}

#[cfg(test)]
mod tests {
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
            let found = outcome(&Json::of(&returned), seats).unwrap().unwrap();
            assert_eq!(found.winners, Vec::from_iter(winners.into_iter().map(Seat)));
        }
        assert!(outcome(&Json::of(&json!({"scores": [0.5, 1]})), 2).is_err());
    }

    #[test]
    fn a_view_of_the_wrong_shape_is_refused_by_its_field() {
        for (returned, start) in [
            (json!(7), "result must be"),
            (json!({"status": []}), "status must be"),
            (json!({"log": "won"}), "log must be an array"),
            (
                json!({"zones": [{"seat": 2, "cards": []}]}),
                "zones[0].seat",
            ),
            (
                json!({"zones": [{"cards": [null, "A"]}]}),
                "zones[0].cards[1] must",
            ),
            (
                json!({"zones": [{"cards": [{"text": "A"}]}]}),
                "zones[0].cards[0].id",
            ),
        ] {
            let message = view(&Json::of(&returned), None, 2).unwrap_err();
            assert!(message.starts_with(start), "{message}");
        }
    }
}
