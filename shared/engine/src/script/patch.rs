//! How one JSON value is told as changes to another. docs/api.md describes the form.

use serde_json::{Map, Value};

/// `{"=": value}` is that value, whatever was there.
pub const REPLACE: &str = "=";
/// In a list's steps, `{"~": patch}` changes the next item.
pub const EDIT: &str = "~";
/// In a list's steps, `{"+": [patch, …]}` adds items, each as a change to the one before it.
pub const ALIKE: &str = "+";

/// No patch that the server makes is deeper, and a deeper value could overflow the stack.
const DEEPEST: usize = 100;

/// What `patch` makes of `old`. It is refused if it does not fit, or makes more than about `most` bytes.
pub fn apply(old: Value, patch: &Value, most: usize) -> Result<Value, String> {
    let new = patched(old, patch, &mut { most });
    new.filter(|new| weight(new, DEEPEST).is_some_and(|weight| weight <= most))
        .ok_or_else(|| "a change does not fit what it is to change".to_owned())
}

/// At most the value's length as JSON. `None` if it is nested more than `depth` deep.
fn weight(value: &Value, depth: usize) -> Option<usize> {
    let inner = |value| weight(value, depth.checked_sub(1)?);
    let contents = match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(inner).sum::<Option<usize>>()?,
        Value::Object(fields) => (fields.iter())
            .map(|(key, value)| Some(key.len() + inner(value)?))
            .sum::<Option<usize>>()?,
        _ => 0,
    };
    Some(contents + 1)
}

/// `room` is how much may still be copied.
fn patched(old: Value, patch: &Value, room: &mut usize) -> Option<Value> {
    Some(match (old, patch) {
        (_, Value::Object(changes)) if changes.contains_key(REPLACE) => changes[REPLACE].clone(),
        (Value::Object(fields), Value::Object(changes)) => {
            Value::Object(patched_fields(fields, changes, room)?)
        }
        (Value::Array(items), Value::Array(steps)) => {
            Value::Array(patched_items(items, steps, room)?)
        }
        (Value::String(text), Value::Array(steps)) => Value::String(patched_text(&text, steps)?),
        (_, Value::Object(_) | Value::Array(_)) => return None,
        (_, plain) => plain.clone(),
    })
}

fn patched_fields(
    mut fields: Map<String, Value>,
    changes: &Map<String, Value>,
    room: &mut usize,
) -> Option<Map<String, Value>> {
    for (key, change) in changes {
        let old = fields.remove(key).unwrap_or_default();
        if !change.as_array().is_some_and(Vec::is_empty) {
            fields.insert(key.clone(), patched(old, change, room)?);
        }
    }
    Some(fields)
}

/// A count of items to keep, or if it is negative to drop.
fn carry_over<T>(
    count: &Value,
    old: &mut impl Iterator<Item = T>,
    new: &mut impl Extend<T>,
) -> Option<()> {
    let count = count.as_i64()?;
    for _ in 0..count.unsigned_abs() {
        new.extend(Some(old.next()?).filter(|_| count > 0));
    }
    Some(())
}

fn patched_items(items: Vec<Value>, steps: &[Value], room: &mut usize) -> Option<Vec<Value>> {
    let (mut old, mut new) = (items.into_iter(), Vec::new());
    for step in steps {
        if let Value::Array(added) = step {
            new.extend(added.iter().cloned());
        } else if let Some(change) = step.get(EDIT) {
            new.push(patched(old.next()?, change, room)?);
        } else if let Some(changes) = step.get(ALIKE) {
            for change in changes.as_array()? {
                let model = new.last()?;
                *room = room.checked_sub(weight(model, DEEPEST)?)?;
                new.push(patched(model.clone(), change, room)?);
            }
        } else {
            carry_over(step, &mut old, &mut new)?;
        }
    }
    new.extend(old);
    Some(new)
}

fn patched_text(text: &str, steps: &[Value]) -> Option<String> {
    let (mut old, mut new) = (text.chars(), String::new());
    for step in steps {
        match step {
            Value::String(added) => new.push_str(added),
            count => carry_over(count, &mut old, &mut new)?,
        }
    }
    new.push_str(old.as_str());
    Some(new)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_kind_of_change_does_what_the_manual_says() {
        let old = json!({"a": 1, "gone": 2, "list": [1, 2, {"x": 1}, 4], "text": "一二三"});
        let patch = json!({
            "a": {"=": [7]},
            "gone": [],
            "list": [1, -1, {"~": {"x": 2}}, {"+": [{"y": null}]}, ["new"]],
            "text": [1, -1, "2"],
        });
        let list = json!([1, {"x": 2}, {"x": 2, "y": null}, "new", 4]);
        let new = json!({"a": [7], "list": list, "text": "一2三"});
        assert_eq!(apply(old, &patch, 1000), Ok(new));
    }

    #[test]
    fn a_change_that_does_not_fit_or_grows_too_much_is_refused() {
        let copies = json!([1, {"+": vec![json!({}); 50]}]);
        for (old, patch) in [
            (json!([1]), json!([2])),
            (json!([1]), json!([i64::MIN])),
            (json!([]), json!([{"+": [1]}])),
            (json!(1), json!({"a": 1})),
            (json!("ab"), json!([[1]])),
            (json!([{"long": "x".repeat(100)}]), copies),
        ] {
            assert!(apply(old, &patch, 1000).is_err(), "{patch}");
        }
    }
}
