//! The committed deal: a secret, the digest that binds the table to it, and the seed.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sha2::{Digest as _, Sha256};

/// A SHA-256 digest: a commitment, a seed or a link of the hash chain. Lower-case hex in JSON.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(value_type = String))]
pub struct Digest(pub [u8; 32]);

impl Digest {
    /// The digest of `parts` joined end to end.
    pub fn of(parts: &[&[u8]]) -> Self {
        let mut hasher = Sha256::new();
        for part in parts {
            hasher.update(part);
        }
        Self(hasher.finalize().into())
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Digest {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut bytes = [0; 32];
        hex::decode_to_slice(text.trim(), &mut bytes).map_err(|_| "expected 64 hex digits")?;
        Ok(Self(bytes))
    }
}

impl Serialize for Digest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&hex::encode(self.0))
    }
}

impl<'de> Deserialize<'de> for Digest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(serde::de::Error::custom)
    }
}

/// 32 random bytes that whoever runs a round keeps to themselves until it ends.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Secret(Digest);

impl Secret {
    pub fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(Digest(bytes))
    }

    pub fn bytes(self) -> [u8; 32] {
        self.0.0
    }

    /// What a table publishes before it takes anyone's entropy.
    pub fn commitment(self) -> Digest {
        Digest::of(&[&self.bytes()])
    }

    /// The seed of a round: the secret, then each seat's entropy behind its length.
    pub(super) fn seed(self, entropy: &[String]) -> Digest {
        let mut bytes = self.bytes().to_vec();
        for text in entropy {
            bytes.extend((text.len() as u32).to_be_bytes());
            bytes.extend(text.as_bytes());
        }
        Digest::of(&[&bytes])
    }
}

/// Keeps the bytes out of logs.
impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moving_entropy_between_seats_changes_the_seed() {
        let seed =
            |entropy: [&str; 2]| Secret::from_bytes([7; 32]).seed(&entropy.map(String::from));
        assert_ne!(seed(["ab", "c"]), seed(["a", "bc"]));
        assert_ne!(seed(["a", ""]), seed(["", "a"]));
    }
}
