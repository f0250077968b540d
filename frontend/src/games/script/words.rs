//! A script's texts: a string, a number or `{zh, en}`, in which `{seat:N}` is a name.

use std::cell::RefCell;

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Localised, Seat};
use serde_json::Value;

use crate::platform::i18n::localised;
use crate::stage::Names;

pub(super) const SUITS: [char; 4] = ['♠', '♥', '♦', '♣'];
/// In characters. The rest of a text is left out.
const LONGEST: usize = 400;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Words(Localised);

impl Default for Words {
    fn default() -> Self {
        Self::read(&Value::Null)
    }
}

/// A string as it is, and a number or a boolean as JSON writes it.
pub(super) fn plain(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(Json::of(value).as_str().to_owned()),
        _ => None,
    }
}

impl Words {
    pub(super) fn read(value: &Value) -> Self {
        let side = |own: &str, other: &str| {
            let text = [value, &value[own], &value[other]]
                .into_iter()
                .find_map(plain);
            text.unwrap_or_default().chars().take(LONGEST).collect()
        };
        Self(Localised {
            zh: side("zh", "en"),
            en: side("en", "zh"),
        })
    }

    /// `None` if it says nothing.
    pub(super) fn given(&self) -> Option<&Self> {
        Some(self).filter(|words| !words.written().is_empty())
    }

    /// In the language on screen, and otherwise as the script wrote it.
    pub(super) fn written(&self) -> &str {
        localised(&self.0)
    }

    /// In the language on screen, with each `{seat:N}` as a name.
    pub(super) fn show(&self, names: &Names) -> String {
        as_text(named(self.written(), names))
    }

    /// For a voice.
    pub(super) fn spoken(&self, names: &Names) -> Localised {
        Localised::new(&named(&self.0.zh, names), &named(&self.0.en, names))
    }

    /// For a line that begins with a seat: that seat, and what it did.
    pub(super) fn deed(&self) -> Option<(Seat, Self)> {
        fn split(line: &str) -> Option<(Seat, &str)> {
            let (seat, rest) = line.strip_prefix("{seat:")?.split_once('}')?;
            let rest = rest.trim_matches([' ', ':', '：', '.', '。']);
            Some((Seat(seat.parse().ok()?), rest))
        }
        let (seat, shown) = split(self.written())?;
        let [zh, en] = [&self.0.zh, &self.0.en].map(|line| split(line).map_or(shown, |it| it.1));
        Some((seat, Self(Localised::new(zh, en))))
    }
}

fn named(written: &str, names: &Names) -> String {
    let mut parts = written.split("{seat:");
    let mut shown = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let named = part
            .split_once('}')
            .and_then(|(seat, rest)| Some((seat.parse().ok()?, rest)));
        let (name, rest) = named.map_or(("{seat:".to_owned(), part), |(seat, rest)| {
            (names.of(Seat(seat)), rest)
        });
        // Chinese has a space after a Latin name only.
        let is_wide = |letter: char| letter >= '\u{2e80}';
        let joined = rest.strip_prefix(' ');
        let joined = joined.filter(|rest| name.ends_with(is_wide) && rest.starts_with(is_wide));
        shown.extend([&name, joined.unwrap_or(rest)]);
    }
    shown
}

/// Without the selector after it, a phone shows a suit or a plane as an emoji.
fn as_text(words: String) -> String {
    let mut shown = String::with_capacity(words.len());
    for letter in words.chars() {
        shown.push(letter);
        if SUITS.contains(&letter) || letter == '✈' {
            shown.push('\u{fe0e}');
        }
    }
    shown
}

/// About how wide a line is, in units of its height.
pub(super) fn length(line: &str) -> f64 {
    let width = |letter: char| match letter {
        '\u{fe0e}' | '\u{fe0f}' => 0.0,
        _ if letter.is_ascii() => 0.58,
        _ => 1.0,
    };
    line.chars().map(width).sum()
}

/// Cut short with an ellipsis, if it is more than `most` long.
pub(super) fn shortened(line: &str, most: f64) -> String {
    if length(line) <= most {
        return line.to_owned();
    }
    let mut room = most - 1.0;
    let fits = |letter: &char| {
        room -= length(letter.encode_utf8(&mut [0; 4]));
        room >= 0.0
    };
    line.chars().take_while(fits).chain(['…']).collect()
}

/// A short word for the parts of the stage that take only fixed texts. Each is kept once, for as
/// long as the page lives, and so there is a limit to their length and their number.
pub(super) fn lasting(word: &str) -> &'static str {
    const MOST: usize = 2000;
    thread_local! {
        static KEPT: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
    }
    let word = shortened(&word.chars().take(40).collect::<String>(), 16.0);
    KEPT.with_borrow_mut(|kept| match kept.iter().find(|known| **known == word) {
        Some(known) => known,
        None if kept.len() >= MOST => "…",
        None => {
            let word: &'static str = word.leak();
            kept.push(word);
            word
        }
    })
}

/// Stands for a name among sprites and in selections.
pub(super) fn hash(name: &str) -> u32 {
    let fnv = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    name.bytes().fold(0x811c_9dc5, fnv)
}
