//! Finds the [`patch`](paizhuo_engine::script::patch) from one value to another.
//!
//! Patches are hashed, and verifying a record finds them again. So this is not left to a library,
//! whose next version might choose another of several equally short ones.

use std::collections::HashMap;

use paizhuo_engine::script::patch::{ALIKE, EDIT, REPLACE};
use serde_json::{Map, Value};

/// What lies deeper is replaced whole, since a patch is nested more deeply than its value.
const DEEPEST: usize = 12;
/// Between lists whose lengths multiply to more, items are matched by their places alone.
const MOST_PAIRS: usize = 1 << 16;

/// `None` if they are equal.
pub(crate) fn diff(old: &Value, new: &Value) -> Option<Value> {
    (old != new).then(|| change(old, new, 0))
}

fn keyed(key: &str, value: Value) -> Value {
    Value::Object(Map::from_iter([(key.to_owned(), value)]))
}

/// About its length as JSON.
fn size(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len() + 3,
        Value::Array(items) => items.iter().map(size).sum::<usize>() + 2,
        Value::Object(fields) => {
            let sizes = fields
                .iter()
                .map(|(key, value)| key.len() + 3 + size(value));
            sizes.sum::<usize>() + 2
        }
        _ => 3,
    }
}

fn change(old: &Value, new: &Value, depth: usize) -> Value {
    let edit = match (old, new) {
        _ if depth >= DEEPEST => None,
        (Value::Object(old), Value::Object(new)) => fields(old, new, depth + 1),
        (Value::Array(old), Value::Array(new)) => Some(items(old, new, depth + 1)),
        (Value::String(old), Value::String(new)) => Some(letters(old, new)),
        _ => None,
    };
    let is_plain = !new.is_object() && !new.is_array();
    // An empty list of steps would stand for a deletion.
    let edit = edit.filter(|edit| !edit.as_array().is_some_and(Vec::is_empty));
    match edit {
        // At the top, viewers whose views differ in size should still get the same patch.
        Some(edit) if depth == 0 && new.is_object() => edit,
        Some(edit) if size(&edit) < size(new) + if is_plain { 0 } else { 6 } => edit,
        _ if is_plain => new.clone(),
        _ => keyed(REPLACE, new.clone()),
    }
}

fn fields(old: &Map<String, Value>, new: &Map<String, Value>, depth: usize) -> Option<Value> {
    let gone = old.keys().filter(|key| !new.contains_key(*key));
    let mut changes = Map::from_iter(gone.map(|key| (key.clone(), Value::Array(Vec::new()))));
    for (key, value) in new {
        let before = old.get(key);
        if before != Some(value) {
            let before = before.unwrap_or(&Value::Null);
            changes.insert(key.clone(), change(before, value, depth));
        }
    }
    (!changes.contains_key(REPLACE)).then_some(Value::Object(changes))
}

/// How many items both begin with, and what is left of each without those that both end with.
fn middles<'a, T: PartialEq>(old: &'a [T], new: &'a [T]) -> (usize, &'a [T], &'a [T]) {
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let (old, new) = (&old[start..], &new[start..]);
    let ends = old.iter().rev().zip(new.iter().rev());
    let end = ends.take_while(|(a, b)| a == b).count();
    (start, &old[..old.len() - end], &new[..new.len() - end])
}

fn letters(old: &str, new: &str) -> Value {
    let (old, new) = (Vec::from_iter(old.chars()), Vec::from_iter(new.chars()));
    let (start, dropped, added) = middles(&old, &new);
    let mut steps = Steps::default();
    steps.count(start as i64);
    steps.count(-(dropped.len() as i64));
    (steps.0).extend((!added.is_empty()).then(|| String::from_iter(added).into()));
    Value::Array(steps.0)
}

fn items(old: &[Value], new: &[Value], depth: usize) -> Value {
    let (start, old, new) = middles(old, new);
    let mut steps = Steps::default();
    steps.count(start as i64);
    let (mut from, mut to) = (0, 0);
    for (next_old, next_new) in common(old, new) {
        steps.exchange(&old[from..next_old], &new[to..next_new], depth);
        steps.count(1);
        (from, to) = (next_old + 1, next_new + 1);
    }
    steps.exchange(&old[from..], &new[to..], depth);
    Value::Array(steps.0)
}

/// The places in each of a longest common subsequence.
fn common(old: &[Value], new: &[Value]) -> Vec<(usize, usize)> {
    if !(2..=MOST_PAIRS).contains(&old.len().saturating_mul(new.len())) {
        return Vec::new();
    }
    let numbers: HashMap<_, _> = old.iter().zip(0_u32..).collect();
    let number = |item| numbers.get(item).copied();
    let old: Vec<_> = old.iter().map(number).collect();
    let new: Vec<_> = new.iter().map(number).collect();
    let width = new.len() + 1;
    let mut longest = vec![0_u16; (old.len() + 1) * width];
    for i in (0..old.len()).rev() {
        for j in (0..new.len()).rev() {
            let here = i * width + j;
            longest[here] = match old[i] == new[j] {
                true => longest[here + width + 1] + 1,
                false => longest[here + width].max(longest[here + 1]),
            };
        }
    }
    let (mut i, mut j, mut pairs) = (0, 0, Vec::new());
    while i < old.len() && j < new.len() {
        if old[i] == new[j] {
            pairs.push((i, j));
            (i, j) = (i + 1, j + 1);
        } else if longest[(i + 1) * width + j] >= longest[i * width + j + 1] {
            i += 1;
        } else {
            j += 1;
        }
    }
    pairs
}

#[derive(Default)]
struct Steps(Vec<Value>);

impl Steps {
    /// Keeps items, or if it is negative drops them.
    fn count(&mut self, count: i64) {
        match self.0.last().and_then(Value::as_i64) {
            _ if count == 0 => {}
            Some(last) if last.signum() == count.signum() => {
                self.0.pop();
                self.0.push((last + count).into());
            }
            _ => self.0.push(count.into()),
        }
    }

    /// Puts `new` in the place of `old`. Each item is told in the shortest of three ways.
    fn exchange(&mut self, old: &[Value], new: &[Value], depth: usize) {
        let mut dropped = 0;
        for (place, item) in new.iter().enumerate() {
            if old.get(place) == Some(item) {
                self.count(-std::mem::take(&mut dropped));
                self.count(1);
                continue;
            }
            let from = |model: Option<&Value>| {
                let patch = change(model?, item, depth);
                (size(&patch) + 8 < size(item)).then_some(patch)
            };
            if let Some(patch) = from(old.get(place)) {
                self.count(-std::mem::take(&mut dropped));
                self.0.push(keyed(EDIT, patch));
                continue;
            }
            dropped += i64::from(place < old.len());
            // Only what has no counterpart is compared again, or the work would double at each level.
            let before = place.checked_sub(1).filter(|_| place >= old.len());
            match from(before.map(|before| &new[before])) {
                Some(patch) => self.add(Some(ALIKE), patch),
                None => self.add(None, item.clone()),
            }
        }
        self.count(-dropped - old.len().saturating_sub(new.len()) as i64);
    }

    /// Joins the last step if that is of the same kind: a list, or a list under `key`.
    fn add(&mut self, key: Option<&str>, value: Value) {
        let last = self.0.last_mut();
        let list = match key {
            Some(key) => last.and_then(|last| last.get_mut(key)),
            None => last,
        };
        match (list.and_then(Value::as_array_mut), key) {
            (Some(list), _) => list.push(value),
            (None, Some(key)) => self.0.push(keyed(key, Value::Array(vec![value]))),
            (None, None) => self.0.push(Value::Array(vec![value])),
        }
    }
}

#[cfg(test)]
mod tests {
    use paizhuo_engine::Rng;
    use paizhuo_engine::script::patch::apply;
    use serde_json::json;

    use super::*;

    fn any(rng: &mut Rng, depth: u32) -> Value {
        let words = [
            "=",
            "~",
            "+",
            "a",
            "一二三四五六七八九",
            "一二三四X六七八九",
            "",
        ];
        let word = |rng: &mut Rng| *rng.pick(&words).unwrap();
        match rng.below(if depth == 0 { 3 } else { 7 }) {
            0 => Value::Null,
            1 => rng.below(3).into(),
            2 => word(rng).into(),
            3 | 4 => Value::from_iter((0..rng.below(7)).map(|_| any(rng, depth - 1))),
            _ => Value::from_iter((0..rng.below(5)).map(|_| (word(rng), any(rng, depth - 1)))),
        }
    }

    fn edited(value: &Value, rng: &mut Rng) -> Value {
        match value {
            _ if rng.below(12) == 0 => any(rng, 2),
            Value::Array(items) => {
                let mut copies =
                    |item| Vec::from_iter((0..rng.below(6).div_ceil(3)).map(|_| edited(item, rng)));
                Value::from_iter(items.iter().flat_map(&mut copies))
            }
            Value::Object(fields) => Value::from_iter(
                fields
                    .iter()
                    .map(|(key, it)| (key.clone(), edited(it, rng))),
            ),
            _ => value.clone(),
        }
    }

    #[test]
    fn a_patch_leads_from_any_value_to_any_other() {
        let mut rng = Rng::from_number(1);
        for _ in 0..4000 {
            let old = any(&mut rng, 4);
            let new = edited(&old, &mut rng);
            let made = diff(&old, &new).map(|patch| apply(old.clone(), &patch, 1 << 20).unwrap());
            assert_eq!(made.as_ref().unwrap_or(&old), &new, "from {old}");
        }
    }

    #[test]
    fn a_small_change_to_a_long_list_is_a_small_patch() {
        let spot = |n: u32| json!({"action_type": "place", "action_data": {"at": n}});
        let all = Value::from_iter((0..2000).map(spot));
        let fewer = Value::from_iter((0..2000).filter(|n| ![70, 90].contains(n)).map(spot));
        assert_eq!(diff(&all, &fewer), Some(json!([70, -1, 19, -1])));
        let first = diff(&json!([]), &Value::from_iter((0..2).map(spot)));
        assert_eq!(
            first,
            Some(json!([[spot(0)], {"+": [{"action_data": {"at": 1}}]}]))
        );
    }
}
