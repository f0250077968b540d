//! The key by which decks, actions and events name a card.

use std::fmt;
use std::str::FromStr;

use paizhuo_engine::typed::plain;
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
        let id = plain(text).to_ascii_lowercase();
        let allowed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
        if !(1..=LONGEST).contains(&id.len()) || !id.bytes().all(allowed) {
            return Err(BadCardId(text.chars().take(2 * LONGEST).collect()));
        }
        let mut bytes = [0; LONGEST];
        bytes[..id.len()].copy_from_slice(id.as_bytes());
        Ok(Self(bytes))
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
