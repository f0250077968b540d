//! The way to one part of a JSON value.

use std::fmt;

use serde_json::{Map, Value};

#[derive(Clone, Default)]
pub(super) struct Path(Vec<Step>);

#[derive(Clone)]
enum Step {
    Key(String),
    Index(usize),
}

impl Path {
    pub(super) fn key(&self, key: &str) -> Self {
        Self([&self.0[..], &[Step::Key(key.to_owned())]].concat())
    }

    pub(super) fn index(&self, index: usize) -> Self {
        Self([&self.0[..], &[Step::Index(index)]].concat())
    }

    /// Whether it ends in a key of an object that is itself inside the whole.
    pub(super) fn is_inner_member(&self) -> bool {
        matches!(self.0[..], [_, .., Step::Key(_)])
    }

    pub(super) fn find<'a>(&self, whole: &'a Value) -> Option<&'a Value> {
        self.0.iter().try_fold(whole, |value, step| match step {
            Step::Key(key) => value.get(key),
            Step::Index(index) => value.get(index),
        })
    }

    /// The part, which is made if it is not there, as is all that leads to it.
    pub(super) fn make<'a>(&self, whole: &'a mut Value) -> &'a mut Value {
        self.0.iter().fold(whole, |value, step| match step {
            Step::Key(key) => {
                if !value.is_object() {
                    *value = Map::new().into();
                }
                &mut value[key]
            }
            Step::Index(index) => {
                let mut items = value.as_array_mut().map(std::mem::take).unwrap_or_default();
                items.resize(items.len().max(index + 1), Value::Null);
                *value = items.into();
                &mut value[index]
            }
        })
    }

    /// Takes a key out of its object.
    pub(super) fn remove(&self, whole: &mut Value) {
        if let [parent @ .., Step::Key(key)] = &self.0[..]
            && self.find(whole).is_some()
            && let Value::Object(members) = Self(parent.to_vec()).make(whole)
        {
            members.remove(key);
        }
    }
}

/// As the server writes it: `cards[3].cost`.
impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .enumerate()
            .try_for_each(|(place, step)| match step {
                Step::Key(key) if place == 0 => write!(f, "{key}"),
                Step::Key(key) => write!(f, ".{key}"),
                Step::Index(index) => write!(f, "[{index}]"),
            })
    }
}

/// `cards`, `cards[3]` and `cards[3].cost`, for the last of them.
pub(super) fn ways_to(path: &str) -> impl Iterator<Item = &str> {
    let ends = path.match_indices(['.', '[']).map(|(end, _)| end);
    ends.chain([path.len()]).map(|end| &path[..end])
}
