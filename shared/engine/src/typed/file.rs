//! JSON and TOML as people save them: any Unicode encoding, and the slips that word processors and
//! Chinese keyboards make.

use std::str::Chars;

use super::{is_invisible, narrow};
use crate::json::{Json, without_position};

/// Why a text could not be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct TextError {
    pub line: usize,
    pub cause: String,
}

/// The text of a file in UTF-8 or UTF-16, without its byte order mark.
pub fn decode_text(bytes: &[u8]) -> Result<String, TextError> {
    let unreadable = |line_breaks: usize| TextError {
        line: line_breaks + 1,
        cause: "this is neither UTF-8 nor UTF-16; save the file as UTF-8".to_owned(),
    };
    // JSON starts with an ASCII character, so a zero byte gives UTF-16 away even without a mark.
    let unit: fn([u8; 2]) -> u16 = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => u16::from_be_bytes,
        _ => {
            return match str::from_utf8(bytes) {
                Ok(text) => Ok(text.trim_start_matches(MARK).to_owned()),
                Err(error) => {
                    let read = bytes.iter().take(error.valid_up_to());
                    Err(unreadable(read.filter(|byte| **byte == b'\n').count()))
                }
            };
        }
    };
    let mut text = String::new();
    for decoded in char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit)) {
        text.push(decoded.map_err(|_| unreadable(text.matches('\n').count()))?);
    }
    Ok(text.trim_start_matches(MARK).to_owned())
}

const MARK: char = '\u{feff}';

impl Json {
    /// Reads JSON once it has been [`mended`].
    pub fn from_handwritten(text: &str) -> Result<Self, TextError> {
        let mended = mended(text);
        // Skipping over a value, as `Json` does, gives vaguer errors than building it.
        serde_json::from_str::<serde_json::Value>(&mended)
            .and_then(|_| Self::from_text(mended.trim().to_owned()))
            .map_err(|error| explain(&mended, &error))
    }
}

/// The text with plain quotes, signs and spaces, and with no trailing comma, `//` comment or
/// Markdown fence. What is inside a string is never altered, and every line keeps its number.
pub fn mended(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut mended = String::with_capacity(text.len());
    for line in text.split('\n') {
        let mut rest = line.chars();
        while let Some(written) = rest.next() {
            let after = rest.as_str();
            match sign(written) {
                '"' | '\'' => copy_string(written, &mut rest, &mut mended),
                twice @ ('/' | '`') if after.starts_with(twice) => break,
                // A game that wants a whole number would refuse 10.0.
                '.' if after.starts_with('0') && ends_value(after.trim_start_matches('0')) => {
                    rest = after.trim_start_matches('0').chars();
                }
                closer @ ('}' | ']') => {
                    if let Some(before) = mended.trim_end().strip_suffix(',') {
                        mended.remove(before.len());
                    }
                    mended.push(closer);
                }
                other => mended.push(other),
            }
        }
        mended.push('\n');
    }
    mended.pop();
    mended
}

/// The character that one outside a string stands for.
fn sign(written: char) -> char {
    match written {
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '−' => '-',
        _ if written.is_whitespace() || is_invisible(written) => ' ',
        // NFKC would make 103 of 10³.
        '\0'..='¿' | '⁰'..='₉' => written,
        _ => narrow(&written.to_string()).parse().unwrap_or(written),
    }
}

fn ends_value(rest_of_line: &str) -> bool {
    let next = rest_of_line.chars().map(sign).find(|sign| *sign != ' ');
    next.is_none_or(|next| ":,}]=#".contains(next))
}

/// Copies a string that began with `opening`, between straight quotes.
fn copy_string(opening: char, rest: &mut Chars<'_>, mended: &mut String) {
    let quote = sign(opening);
    mended.push(quote);
    while let Some(inside) = rest.next() {
        // A name may hold curly quotes of its own. Only one that a separator follows ends it.
        if inside == quote || opening != quote && sign(inside) == quote && ends_value(rest.as_str())
        {
            return mended.push(quote);
        }
        mended.push(inside);
        if (inside, quote) == ('\\', '"') {
            mended.extend(rest.next());
        }
    }
}

fn explain(text: &str, error: &serde_json::Error) -> TextError {
    // A string that runs into a line break is reported at column 0 of the next line.
    let line = error
        .line()
        .saturating_sub(usize::from(error.column() == 0));
    let written = text.split('\n').nth(line.saturating_sub(1)).unwrap_or("");
    let at_fault = written.as_bytes().get(error.column().saturating_sub(1));
    let cause = match at_fault {
        _ if text.trim().is_empty() => "there is nothing to read".to_owned(),
        _ if error.is_eof() => "the text ends before all of it is closed".to_owned(),
        Some(b'/' | b'#') => "a comment must start with //".to_owned(),
        Some(b'\'') => "single quotes (') must be double quotes (\")".to_owned(),
        _ if written.contains(['“', '”', '„', '＂', '‘', '’']) => format!(
            "{}; curly quotes around a key or a value must be straight double quotes (\")",
            without_position(error)
        ),
        _ => format!("this is not JSON: {}", without_position(error)),
    };
    TextError {
        line: line.max(1),
        cause,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String, String> {
        Json::from_handwritten(text)
            .map(|json| Json::canonical(&json).as_str().to_owned())
            .map_err(|error| error.to_string())
    }

    #[test]
    fn every_unicode_encoding_gives_the_same_text() {
        let text = "{\"名\": \"🀄\"}\r\n";
        for marked in [text.to_owned(), format!("{MARK}{text}")] {
            let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
            let encodings: [Vec<u8>; 3] = [
                marked.clone().into_bytes(),
                utf16(u16::to_le_bytes),
                utf16(u16::to_be_bytes),
            ];
            for bytes in encodings {
                assert_eq!(decode_text(&bytes).unwrap(), text);
            }
        }
    }

    #[test]
    fn a_legacy_encoding_is_named_with_its_line() {
        let error = decode_text(b"{\n\"name\": \"\xcb\xc4\xc9\xab\"}").unwrap_err();
        assert_eq!(error.line, 2);
        assert!(error.cause.contains("save the file as UTF-8"));
    }

    #[test]
    fn slips_of_the_keyboard_are_read_as_they_were_meant() {
        for written in [
            "```json\n{\"a\": [1, -2], // two\n\"b\": \"说“好”了，]吧\"}\n```",
            "{“a”: [1, -2], “b”: “说“好”了，]吧”}",
            "{\"a\": [1, -2,],\r\n \"b\": \"说“好”了，]吧\", // it's b\r\n}",
            "｛\"a\"：［１，−2］，\u{a0}\u{3000}”b”：\"说“好”了，]吧\"｝",
        ] {
            let meant = r#"{"a":[1,-2],"b":"说“好”了，]吧"}"#;
            assert_eq!(read(written).as_deref(), Ok(meant), "{written}");
        }
    }

    #[test]
    fn toml_is_mended_outside_its_strings() {
        for (typed, plain) in [
            ("chat_chars\u{a0}＝\u{3000}２００", "chat_chars = 200"),
            ("data = “牌桌，１” ＃ ‘a’", "data = \"牌桌，１\" # 'a'"),
            ("origins = ［'“a”\\'，‘b’］", "origins = ['“a”\\','b']"),
            ("data = \"“１”\"", "data = \"“１”\""),
            ("# a\rb = 1\r\nc = 2", "# a\nb = 1\nc = 2"),
        ] {
            assert_eq!(mended(typed), plain);
        }
    }

    #[test]
    fn only_a_fraction_of_zeros_is_dropped() {
        let json = Json::from_handwritten(r#"[10.00, 1.05, 2.0e3, "3.0, // x"]"#).unwrap();
        assert_eq!(json.as_str(), r#"[10, 1.05, 2.0e3, "3.0, // x"]"#);
    }

    #[test]
    fn what_cannot_be_mended_is_named_with_its_line() {
        for (written, line, cause) in [
            ("{\n\"a\": \"b”,\n\"c\": 1}", 2, "curly quotes"),
            ("{\n\n‘a’: 1}", 3, "single quotes"),
            ("[1,\r10³]", 2, "not JSON"),
            ("{\n'a': 1}", 2, "single quotes"),
            ("{\n# two\n\"a\": 1}", 2, "a comment"),
            ("{\"a\": 1\n\"b\": 2}", 2, "expected `,`"),
            ("{\"a\": [1,\n2", 2, "ends before"),
            (" ", 1, "nothing to read"),
        ] {
            let message = read(written).unwrap_err();
            assert!(message.starts_with(&format!("line {line}: ")), "{message}");
            assert!(message.contains(cause), "{message}");
        }
    }
}
