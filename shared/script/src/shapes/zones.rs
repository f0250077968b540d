//! Piles, boards and their pieces.

use std::collections::HashSet;
use std::fmt::{self, Display};

use serde_json::Value;

use super::Checked;
use super::choices::EXACT;
use super::field::Field;

const KINDS: [&str; 7] = ["card", "tile", "disc", "stone", "pawn", "die", "chips"];
const SHAPES: [&str; 8] = [
    "dot", "ring", "cross", "corners", "circle", "square", "triangle", "star",
];
const COLORS: [&str; 8] = [
    "black", "white", "red", "orange", "yellow", "green", "blue", "purple",
];
const MOST_SPOTS: usize = 1000;
/// How far from the corner of a board anything may lie, in spots.
const FARTHEST: f64 = 1000.0;

/// Whichever of `pieces` and `cards` a zone has.
pub(crate) fn pieces_in(zone: &Value) -> &[Value] {
    let pieces = zone["cards"].as_array().or(zone["pieces"].as_array());
    pieces.map_or(&[], Vec::as_slice)
}

/// The names of a board's spots.
enum Spots<'a> {
    Grid { columns: i64, first: i64, last: i64 },
    Named(HashSet<&'a str>),
}

impl Display for Spots<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grid {
                columns,
                first,
                last,
            } => {
                let letter = char::from(b'a' + *columns as u8 - 1);
                write!(f, "a spot from a{first} to {letter}{last}")
            }
            Self::Named(_) => f.write_str("the id of one of the zone's spots"),
        }
    }
}

impl Spots<'_> {
    fn has(&self, spot: &Value) -> bool {
        let name = spot.as_str().unwrap_or_default();
        match (self, name.as_bytes()) {
            (Self::Named(names), _) => names.contains(name),
            (
                Self::Grid {
                    columns,
                    first,
                    last,
                },
                [letter @ b'a'..=b'z', row @ ..],
            ) => {
                let is_plain = matches!(row, [b'0'] | [b'1'..=b'9', ..]);
                let row = name[1..].parse().ok().filter(|_| is_plain);
                i64::from(letter - b'a') < *columns
                    && row.is_some_and(|row: i64| (*first..=*last).contains(&row))
            }
            _ => false,
        }
    }

    fn check(&self, spot: &Field<'_>) -> Checked {
        spot.must(self.has(spot.value), self)
    }

    fn check_place(&self, place: &Field<'_>) -> Checked {
        let holds = self.has(place.value) || is_pair(place.value);
        place.must(holds, format_args!("[x, y] or {self}"))
    }
}

fn is_distance(value: &Value) -> bool {
    value.as_f64().is_some_and(|it| it.abs() <= FARTHEST)
}

fn is_pair(value: &Value) -> bool {
    (value.as_array()).is_some_and(|pair| pair.len() == 2 && pair.iter().all(is_distance))
}

fn is_id(value: &Value) -> bool {
    value.is_string() || value.is_number()
}

fn coloured(thing: &Field<'_>) -> Checked {
    let is_known = |name: &str| {
        let name = name.trim().to_ascii_lowercase();
        name.starts_with('#') || COLORS.iter().any(|known| name.contains(known))
    };
    let misspelt = thing.get("colour");
    misspelt.must(
        !misspelt.is_given() || thing.get("color").is_given(),
        "spelt `color`",
    )?;
    let wanted = "black, white, red, orange, yellow, green, blue, purple or #rrggbb";
    (thing.get("color")).may(|color| color.as_str().is_some_and(is_known), wanted)
}

pub(super) fn zone(zone: &Field<'_>, seats: u8) -> Checked {
    zone.get("label").text()?;
    zone.get("seat").seat_if_any(seats)?;
    let (cards, pieces, layout) = (zone.get("cards"), zone.get("pieces"), zone.get("layout"));
    if cards.is_given() || !pieces.is_given() && !layout.is_given() {
        return (cards.items()?.filter(Field::is_given)).try_for_each(|it| card(&it));
    }
    zone.get("id").may(Value::is_string, "a string")?;
    layout.one_of(&["row", "fan", "stack", "grid", "spots"])?;
    zone.flags(&["sort", "checkered", "ruled"])?;
    let listed = zone.get("spots");
    let spots = match layout.value.as_str() {
        Some("grid") => grid(zone)?,
        Some("spots") => named(&listed)?,
        _ => return (pieces.items()?.filter(Field::is_given)).try_for_each(|it| piece(&it)),
    };
    for one in pieces.items()? {
        piece(&one)?;
        spots.check(&one.get("at"))?;
        (one.get("via").items_if_any()?).try_for_each(|it| spots.check(&it))?;
    }
    (zone.get("last").items_if_any()?).try_for_each(|it| spots.check(&it))?;
    (zone.get("facing").items_if_any()?).try_for_each(|it| it.whole(0..=3).map(drop))?;
    let placing = zone.get("placing");
    if placing.is_given() {
        piece(&placing)?;
    }
    drawing(zone, &spots)
}

fn card(card: &Field<'_>) -> Checked {
    card.must(
        card.value.is_object(),
        "{ id, text }, or null for face down",
    )?;
    card.get("id")
        .must(is_id(&card.value["id"]), "a string or a number")?;
    card.get("color").may(Value::is_string, "a string")?;
    card.get("text").text()
}

pub(super) fn piece(piece: &Field<'_>) -> Checked {
    piece.must(piece.value.is_object(), "{ id, kind, text, … }")?;
    piece.get("id").may(is_id, "a string or a number")?;
    piece.get("kind").one_of(&KINDS)?;
    piece.get("text").text()?;
    piece.get("name").text()?;
    piece.get("roll").whole_or(0..=EXACT, 0)?;
    piece.flags(&["hidden", "dim", "apart"])?;
    match piece.value["kind"]
        .as_str()
        .filter(|_| piece.value["hidden"] != true)
    {
        Some("die") => piece.get("value").whole(1..=6)?,
        Some("chips") => piece.get("value").whole(0..=EXACT)?,
        _ => 0,
    };
    coloured(piece)
}

fn grid(zone: &Field<'_>) -> Checked<Spots<'static>> {
    zone.get("on").one_of(&["cells", "crossings"])?;
    let first = zone.get("firstRow").whole_or(0..=1, 1)?;
    Ok(Spots::Grid {
        columns: zone.get("columns").whole(1..=26)?,
        first,
        last: first + zone.get("rows").whole(1..=26)? - 1,
    })
}

fn named<'a>(spots: &'a Field<'a>) -> Checked<Spots<'a>> {
    let count = spots.items()?.len();
    spots.must(
        (1..=MOST_SPOTS).contains(&count),
        format_args!("from 1 to {MOST_SPOTS} long"),
    )?;
    let mut names = HashSet::new();
    for spot in spots.items()? {
        let is_new = spot.value["id"].as_str().is_some_and(|id| names.insert(id));
        spot.get("id")
            .must(is_new, "a string that no other spot has")?;
        for axis in ["x", "y"].map(|axis| spot.get(axis)) {
            axis.must(
                is_distance(axis.value),
                format_args!("a number within ±{FARTHEST}"),
            )?;
        }
        spot.get("shape").one_of(&["circle", "square", "none"])?;
        spot.get("name").text()?;
        coloured(&spot)?;
    }
    Ok(Spots::Named(names))
}

fn drawing(zone: &Field<'_>, spots: &Spots<'_>) -> Checked {
    for line in zone.get("lines").items_if_any()? {
        (line.get("through").items()?).try_for_each(|it| spots.check_place(&it))?;
        line.flags(&["dashed", "arrow"])?;
        coloured(&line)?;
    }
    for mark in zone.get("marks").items_if_any()? {
        spots.check_place(&mark.get("at"))?;
        mark.get("shape").one_of(&SHAPES)?;
        mark.get("text").text()?;
        (mark.get("size")).may(
            |it| is_distance(it) || is_pair(it),
            "a number, or a width and a height",
        )?;
        mark.get("turn").whole_or(0..=3, 0)?;
        coloured(&mark)?;
    }
    Ok(())
}
