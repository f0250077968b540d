//! JSON's grammar, apart from any type.

use std::borrow::Cow;
use std::str::FromStr;

use super::{Names, Read, Unfit};

/// As deep as serde_json goes. It keeps a file from using up the stack.
const DEEPEST: u8 = 127;

pub(super) enum Number {
    Unsigned(u64),
    Negative(i64),
    Float(f64),
}

pub(super) struct Scanner<'de> {
    text: &'de str,
    at: usize,
    depth: u8,
    /// An array or an object has just been opened, so no comma comes next.
    fresh: bool,
    /// A key is being read, where a number is in quotes.
    in_key: bool,
}

impl<'de> Scanner<'de> {
    pub(super) fn new(text: &'de str) -> Self {
        Self {
            text,
            at: 0,
            depth: 0,
            fresh: false,
            in_key: false,
        }
    }

    pub(super) fn offset(&self) -> usize {
        self.at
    }

    pub(super) fn is_done(&mut self) -> bool {
        self.peek();
        self.at == self.text.len()
    }

    /// 0 at the end, which is valid nowhere.
    fn byte(&self) -> u8 {
        self.text.as_bytes().get(self.at).copied().unwrap_or(0)
    }

    fn take(&mut self, byte: u8) -> bool {
        let found = self.byte() == byte;
        self.at += usize::from(found);
        found
    }

    fn since(&self, start: usize) -> Read<&'de str> {
        self.text.get(start..self.at).ok_or(Unfit)
    }

    /// The next byte that is not white space.
    pub(super) fn peek(&mut self) -> u8 {
        while matches!(self.byte(), b' ' | b'\t' | b'\n' | b'\r') {
            self.at += 1;
        }
        self.byte()
    }

    fn expect(&mut self, byte: u8) -> Read<()> {
        self.peek();
        self.take(byte).then_some(()).ok_or(Unfit)
    }

    /// It reads nothing if the word is not there.
    pub(super) fn word(&mut self, word: &str) -> Read<()> {
        self.peek();
        let rest = self.text.get(self.at..);
        rest.filter(|rest| rest.starts_with(word)).ok_or(Unfit)?;
        self.at += word.len();
        Ok(())
    }

    pub(super) fn open(&mut self, bracket: u8) -> Read<()> {
        if self.depth == DEEPEST {
            return Err(Unfit);
        }
        self.depth += 1;
        self.fresh = true;
        self.expect(bracket)
    }

    pub(super) fn close(&mut self, bracket: u8) -> Read<()> {
        self.depth = self.depth.checked_sub(1).ok_or(Unfit)?;
        self.fresh = false;
        self.expect(bracket)
    }

    /// Whether an item comes before the closing `bracket`. It reads the comma.
    pub(super) fn has_next(&mut self, bracket: u8) -> Read<bool> {
        if self.peek() == bracket {
            return Ok(false);
        }
        if !std::mem::take(&mut self.fresh) {
            self.expect(b',')?;
        }
        Ok(true)
    }

    pub(super) fn has_key(&mut self) -> Read<bool> {
        self.in_key = self.has_next(b'}')?;
        if self.in_key && self.peek() != b'"' {
            return Err(Unfit);
        }
        Ok(self.in_key)
    }

    pub(super) fn end_key(&mut self) -> Read<()> {
        (self.fresh, self.in_key) = (false, false);
        self.expect(b':')
    }

    /// The place of a string among `names`, or else their count.
    pub(super) fn one_of(&mut self, names: Names) -> Read<usize> {
        let name = self.string()?;
        let place = names.iter().position(|known| *known == name);
        Ok(place.unwrap_or(names.len()))
    }

    pub(super) fn string(&mut self) -> Read<Cow<'de, str>> {
        let written = self.quoted()?;
        if written.contains('\\') {
            unescape(written).map(Cow::Owned).ok_or(Unfit)
        } else {
            Ok(Cow::Borrowed(written))
        }
    }

    /// What stands between the quotes.
    fn quoted(&mut self) -> Read<&'de str> {
        self.expect(b'"')?;
        let start = self.at;
        loop {
            match self.byte() {
                b'"' => break,
                b'\\' => self.escape()?,
                ..b' ' => return Err(Unfit),
                _ => self.at += 1,
            }
        }
        let written = self.since(start);
        self.at += 1;
        written
    }

    fn escape(&mut self) -> Read<()> {
        let length = match self.text.as_bytes().get(self.at + 1..) {
            Some([b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..]) => 2,
            Some([b'u', a, b, c, d, ..]) if [a, b, c, d].into_iter().all(u8::is_ascii_hexdigit) => {
                6
            }
            _ => return Err(Unfit),
        };
        self.at += length;
        Ok(())
    }

    /// Runs `scan` inside the quotes if this is a key.
    fn bare<T>(&mut self, scan: fn(&mut Self) -> Read<T>) -> Read<T> {
        self.peek();
        let quoted = self.in_key && self.take(b'"');
        let value = scan(self)?;
        (!quoted || self.take(b'"')).then_some(value).ok_or(Unfit)
    }

    pub(super) fn boolean(&mut self) -> Read<bool> {
        self.bare(|this| match this.byte() {
            b't' => this.word("true").map(|()| true),
            b'f' => this.word("false").map(|()| false),
            _ => Err(Unfit),
        })
    }

    fn digits(&mut self) -> bool {
        let start = self.at;
        while self.byte().is_ascii_digit() {
            self.at += 1;
        }
        self.at > start
    }

    fn numeral(&mut self) -> Read<&'de str> {
        self.bare(|this| {
            let start = this.at;
            this.take(b'-');
            let mut sound = this.take(b'0') || this.digits();
            if this.take(b'.') {
                sound &= this.digits();
            }
            if this.take(b'e') || this.take(b'E') {
                _ = this.take(b'+') || this.take(b'-');
                sound &= this.digits();
            }
            if sound { this.since(start) } else { Err(Unfit) }
        })
    }

    pub(super) fn integer<T: FromStr>(&mut self) -> Read<T> {
        self.numeral()?.parse().map_err(|_| Unfit)
    }

    pub(super) fn signed(&mut self) -> Read<i64> {
        negative_or_not(self.numeral()?).ok_or(Unfit)
    }

    pub(super) fn float(&mut self) -> Read<f64> {
        float(self.numeral()?)
    }

    pub(super) fn number(&mut self) -> Read<Number> {
        let numeral = self.numeral()?;
        if let Ok(number) = numeral.parse() {
            Ok(Number::Unsigned(number))
        } else if let Some(number) = negative_or_not(numeral) {
            Ok(Number::Negative(number))
        } else {
            float(numeral).map(Number::Float)
        }
    }

    /// Reads any value, however deep, and gives its text.
    pub(super) fn skip(&mut self) -> Read<&'de str> {
        self.peek();
        let (start, mut closers) = (self.at, Vec::new());
        loop {
            match self.peek() {
                opener @ (b'[' | b'{') => {
                    closers.push(if opener == b'[' { b']' } else { b'}' });
                    self.at += 1;
                    self.fresh = true;
                }
                b'"' => _ = self.quoted()?,
                b'n' => self.word("null")?,
                b't' | b'f' => _ = self.boolean()?,
                _ => _ = self.numeral()?,
            }
            while let Some(&closer) = closers.last()
                && !self.has_next(closer)?
            {
                closers.pop();
                self.at += 1;
                self.fresh = false;
            }
            match closers.last() {
                None => return self.since(start),
                Some(b'}') => self.quoted().and_then(|_| self.end_key())?,
                Some(_) => {}
            }
        }
    }
}

/// To serde_json, `-0` is a float.
fn negative_or_not(numeral: &str) -> Option<i64> {
    numeral.parse().ok().filter(|_| numeral != "-0")
}

/// A browser's own parser rounds as Rust's does, and saves 12 KB.
fn float(numeral: &str) -> Read<f64> {
    #[cfg(target_arch = "wasm32")]
    let number = js_sys::parse_float(numeral);
    #[cfg(not(target_arch = "wasm32"))]
    let number: f64 = numeral.parse().map_err(|_| Unfit)?;
    number.is_finite().then_some(number).ok_or(Unfit)
}

/// `None` for half of a surrogate pair.
fn unescape(written: &str) -> Option<String> {
    let (mut units, mut rest) = (Vec::new(), written.chars());
    while let Some(letter) = rest.next() {
        if letter != '\\' {
            units.extend_from_slice(letter.encode_utf16(&mut [0; 2]));
            continue;
        }
        units.push(match rest.next()? {
            'b' => 8,
            't' => 9,
            'n' => 10,
            'f' => 12,
            'r' => 13,
            'u' => {
                (0..4).try_fold(0, |unit, _| Some(unit * 16 + rest.next()?.to_digit(16)?))? as u16
            }
            itself => itself as u16,
        });
    }
    String::from_utf16(&units).ok()
}
