//! A part of a result, which knows where it lies. Its path is only written out for an error.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use paizhuo_engine::{Localised, Seat};
use serde_json::Value;

use super::Checked;

pub(super) const TEXT: &str = "a string or { zh, en }";

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub(super) value: &'a Value,
    parent: Option<&'a Field<'a>>,
    step: Step<'a>,
}

#[derive(Clone, Copy)]
enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

/// A text in one language stands for both.
pub(crate) fn localised(text: &Value) -> Option<Localised> {
    let (zh, en) = match text {
        Value::String(both) => (Some(both.as_str()), None),
        _ => (text["zh"].as_str(), text["en"].as_str()),
    };
    Some(Localised::new(zh.or(en)?, en.or(zh)?))
}

impl Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.parent, self.step) {
            (Some(parent), Step::Key(key)) => write!(f, "{parent}.{key}"),
            (Some(parent), Step::Index(index)) => write!(f, "{parent}[{index}]"),
            (None, Step::Key(name)) => f.write_str(name),
            (None, Step::Index(_)) => Ok(()),
        }
    }
}

impl<'a> Field<'a> {
    pub(super) fn named(name: &'a str, value: &'a Value) -> Self {
        Self {
            value,
            parent: None,
            step: Step::Key(name),
        }
    }

    /// A field of a result, named without it.
    pub(super) fn of(result: &'a Value, key: &'a str) -> Self {
        Self::named(key, &result[key])
    }

    pub(super) fn get(&'a self, key: &'a str) -> Self {
        Self {
            value: &self.value[key],
            parent: Some(self),
            step: Step::Key(key),
        }
    }

    pub(super) fn is_given(&self) -> bool {
        !self.value.is_null()
    }

    pub(super) fn must(&self, holds: bool, wanted: impl Display) -> Checked {
        holds.then_some(()).ok_or_else(|| self.wrong(wanted))
    }

    pub(super) fn wrong(&self, wanted: impl Display) -> String {
        format!("{self} must be {wanted}")
    }

    /// The same for a field that may be left out.
    pub(super) fn may(&self, holds: impl FnOnce(&Value) -> bool, wanted: impl Display) -> Checked {
        self.must(!self.is_given() || holds(self.value), wanted)
    }

    pub(super) fn items(&'a self) -> Checked<impl ExactSizeIterator<Item = Self>> {
        self.must(self.value.is_array(), "an array")?;
        self.items_if_any()
    }

    /// A list that is left out is empty.
    pub(super) fn items_if_any(&'a self) -> Checked<impl ExactSizeIterator<Item = Self>> {
        self.may(Value::is_array, "an array")?;
        let items = self.value.as_array().map_or(&[][..], Vec::as_slice);
        Ok(items.iter().enumerate().map(|(index, value)| Self {
            value,
            parent: Some(self),
            step: Step::Index(index),
        }))
    }

    pub(super) fn text(&self) -> Checked {
        let is_worded = |text: &Value| text["zh"].is_string() || text["en"].is_string();
        self.may(|it| it.is_string() || it.is_number() || is_worded(it), TEXT)
    }

    /// A text that may not be left out.
    pub(super) fn words(&self) -> Checked<Localised> {
        let number = self.value.as_number().map(ToString::to_string);
        let words = localised(self.value).or(number.map(|it| Localised::new(&it, &it)));
        words.ok_or_else(|| self.wrong(TEXT))
    }

    pub(super) fn flags(&'a self, keys: &[&'a str]) -> Checked {
        (keys.iter()).try_for_each(|key| self.get(key).may(Value::is_boolean, "true or false"))
    }

    pub(super) fn one_of(&self, words: &[&str]) -> Checked {
        match self.value.as_str() {
            Some(word) if words.contains(&word) => Ok(()),
            _ if !self.is_given() => Ok(()),
            _ => Err(self.wrong(format_args!("one of {}", words.join(", ")))),
        }
    }

    pub(super) fn whole(&self, range: RangeInclusive<i64>) -> Checked<i64> {
        let (min, max) = (range.start(), range.end());
        let number = self.value.as_i64().filter(|number| range.contains(number));
        number.ok_or_else(|| self.wrong(format_args!("a whole number from {min} to {max}")))
    }

    pub(super) fn whole_or(&self, range: RangeInclusive<i64>, default: i64) -> Checked<i64> {
        match self.is_given() {
            true => self.whole(range),
            false => Ok(default),
        }
    }

    pub(super) fn seat(&self, seats: u8) -> Checked<Seat> {
        let last = seats.saturating_sub(1);
        let number = self.value.as_u64().filter(|number| *number < seats.into());
        let seat = number.map(|number| Seat(number as u8));
        seat.ok_or_else(|| self.wrong(format_args!("a seat, from 0 to {last}")))
    }

    pub(super) fn seat_if_any(&self, seats: u8) -> Checked<Option<Seat>> {
        self.is_given().then(|| self.seat(seats)).transpose()
    }
}
