//! A game's action as it travels.

use std::fmt;

use paizhuo_shared::engine::Action;
use paizhuo_shared::{Json, read_json};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// What [`Action::encode`] gives for an action with no floats in it. That one goes by way of a
/// `Value`, which would add a tenth to each game's part.
pub(crate) fn encoded<A: Serialize>(action: &A) -> Action {
    of_json(&Json::of(action)).expect("a game's action is written as an object with one key")
}

fn of_json(action: &Json) -> Option<Action> {
    let (action_type, data) = action.parse::<Fields>().ok()?.0.pop()?;
    let mut text = String::new();
    write_sorted(&data, &mut text);
    let action_data = read_json(&text).ok()?;
    Some(Action {
        action_type,
        action_data,
    })
}

fn write_sorted(value: &Json, out: &mut String) {
    let (items, brackets) = match (value.parse::<Fields>(), value.parse::<Vec<Json>>()) {
        (Ok(Fields(fields)), _) => (fields, ['{', '}']),
        (_, Ok(items)) => (
            items.into_iter().map(|it| (String::new(), it)).collect(),
            ['[', ']'],
        ),
        _ => return out.push_str(value.as_str()),
    };
    out.push(brackets[0]);
    for (index, (key, item)) in items.iter().enumerate() {
        if index > 0 {
            out.push(',');
        }
        if brackets[0] == '{' {
            out.push_str(Json::of(key).as_str());
            out.push(':');
        }
        write_sorted(item, out);
    }
    out.push(brackets[1]);
}

/// An object's fields, in the order of their keys.
#[derive(Default)]
struct Fields(Vec<(String, Json)>);

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Fields {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(field) = map.next_entry::<String, Json>()? {
            let before = self.0.iter().take_while(|it| it.0 < field.0).count();
            self.0.insert(before, field);
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Serialize)]
    #[serde(rename_all = "snake_case")]
    enum Move {
        Pass {},
        Place {
            shots: Vec<Shot>,
            note: &'static str,
            at: Option<(i8, bool)>,
        },
    }

    #[derive(Serialize)]
    struct Shot {
        row: u8,
        col: u8,
    }

    #[test]
    fn an_action_is_encoded_as_the_engine_does_it() {
        let place = |shots, note, at| Move::Place { shots, note, at };
        let shots = vec![Shot { row: 2, col: 1 }, Shot { row: 0, col: 9 }];
        for action in [
            Move::Pass {},
            place(Vec::new(), "", None),
            place(shots, "将 \"{,\n", Some((-3, true))),
        ] {
            assert_eq!(encoded(&action), Action::encode(&action));
        }
    }
}
