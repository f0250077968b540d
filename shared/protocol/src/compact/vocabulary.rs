//! The phrases that are the same for every table of a game.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use paizhuo_engine::Json;

use super::PHRASES;

/// The phrases before these are each table's own.
const FIRST: usize = 3;
/// The keys that most updates have.
const OF_UPDATES: &str = "events deadline time_limit window beat_ends held_by bank left drawing action_id \
    round table outcome scores winners ending number seats rule logic_version commitment";

#[derive(Debug, Default)]
pub struct Vocabulary {
    /// Each in its quotes, and a key with its colon.
    words: Vec<String>,
    phrases: HashMap<Box<[u8]>, u8, BuildHasherDefault<Fnv>>,
}

impl Vocabulary {
    /// `names` are strings that stand as values. Those that find no room are left out.
    pub fn new(keys: &[String], names: &[String]) -> Self {
        let keys = (OF_UPDATES.split(' ')).chain(keys.iter().map(String::as_str));
        let keys = keys.map(|key| format!("{:?}:", Json::of(key)));
        let names = names.iter().map(|name| format!("{:?}", Json::of(name)));
        let mut vocabulary = Self::default();
        for word in keys.chain(names) {
            let phrase = FIRST + vocabulary.words.len();
            if phrase < PHRASES && vocabulary.phrase(word.as_bytes()).is_none() {
                (vocabulary.phrases).insert(word.as_bytes().into(), phrase as u8);
                vocabulary.words.push(word);
            }
        }
        vocabulary
    }

    pub(super) fn phrase(&self, word: &[u8]) -> Option<u8> {
        self.phrases.get(word).copied()
    }

    pub(super) fn words(&self) -> impl Iterator<Item = (u8, &str)> {
        (FIRST as u8..).zip(self.words.iter().map(String::as_str))
    }
}

/// The map is small and never changes, so nobody can crowd it.
#[derive(Default)]
struct Fnv(u64);

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        for byte in bytes {
            self.0 = (self.0 ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
