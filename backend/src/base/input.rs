//! Reads what clients send: JSON with errors that name the field, and text as people type it.

mod letters;

pub(crate) use paizhuo_shared::typed::{folded, plain as typed};
use serde::de::DeserializeOwned;
use unicode_normalization::UnicodeNormalization;
use url::Url;

pub(crate) use self::letters::is_spelt;
use crate::base::errors::{Answer, bad_request};

/// Reads a JSON object. `whole` is what an error calls it when no one field is at fault.
pub(crate) fn object<T: DeserializeOwned>(whole: &str, text: &str) -> Answer<T> {
    let text = text.trim_start_matches('\u{feff}').trim_ascii_start();
    // Serde would take a list for a struct.
    if !text.starts_with('{') {
        return Err(bad_request(whole, "expected a JSON object"));
    }
    serde_json::from_str(text).map_err(|error| {
        // Tracing the path is slow, so it is done only for input that has failed.
        let traced =
            serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(text));
        let path = traced.err().map(|error| error.path().to_string());
        let field = path.filter(|path| path != "." && path != "?");
        let cause = paizhuo_shared::engine::with_range(&error.to_string());
        bad_request(field.as_deref().unwrap_or(whole), cause)
    })
}

/// Reads a request's body. An empty one counts as `{}`.
pub(crate) fn body<T: DeserializeOwned>(bytes: &[u8]) -> Answer<T> {
    let text = str::from_utf8(bytes).map_err(|_| bad_request("body", "expected UTF-8"))?;
    object("body", if text.trim().is_empty() { "{}" } else { text })
}

/// Refuses JSON that is nested deeper than `most`, and names the field. Other faults are the parser's.
pub(crate) fn check_depth(json: &[u8], most: u8) -> Answer<()> {
    let (mut depth, mut field, mut string, mut escaped) = (0u8, &b"body"[..], None, false);
    for (index, byte) in json.iter().enumerate() {
        match (string, byte) {
            (Some(_), _) if escaped => escaped = false,
            (Some(_), b'\\') => escaped = true,
            (Some(start), b'"') if depth == 1 => (field, string) = (&json[start..index], None),
            (Some(_), b'"') => string = None,
            (None, b'"') => string = Some(index + 1),
            (None, b'[' | b'{') if depth == most => {
                let cause = format!("JSON may be nested at most {most} deep");
                return Err(bad_request(&String::from_utf8_lossy(field), cause).because("too_deep"));
            }
            (None, b'[' | b'{') => depth += 1,
            (None, b']' | b'}') => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

/// Text to show to others: one line with single spaces, and nothing that could disguise it.
/// It is empty if nothing of it would show.
pub(crate) fn line(field: &str, text: &str, most_chars: usize) -> Answer<String> {
    // Composed last, since a hidden character may have stood between a letter and its accent.
    let line: String = letters::words(text).join(" ").nfc().collect();
    if line.chars().count() > most_chars {
        let cause = format!("may have at most {most_chars} characters");
        return Err(bad_request(field, cause).because(format!("{field}_too_long")));
    }
    Ok(line)
}

pub(crate) fn chat_line(text: &str, most_chars: usize) -> Answer<String> {
    let empty = || bad_request("text", "must not be empty").because("text_empty");
    Some(line("text", text, most_chars)?)
        .filter(|it| !it.is_empty())
        .ok_or_else(empty)
}

/// Advice for a text that [`server_url`] does not take.
pub(crate) const PASSWORD_SIGNS: &str =
    "in a password, write # as %23, a comma as %2C, / as %2F and ? as %3F";

/// A URL that may have a password. If a sign in that ended the host early, errors would quote the rest.
pub(crate) fn server_url(text: &str) -> Option<Url> {
    let url = Url::parse(&typed(text)).ok().filter(Url::has_authority)?;
    let is_cut = url.fragment().is_some()
        || url.path().contains('@')
        || url.query_pairs().any(|(key, _)| key.contains('@'));
    (!is_cut).then_some(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_keeps_its_words_and_loses_the_rest() {
        let written = "\u{feff} 阿明，\r\n\u{3000}<b>\u{202e}hi\0 ";
        assert_eq!(line("name", written, 9).unwrap(), "阿明， <b>hi");
        let error = line("name", written, 8).unwrap_err();
        assert_eq!(error.reason.unwrap(), "name_too_long");
    }
}
