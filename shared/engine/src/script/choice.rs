//! One entry of a script's `legal`, and the actions that it stands for.

use serde_json::Value;

use crate::{Action, Json};

/// Of a choice with more combinations, this many are listed, evenly spread.
const MOST_LISTED: u128 = 500;

/// As the script wrote it, once the server has checked its shape.
#[derive(Clone, Copy, Debug)]
pub struct Choice<'a>(pub &'a Value);

/// A field that the player sets: a range of whole numbers, or a list of options.
#[derive(Clone, Copy, Debug)]
pub struct Dial<'a>(pub &'a Value);

impl<'a> Choice<'a> {
    pub fn action_type(self) -> &'a str {
        self.0["action_type"].as_str().unwrap_or_default()
    }

    /// Whether it has `example`, `fallback` or `human`.
    pub fn is(self, flag: &str) -> bool {
        self.0[flag] == true
    }

    pub fn dials(self) -> impl Iterator<Item = Dial<'a>> {
        let dials = self.0["choose"].as_array().into_iter().flatten();
        dials.map(Dial).filter(|dial| dial.count() > 0)
    }

    /// The `action_data` of each action that it stands for, or of a sample if they are too many.
    pub fn data(self) -> impl Iterator<Item = Value> {
        let all = (self.dials()).fold(1_u64, |all, dial| all.saturating_mul(dial.count()));
        let (all, listed) = (u128::from(all), u128::from(all).min(MOST_LISTED));
        (0..listed).map(move |nth| {
            let mut rest = (nth * (all - 1) / (listed - 1).max(1)) as u64;
            let mut data = self.0["action_data"].clone();
            if let Some(fields) = data.as_object_mut() {
                for dial in self.dials().collect::<Vec<_>>().into_iter().rev() {
                    fields.insert(dial.key().to_owned(), dial.nth(rest % dial.count()));
                    rest /= dial.count();
                }
            }
            data
        })
    }

    pub fn actions(self) -> impl Iterator<Item = Action> {
        self.data().map(move |data| Action {
            action_type: self.action_type().to_owned(),
            action_data: Json::of(&data),
        })
    }

    pub fn allows(self, action_type: &str, data: &Value) -> bool {
        if self.action_type() != action_type {
            return false;
        }
        let mut wanted = self.0["action_data"].clone();
        for dial in self.dials() {
            let value = &data[dial.key()];
            match wanted.as_object_mut().filter(|_| dial.offers(value)) {
                Some(fields) => fields.insert(dial.key().to_owned(), value.clone()),
                None => return false,
            };
        }
        wanted == *data
    }
}

impl<'a> Dial<'a> {
    pub fn key(self) -> &'a str {
        self.0["key"].as_str().unwrap_or_default()
    }

    fn range(self) -> Option<(i64, i64)> {
        self.0["min"].as_i64().zip(self.0["max"].as_i64())
    }

    fn options(self) -> impl Iterator<Item = &'a Value> {
        let options = self.0["options"].as_array().into_iter().flatten();
        options.map(|option| option.get("value").unwrap_or(option))
    }

    pub fn count(self) -> u64 {
        match self.range() {
            Some((min, max)) if min <= max => max.abs_diff(min).saturating_add(1),
            Some(_) => 0,
            None => self.0["options"].as_array().map_or(0, Vec::len) as u64,
        }
    }

    pub fn nth(self, nth: u64) -> Value {
        match self.range() {
            Some((min, _)) => min.saturating_add_unsigned(nth).into(),
            None => self
                .options()
                .nth(nth as usize)
                .cloned()
                .unwrap_or_default(),
        }
    }

    pub fn offers(self, value: &Value) -> bool {
        match self.range() {
            Some((min, max)) => value.as_i64().is_some_and(|it| (min..=max).contains(&it)),
            None => self.options().any(|option| option == value),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_choice_stands_for_every_combination_of_its_dials_and_nothing_else() {
        let dials =
            json!([{"key": "n", "min": 2, "max": 3}, {"key": "f", "options": [5, {"value": 6}]}]);
        let bid = json!({"action_type": "bid", "action_data": {"x": 1}, "choose": dials});
        let all: Vec<_> = Choice(&bid).data().collect();
        let wanted = [(2, 5), (2, 6), (3, 5), (3, 6)].map(|(n, f)| json!({"x": 1, "n": n, "f": f}));
        assert_eq!(all, wanted);
        assert!(all.iter().all(|data| Choice(&bid).allows("bid", data)));
        for data in [
            json!({"x": 1, "n": 4, "f": 5}),
            json!({"x": 1, "n": 2}),
            json!({"n": 2, "f": 5}),
            json!({"x": 1, "n": 2, "f": 5, "more": 0}),
            json!(null),
        ] {
            assert!(!Choice(&bid).allows("bid", &data), "{data}");
        }
    }

    #[test]
    fn a_wide_range_is_listed_by_a_sample_with_both_ends_and_allowed_whole() {
        let dials = json!([{"key": "n", "min": 1, "max": 1_000_000}]);
        let bet = json!({"action_type": "bet", "action_data": {}, "choose": dials});
        let all: Vec<_> = Choice(&bet).data().collect();
        assert_eq!(all.len() as u128, MOST_LISTED);
        assert_eq!(all.first(), Some(&json!({"n": 1})));
        assert_eq!(all.last(), Some(&json!({"n": 1_000_000})));
        assert!(Choice(&bet).allows("bet", &json!({"n": 2})));
    }
}
