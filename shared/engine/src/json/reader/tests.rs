use std::collections::BTreeMap;
use std::fmt::Debug;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::read;
use crate::{Json, Seat};

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Shape {
    Unit,
    One(Seat),
    Two(i8, bool),
    Named {
        letter: char,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Strict {
    #[serde(skip)]
    cache: u8,
    small: u8,
    #[serde(default)]
    wide: i64,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Sample {
    shapes: Vec<Shape>,
    strict: Vec<Strict>,
    by_seat: BTreeMap<Seat, (String, f64)>,
    maybe: Option<u64>,
    raw: Json,
    any: Value,
}

const SAMPLE: &str = r#" {"shapes": ["unit", {"unit": null}, {"one": 3}, {"two": [-1, true]},
    {"named": {"letter": "\u5c06"}}, "later"], "strict": [{"small": 10, "wide": -10}, [1, 2], [3]],
    "by_seat": {"10": ["将\"\\\/\b\f\n\r\t\ud83c\udc00", 1.5e-3]}, "maybe": null, "ignored": [{}, []],
    "raw": {"a": [1, {"b": "\n"}], "c": false}, "any": [0, -7, 2.50, 1E+2, {"k": null}, "x"]} "#;

fn assert_alike<T: DeserializeOwned + PartialEq + Debug>(text: &str) {
    assert_eq!(
        read::<T>(text).ok(),
        serde_json::from_str(text).ok(),
        "{text}"
    );
    let tree = super::read_tree(text).ok();
    assert_eq!(tree, serde_json::from_str(text).ok(), "{text}");
}

#[test]
fn it_agrees_with_serde_json_on_every_slip_of_one_letter() {
    read::<Sample>(SAMPLE).unwrap();
    for (at, letter) in SAMPLE.char_indices() {
        let (before, after) = (&SAMPLE[..at], &SAMPLE[at + letter.len_utf8()..]);
        let mut texts = vec![before.to_owned(), format!("{before}{after}")];
        for slip in "\"\\{}[],: \n\0-+.019enut将".chars() {
            texts.push(format!("{before}{slip}{after}"));
            texts.push(format!("{before}{slip}{letter}{after}"));
        }
        for text in texts {
            assert_alike::<Sample>(&text);
            assert_alike::<Value>(&text);
            assert_alike::<Json>(&text);
        }
    }
}

#[test]
fn numbers_have_the_same_limits() {
    for text in "-0 -0.0 255 256 1.0 1e999 18446744073709551615 18446744073709551616 \
        9223372036854775808 -9223372036854775808 -9223372036854775809"
        .split(' ')
    {
        assert_alike::<u8>(text);
        assert_alike::<u64>(text);
        assert_alike::<i64>(text);
        assert_alike::<f64>(text);
        assert_alike::<Value>(text);
    }
}

#[test]
fn nesting_has_the_same_limits() {
    for depth in [127, 128, 100_000] {
        let text = "[".repeat(depth) + &"]".repeat(depth);
        assert_alike::<Value>(&text);
        assert_alike::<IgnoredAny>(&text);
    }
}

#[test]
fn a_failure_says_where() {
    assert_eq!(read::<Vec<u8>>("[1, 2, x]"), Err(7));
}
