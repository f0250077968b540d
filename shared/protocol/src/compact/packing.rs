//! The server's end: from a message's text to its frame.

use std::sync::Arc;

use paizhuo_engine::Digest;

use super::{CLEAR, COPY, KEEP, NUMBER, PHRASE, RAW, Vocabulary};

/// The phrases that are a table's own.
const OPENING: u8 = 0;
const TABLE: u8 = 1;
const RULE: u8 = 2;

const UPDATE: &[u8] = br#"{"type":"update","table_id":"#;
const STEP: &[u8] = br#","step":"#;
/// Fewer digits, or fewer bytes of a phrase, are no shorter as a piece of their own.
const FEWEST_DIGITS: usize = 5;
const SHORTEST_COPY: usize = 7;

/// The phrases that a socket has been given.
#[derive(Clone, Default)]
pub struct Known {
    vocabulary: Option<Arc<Vocabulary>>,
    opening: Box<[u8]>,
    table: Box<[u8]>,
    /// Its hash is enough, since a rule is sent whole when any of it has changed.
    rule: Option<Digest>,
}

impl PartialEq for Known {
    fn eq(&self, other: &Self) -> bool {
        let words = |known: &Self| known.vocabulary.as_ref().map(Arc::as_ptr);
        words(self) == words(other)
            && (&self.opening, &self.table, self.rule) == (&other.opening, &other.table, other.rule)
    }
}

impl Known {
    /// The frame for a message's JSON, and what the socket knows after it if that is more.
    pub fn pack(&self, vocabulary: &Arc<Vocabulary>, text: &[u8]) -> (Vec<u8>, Option<Self>) {
        let mut packing = Packing {
            vocabulary,
            known: self,
            learnt: None,
            frame: Vec::with_capacity(128),
        };
        if !(self.vocabulary.as_ref()).is_some_and(|known| Arc::ptr_eq(known, vocabulary)) {
            packing.teach_words();
        }
        let rest = packing.opening(text);
        packing.json(rest, (rest.len() < text.len()).into());
        (packing.frame, packing.learnt)
    }
}

struct Packing<'a> {
    vocabulary: &'a Arc<Vocabulary>,
    known: &'a Known,
    learnt: Option<Known>,
    frame: Vec<u8>,
}

impl Packing<'_> {
    fn now(&self) -> &Known {
        self.learnt.as_ref().unwrap_or(self.known)
    }

    fn learn(&mut self, phrase: u8, text: &[u8]) -> &mut Known {
        self.piece(KEEP, &[phrase.into(), text.len()]);
        self.learnt.get_or_insert_with(|| self.known.clone())
    }

    fn teach_words(&mut self) {
        let vocabulary = self.vocabulary;
        for (phrase, word) in vocabulary.words() {
            self.plain(word.as_bytes());
            self.learn(phrase, word.as_bytes()).vocabulary = Some(vocabulary.clone());
        }
        self.frame.push(CLEAR);
    }

    /// Packs an update up to its step, and gives the rest.
    fn opening<'t>(&mut self, text: &'t [u8]) -> &'t [u8] {
        if let Some(rest) = text
            .strip_prefix(&*self.known.opening)
            .filter(|it| it.len() < text.len())
        {
            self.frame.push(PHRASE + OPENING);
            return rest;
        }
        let id = text.strip_prefix(UPDATE).filter(|id| id.starts_with(b"\""));
        let Some(rest) = id.and_then(|id| id[string_length(id)..].strip_prefix(STEP)) else {
            return text;
        };
        let opening = &text[..text.len() - rest.len()];
        self.plain(opening);
        self.learn(OPENING, opening).opening = opening.into();
        rest
    }

    /// `depth` is that of the objects and lists in which it starts.
    fn json(&mut self, text: &[u8], mut depth: usize) {
        let mut at = 0;
        while let Some(&byte) = text.get(at) {
            let rest = &text[at..];
            at += match byte {
                b'"' | b',' => {
                    let length = self.word(rest, at.checked_sub(1).map(|before| text[before]));
                    let key = rest[..length].strip_prefix(b",").unwrap_or_default();
                    length + self.kept_value(key, depth, &rest[length..])
                }
                b'1'..=b'9' => self.digits(rest),
                _ => {
                    match byte {
                        b'{' | b'[' => depth += 1,
                        b'}' | b']' => depth = depth.saturating_sub(1),
                        _ => {}
                    }
                    self.plain(&[byte]);
                    1
                }
            };
        }
    }

    /// Packs a comma, a string or both, with the colon of a key. Gives their length.
    fn word(&mut self, text: &[u8], before: Option<u8>) -> usize {
        let comma = usize::from(text[0] == b',');
        if text.get(comma) != Some(&b'"') {
            self.frame.push(b',');
            return 1;
        }
        let end = comma + string_length(&text[comma..]);
        let is_key = text.get(end) == Some(&b':');
        let whole = &text[..end + usize::from(is_key)];
        // A key's phrase brings its own comma.
        let fits = !is_key || (comma == 1) != (before == Some(b'{')) && before.is_some();
        match self.vocabulary.phrase(&whole[comma..]).filter(|_| fits) {
            Some(phrase) if is_key => self.frame.push(PHRASE + phrase),
            Some(phrase) => self
                .frame
                .extend(whole[..comma].iter().chain(&[PHRASE + phrase])),
            None => self.plain(whole),
        }
        whole.len()
    }

    fn digits(&mut self, text: &[u8]) -> usize {
        let length = text
            .iter()
            .take(18)
            .take_while(|it| it.is_ascii_digit())
            .count();
        if length < FEWEST_DIGITS {
            self.frame.extend_from_slice(&text[..length]);
        } else {
            let number = (text[..length].iter()).fold(0, |sum, it| sum * 10 + u64::from(it - b'0'));
            self.frame.push(NUMBER);
            self.number(number);
        }
        length
    }

    /// Packs the message's `table` or its round's `rule`, if `key` is that. Gives its length, or else 0.
    fn kept_value(&mut self, key: &[u8], depth: usize, rest: &[u8]) -> usize {
        let phrase = match (key, depth) {
            _ if !rest.starts_with(b"{") => return 0,
            (br#""table":"#, 1) => TABLE,
            (br#""rule":"#, 2) if rest.starts_with(br#"{"id":"#) => RULE,
            _ => return 0,
        };
        let value = &rest[..object_length(rest)];
        let hash = (phrase == RULE).then(|| Digest::of(&[value]));
        match phrase {
            TABLE if *self.now().table != *value => {
                let last = self.now().table.clone();
                self.changes(&last, value);
                self.learn(TABLE, value).table = value.into();
            }
            RULE if self.now().rule != hash => {
                self.plain(value);
                self.learn(RULE, value).rule = hash;
            }
            _ if value.ends_with(b"}") => self.frame.push(PHRASE + phrase),
            _ => self.plain(value),
        }
        value.len()
    }

    /// Packs a table as copies from the last one, with what is new between them.
    fn changes(&mut self, last: &[u8], table: &[u8]) {
        let (mut from, mut rest) = (0, table);
        while !rest.is_empty() {
            let same = |from: usize| {
                (last[from..].iter().zip(rest))
                    .take_while(|(a, b)| a == b)
                    .count()
            };
            let field = field_length(rest);
            // Most often one value has changed. Otherwise a field has come or gone.
            let found = || {
                let after = |start: usize| start + field_length(&last[start..]);
                let starts =
                    std::iter::successors(Some(from), |it| (*it < last.len()).then(|| after(*it)));
                starts
                    .take(NEAR_FIELDS)
                    .find(|start| same(*start) >= field.max(SHORTEST_COPY))
            };
            match Some(from)
                .filter(|from| same(*from) >= SHORTEST_COPY)
                .or_else(found)
            {
                Some(start) => {
                    let length = same(start);
                    self.piece(COPY, &[TABLE.into(), start, length]);
                    (from, rest) = (start + length, &rest[length..]);
                }
                None => {
                    self.plain(&rest[..field]);
                    rest = &rest[field..];
                }
            }
        }
    }

    fn plain(&mut self, text: &[u8]) {
        if !text.is_ascii() {
            self.piece(RAW, &[text.len()]);
        }
        self.frame.extend_from_slice(text);
    }

    fn piece(&mut self, first: u8, numbers: &[usize]) {
        self.frame.push(first);
        numbers
            .iter()
            .for_each(|number| self.number(*number as u64));
    }

    fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.frame.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.frame.push(number as u8);
    }
}

/// How far ahead in the last table a field is looked for: past one player who has left.
const NEAR_FIELDS: usize = 16;

/// Up to the next comma, and with it.
fn field_length(text: &[u8]) -> usize {
    (text.iter().position(|byte| *byte == b',')).map_or(text.len(), |comma| comma + 1)
}

/// Of the string that starts here, with its quotes.
fn string_length(text: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = text.get(at) {
        match byte {
            b'"' => return at + 1,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
    text.len()
}

/// Of the object that starts here.
fn object_length(text: &[u8]) -> usize {
    let (mut at, mut depth) = (0, 0usize);
    while let Some(&byte) = text.get(at) {
        at += if byte == b'"' {
            string_length(&text[at..])
        } else {
            1
        };
        match byte {
            b'{' => depth += 1,
            b'}' if depth <= 1 => break,
            b'}' => depth -= 1,
            _ => {}
        }
    }
    at
}
