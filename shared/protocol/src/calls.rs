//! What is called aloud at a table.

use serde::{Deserialize, Serialize};

/// The answer to `GET /api/calls`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Clips {
    /// The words of each, in lower case and without spaces or punctuation.
    pub calls: Vec<String>,
}

/// What a call and the name of its clip have in common.
pub fn call_key(words: &str) -> String {
    let is_said = |it: &char| match it {
        '\u{2000}'..='\u{206f}' | '\u{3000}'..='\u{303f}' | '\u{fe0e}' | '！' | '，' | '？' => {
            false
        }
        _ => !it.is_ascii() || it.is_ascii_alphanumeric(),
    };
    let letters = words.chars().filter(is_said);
    letters.map(|it| it.to_ascii_lowercase()).collect()
}
