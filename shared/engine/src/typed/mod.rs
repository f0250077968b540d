//! Input as people type and save it, made plain. Every reader of a name, a code or a file uses this.

mod config;
mod file;

pub use config::respelt;
pub use file::{TextError, decode_text, mended};

/// Unicode's NFKC, in which full-width letters, digits, signs and spaces are ASCII.
pub fn narrow(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    // The browser has the tables, which would weigh on the download.
    #[cfg(target_arch = "wasm32")]
    return js_sys::JsString::from(text).normalize("NFKC").into();
    #[cfg(not(target_arch = "wasm32"))]
    unicode_normalization::UnicodeNormalization::nfkc(text).collect()
}

/// Text to compare with what was typed another time: narrow, trimmed, and with nothing invisible.
pub fn plain(text: &str) -> String {
    let mut plain = narrow(text);
    plain.retain(|c| !is_invisible(c));
    plain.trim().to_owned()
}

/// The same for text in which case does not matter: usernames, ids and codes.
/// A game lowers ASCII alone, which keeps Unicode's table of cases out of its download.
pub fn folded(text: &str) -> String {
    plain(text).to_lowercase()
}

/// Control characters, zero-width spaces and changes of direction. Stored usernames and password
/// hashes depend on this very list.
fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

#[cfg(test)]
mod tests {
    #[test]
    fn full_width_typing_equals_plain_typing() {
        let typed = "\u{feff}\u{3000}Ｌｙｃｈｅｅ １\r\n";
        assert_eq!(super::plain(typed), "Lychee 1");
    }
}
