//! JSON as people save and type it: any Unicode encoding, and the slips that word processors and
//! Chinese keyboards make.

use std::str::Chars;

use super::Json;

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
const CURLY_QUOTES: [char; 4] = ['“', '”', '„', '＂'];

impl Json {
    /// Reads JSON that may have curly quotes, full-width punctuation, odd spaces, trailing commas,
    /// `//` comments or a Markdown fence. What is inside a string is never altered.
    pub fn from_handwritten(text: &str) -> Result<Self, TextError> {
        let mended = mend(text);
        // Skipping over a value, as `Json` does, gives vaguer errors than building it.
        serde_json::from_str::<serde_json::Value>(&mended)
            .and_then(|_| Self::from_text(mended.trim().to_owned()))
            .map_err(|error| explain(&mended, &error))
    }
}

/// The ASCII character that a full-width or invisible one stands for.
pub fn plain(written: char) -> char {
    match written {
        '\n' => written,
        '！'..='～' => char::from_u32(u32::from(written) - 0xfee0).unwrap_or(written),
        '−' => '-',
        MARK | '\u{200b}' | '\u{1a}' => ' ',
        _ if written.is_whitespace() => ' ',
        _ => written,
    }
}

/// Mends what lies outside strings, and the quotes around them. Every line keeps its number.
fn mend(text: &str) -> String {
    let mut mended = String::with_capacity(text.len());
    let mut rest = text.chars();
    while let Some(written) = rest.next() {
        let after = rest.as_str();
        match plain(written) {
            _ if written == '"' || CURLY_QUOTES.contains(&written) => {
                copy_string(written, &mut rest, &mut mended);
            }
            sign @ ('/' | '`') if after.starts_with(sign) => {
                rest = after.trim_start_matches(|sign| sign != '\n').chars();
            }
            ',' if matches!(next_sign(after), Some('}' | ']')) => mended.push(' '),
            // A game that wants a whole number would refuse 10.0.
            '.' if is_zero_fraction(after) => rest = after.trim_start_matches('0').chars(),
            sign => mended.push(sign),
        }
    }
    mended
}

fn next_sign(rest: &str) -> Option<char> {
    rest.chars().map(plain).find(|sign| !sign.is_whitespace())
}

fn is_zero_fraction(digits: &str) -> bool {
    digits.starts_with('0')
        && matches!(
            next_sign(digits.trim_start_matches('0')),
            None | Some(',' | '}' | ']')
        )
}

/// Copies a string that began with `opening`, between straight quotes.
fn copy_string(opening: char, rest: &mut Chars<'_>, mended: &mut String) {
    mended.push('"');
    while let Some(inside) = rest.next() {
        // A name may hold curly quotes of its own. Only one that a separator follows ends it.
        let ends = inside == '"'
            || opening != '"'
                && CURLY_QUOTES.contains(&inside)
                && matches!(next_sign(rest.as_str()), None | Some(':' | ',' | '}' | ']'));
        if ends {
            return mended.push('"');
        }
        mended.push(inside);
        if inside == '\\' {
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
        _ if written.contains(CURLY_QUOTES) || written.contains(['‘', '’']) => format!(
            "{}; curly quotes around a key or a value must be straight double quotes (\")",
            super::without_position(error)
        ),
        _ => format!("this is not JSON: {}", super::without_position(error)),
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
            "{\"a\": [1, -2,],\r\n \"b\": \"说“好”了，]吧\",\r\n}",
            "｛\"a\"：［１，−2］，\u{a0}\u{3000}”b”：\"说“好”了，]吧\"｝",
        ] {
            let meant = r#"{"a":[1,-2],"b":"说“好”了，]吧"}"#;
            assert_eq!(read(written).as_deref(), Ok(meant), "{written}");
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
            ("{\n\n‘a’: 1}", 3, "curly quotes"),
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
