//! What a file says of itself.

use std::collections::BTreeMap;

use paizhuo_engine::{Json, Localised, MAX_SEATS, Seat, SeatRange, Teams};
use serde_json::Value;

use super::Checked;
use super::choices::{EXACT, is_plain};
use super::field::{Field, localised};
use crate::house_rules::{HouseOption, HouseRule};

const REQUIRED: [&str; 5] = ["setup", "legal", "apply", "view", "outcome"];
const EMBLEMS: [&str; 7] = [
    "cards", "poker", "board", "stones", "xiangqi", "plane", "dice",
];
const MOST_HOUSE_RULES: usize = 24;

/// What a module exports.
pub struct Description {
    pub meta: Meta,
    /// Each function, with the line on which it starts and its number of parameters.
    pub(crate) functions: BTreeMap<String, (Option<u32>, u32)>,
}

impl Description {
    pub fn functions(&self) -> impl Iterator<Item = &str> {
        self.functions.keys().map(String::as_str)
    }
}

pub struct Meta {
    /// As the file writes them.
    pub names: Localised,
    pub descriptions: Localised,
    pub seats: SeatRange,
    pub(crate) usual_seats: u8,
    pub config: Json,
    /// It makes a rule of its own.
    pub listed: bool,
    /// Nothing in its state is hidden.
    pub open: bool,
    pub(crate) emblem: Option<String>,
    pub(crate) house_rules: Vec<HouseRule>,
    /// `None` if they alternate.
    teams: Option<Teams>,
}

impl Meta {
    /// There are none at a table too small for them.
    pub(crate) fn teams(&self, seats: u8) -> Teams {
        match &self.teams {
            None if seats >= 4 && seats.is_multiple_of(2) => Teams::alternating(seats),
            Some(teams) if teams.0.iter().flatten().all(|seat| seat.0 < seats) => teams.clone(),
            _ => Teams::default(),
        }
    }
}

pub(crate) fn description(described: &Json) -> Checked<Description> {
    let (meta, functions): (Value, BTreeMap<String, _>) =
        serde_json::from_str(described.as_str()).map_err(|error| error.to_string())?;
    if !meta.is_object() {
        return Err(
            "the file must have `export const meta = { name, seats: { min, max } }`".into(),
        );
    }
    let paired = functions
        .contains_key("claimWindow")
        .then_some("resolveClaims");
    let mut required = REQUIRED.into_iter().chain(paired);
    if let Some(missing) = required.find(|name| !functions.contains_key(*name)) {
        return Err(format!("the file must have `export function {missing}`"));
    }
    let meta = read(&Field::named("meta", &meta))?;
    Ok(Description { meta, functions })
}

fn read(meta: &Field<'_>) -> Checked<Meta> {
    let seats = Json::of(&meta.value["seats"]).parse::<SeatRange>().ok();
    let seats = seats
        .filter(|seats| 1 <= seats.min && seats.min <= seats.max && seats.max <= MAX_SEATS)
        .ok_or_else(|| {
            format!("meta.seats must be {{ min, max }}, with 1 ≤ min ≤ max ≤ {MAX_SEATS}")
        });
    let names = meta.get("name").words()?;
    let seats = seats?;
    let (least, most) = (i64::from(seats.min), i64::from(seats.max));
    let usual_seats = meta
        .get("seats")
        .get("usual")
        .whole_or(least..=most, most)? as u8;
    meta.get("description").text()?;
    meta.get("emblem").one_of(&EMBLEMS)?;
    meta.flags(&["open", "listed"])?;
    let config = meta.get("config");
    config.may(Value::is_object, "an object")?;
    Ok(Meta {
        names,
        descriptions: localised(&meta.value["description"]).unwrap_or_default(),
        seats,
        usual_seats,
        config: match config.is_given() {
            true => Json::canonical(config.value),
            false => Json::empty_object(),
        },
        listed: meta.value["listed"] != false,
        open: meta.value["open"] == true,
        emblem: meta.value["emblem"].as_str().map(str::to_owned),
        house_rules: house_rules(&meta.get("house_rules"))?,
        teams: teams(&meta.get("teams"), seats.max)?,
    })
}

fn teams(teams: &Field<'_>, seats: u8) -> Checked<Option<Teams>> {
    if teams.value == "alternating" {
        return Ok(None);
    }
    teams.may(Value::is_array, r#""alternating", or lists of seats"#)?;
    let (mut all, mut taken) = (Vec::new(), Vec::<Seat>::new());
    for team in teams.items_if_any()? {
        let first = taken.len();
        for member in team.items()? {
            let seat = member.seat(seats)?;
            member.must(!taken.contains(&seat), "in one team only")?;
            taken.push(seat);
        }
        team.must(taken.len() > first, "a list of one or more seats")?;
        all.push(taken[first..].to_vec());
    }
    Ok(Some(Teams(all)))
}

fn house_rules(list: &Field<'_>) -> Checked<Vec<HouseRule>> {
    let entries = list.items_if_any()?;
    list.must(
        entries.len() <= MOST_HOUSE_RULES,
        format_args!("at most {MOST_HOUSE_RULES} long"),
    )?;
    let mut rules = Vec::<HouseRule>::new();
    for entry in entries {
        let (key, options, min, max) = (
            entry.get("key"),
            entry.get("options"),
            entry.get("min"),
            entry.get("max"),
        );
        let name = key.value.as_str().unwrap_or_default();
        let is_new = !name.is_empty() && rules.iter().all(|rule| rule.key != name);
        key.must(is_new, "a string that no other house rule has")?;
        let option = |option: Field<'_>| {
            if is_plain(option.value) {
                let (value, label) = (option.value.clone(), option.words()?);
                return Ok(HouseOption { value, label });
            }
            let value = option.get("value");
            value.must(is_plain(value.value), "a string, a number, true or false")?;
            let (value, label) = (value.value.clone(), option.get("label").words()?);
            Ok(HouseOption { value, label })
        };
        let is_number = !options.is_given() && entry.value["default"].is_number();
        let min = is_number.then(|| min.whole(-EXACT..=EXACT)).transpose()?;
        let rule = HouseRule {
            key: name.to_owned(),
            label: entry.get("label").words()?,
            default: entry.value["default"].clone(),
            min,
            max: min.map(|min| max.whole(min..=EXACT)).transpose()?,
            options: options
                .items_if_any()?
                .map(option)
                .collect::<Checked<_>>()?,
        };
        let default = entry.get("default");
        (rule.check(default.value)).map_err(|cause| format!("{default} {cause}"))?;
        rules.push(rule);
    }
    Ok(rules)
}
