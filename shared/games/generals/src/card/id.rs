//! The key by which decks, actions and events name a card.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const LONGEST: usize = 24;

/// Up to 24 lower-case letters, digits and underscores.
///
/// 中文：最多 24 个小写字母、数字或下划线。
// Held inline, because a bot copies whole positions by the hundred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(into = "String", try_from = "String")]
pub struct CardId([u8; LONGEST]);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a card id: write 1 to {LONGEST} letters, digits or underscores")]
pub struct BadCardId(String);

impl CardId {
    /// Stands for a card that the viewer has not seen. No rule can have a card of this id.
    pub(crate) const UNSEEN: Self = Self([0; LONGEST]);

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).map_or("", |text| text.trim_end_matches('\0'))
    }
}

impl FromStr for CardId {
    type Err = BadCardId;

    /// Forgives spaces around the id, capitals and full-width characters.
    fn from_str(text: &str) -> Result<Self, BadCardId> {
        const FULL_WIDTH_SHIFT: u32 = 0xfee0;
        let bad = || BadCardId(text.chars().take(2 * LONGEST).collect());
        let mut bytes = [0; LONGEST];
        for (place, letter) in text.trim().chars().enumerate() {
            let code = match letter {
                '！'..='～' => u32::from(letter) - FULL_WIDTH_SHIFT,
                _ => u32::from(letter),
            };
            let byte = u8::try_from(code)
                .ok()
                .filter(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
            *bytes.get_mut(place).ok_or_else(bad)? = byte.ok_or_else(bad)?.to_ascii_lowercase();
        }
        Some(Self(bytes))
            .filter(|id| *id != Self::UNSEEN)
            .ok_or_else(bad)
    }
}

impl TryFrom<String> for CardId {
    type Error = BadCardId;

    fn try_from(text: String) -> Result<Self, BadCardId> {
        text.parse()
    }
}

impl From<CardId> for String {
    fn from(id: CardId) -> Self {
        id.as_str().to_owned()
    }
}

impl fmt::Display for CardId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for CardId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
