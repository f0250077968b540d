//! The names by which heroes and maps are known in JSON.

use std::fmt;

use paizhuo_engine::typed::plain;
use serde::{Deserialize, Serialize};

const LONGEST: usize = 16;

/// 1 to 16 of a-z, 0-9, _ and -.
///
/// 中文：1 到 16 个字符，可用 a-z、0-9、_ 和 -。
// Held in place, so that a bot's search copies and compares it at no cost.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "String", into = "String")]
pub struct Id([u8; LONGEST]);

impl Id {
    pub fn as_str(&self) -> &str {
        (std::str::from_utf8(&self.0).unwrap_or_default()).trim_end_matches('\0')
    }
}

/// Stands for the map before one is drawn.
impl Default for Id {
    fn default() -> Self {
        let mut bytes = [0; LONGEST];
        bytes[0] = b'-';
        Self(bytes)
    }
}

impl TryFrom<String> for Id {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let text = plain(&text).to_ascii_lowercase();
        let allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-');
        if !(1..=LONGEST).contains(&text.len()) || !text.bytes().all(allowed) {
            return Err("an id needs 1 to 16 of a-z, 0-9, _ and -");
        }
        let mut bytes = [0; LONGEST];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Ok(Self(bytes))
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.as_str().to_owned()
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
