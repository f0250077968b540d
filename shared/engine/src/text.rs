//! Text for people to read.

use serde::{Deserialize, Serialize};

/// A text in both languages.
///
/// 中文：中文和英文各一份。
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema, schemars::JsonSchema))]
pub struct Localised {
    pub zh: String,
    pub en: String,
}

impl Localised {
    pub fn new(zh: &str, en: &str) -> Self {
        Self {
            zh: zh.to_owned(),
            en: en.to_owned(),
        }
    }
}

/// The most bytes in an error's message.
const LONGEST_MESSAGE: usize = 600;
/// The most bytes that it has in a row with no space.
const LONGEST_WORD: usize = 120;

/// `text` as one short line, for an error that may quote its input. What is too long loses its
/// middle, since the field is named first, and what was expected last.
pub fn brief(text: &str) -> String {
    let mut line = String::new();
    for word in text.split(|c: char| c == ' ' || c.is_control()) {
        if !(line.is_empty() || word.is_empty()) {
            line.push(' ');
        }
        push_ends(&mut line, word, LONGEST_WORD);
    }
    let mut short = String::new();
    push_ends(&mut short, &line, LONGEST_MESSAGE);
    short
}

fn push_ends(out: &mut String, text: &str, most: usize) {
    const GAP: &str = "…";
    if text.len() <= most {
        return out.push_str(text);
    }
    let end = (most - GAP.len()) / 2;
    out.push_str(&text[..text.floor_char_boundary(end)]);
    out.push_str(GAP);
    out.push_str(&text[text.ceil_char_boundary(text.len() - end)..]);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_keeps_its_ends_and_is_one_short_line() {
        let plain = "seat: expected one of `东`, `南`";
        assert_eq!(brief(plain), plain);
        assert_eq!(brief("a\r\n\u{1b}b"), "a b");
        for piece in ["x", "牌", "牌 ", "\\u{1}", "\u{1}x"] {
            let short = brief(&format!("seat: got {}, expected u8", piece.repeat(9000)));
            assert!(short.starts_with("seat: got ") && short.ends_with(", expected u8"));
            assert!(short.len() <= LONGEST_MESSAGE && short.contains('…'));
            assert_eq!(brief(&short), short);
        }
    }
}
