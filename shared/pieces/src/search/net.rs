//! A small network that only adds whole numbers, so that every platform gets the same answer.
//!
//! Each feature that holds adds its row of weights to the hidden units. The answer is what the
//! first half of the units have above zero, less what the second half have. Four units share a
//! word, which makes it quick without vector instructions, as in wasm.

use super::CERTAIN;

/// An answer is a logarithm of odds, and this much of it is a factor of e.
pub const NAT: i32 = 1024;

const MOST_FEATURES: usize = 126;
/// The top bit of each unit. A sum starts there, so the bit stays set unless the unit is below zero.
const TOPS: u64 = 0x8000_8000_8000_8000;
const EVEN_UNITS: u64 = 0x0000_ffff_0000_ffff;

/// The features that hold. They are numbered in blocks, in the order in which those are opened, so
/// every position must open the same blocks.
#[derive(Clone)]
pub struct Features {
    list: [u16; MOST_FEATURES],
    count: u16,
    span: u16,
}

impl Default for Features {
    #[inline]
    fn default() -> Self {
        Self {
            list: [0; MOST_FEATURES],
            count: 0,
            span: 0,
        }
    }
}

impl Features {
    /// An empty list, whose blocks come after those of this one.
    #[inline]
    pub fn sequel(&self) -> Self {
        Self {
            span: self.span,
            ..Self::default()
        }
    }

    /// Opens a block, and returns the number of its first feature.
    #[inline]
    pub fn block(&mut self, size: u16) -> u16 {
        self.span += size;
        self.span - size
    }

    #[inline]
    pub fn set(&mut self, block: u16, place: u8) {
        if let Some(free) = self.list.get_mut(usize::from(self.count)) {
            (*free, self.count) = (block + u16::from(place), self.count + 1);
        }
    }

    /// A block of which one feature holds. The last stands for every greater `place` too.
    #[inline]
    pub fn one(&mut self, place: u8, size: u8) {
        self.maybe(Some(place), size);
    }

    #[inline]
    pub fn maybe(&mut self, place: Option<u8>, size: u8) {
        let block = self.block(size.into());
        if let Some(place) = place {
            self.set(block, place.min(size - 1));
        }
    }

    #[inline]
    pub(super) fn rows(&self) -> &[u16] {
        &self.list[..self.count.into()]
    }
}

/// It has four times `WORDS` hidden units.
pub struct Net<const WORDS: usize> {
    rows: Vec<[u64; WORDS]>,
}

impl<const WORDS: usize> Net<WORDS> {
    /// The hidden units with no feature.
    pub const BLANK: [u64; WORDS] = [TOPS; WORDS];

    /// From a signed byte for each unit of each row, as [`super::Fit::bytes`] gives them.
    pub fn unpack(bytes: &[u8]) -> Self {
        let word = |units: &[u8]| {
            let weights = units.iter().rev().map(|byte| i64::from(byte.cast_signed()));
            weights.fold(0, |word, weight| (word << 16) + weight) as u64
        };
        let row = |bytes: &[u8]| std::array::from_fn(|place| word(&bytes[4 * place..][..4]));
        let rows = bytes.chunks_exact(4 * WORDS).map(row).collect();
        Self { rows }
    }

    /// `units` with these features added.
    pub fn add(&self, mut units: [u64; WORDS], features: &Features) -> [u64; WORDS] {
        for row in features.rows() {
            if let Some(row) = self.rows.get(usize::from(*row)) {
                for place in 0..WORDS {
                    units[place] = units[place].wrapping_add(row[place]);
                }
            }
        }
        units
    }

    /// The answer for these features, and those that `units` have already.
    pub fn answer(&self, units: [u64; WORDS], features: &Features) -> i32 {
        let above_zero = |words: &[u64]| {
            let mut halves = 0u64;
            for word in words {
                let tops = word & TOPS;
                let kept = word & tops.wrapping_sub(tops >> 15);
                let pairs = (kept & EVEN_UNITS).wrapping_add(kept >> 16 & EVEN_UNITS);
                halves = halves.wrapping_add(pairs);
            }
            (halves >> 32) as i32 + halves as i32
        };
        let units = self.add(units, features);
        above_zero(&units[..WORDS / 2]) - above_zero(&units[WORDS / 2..])
    }
}

/// The odds that an answer stands for, by repeated squaring: a library's `exp` differs by platform.
pub fn odds(answer: i32) -> f64 {
    let small = f64::from(answer.clamp(-16 * NAT, 16 * NAT)) / f64::from(64 * NAT);
    (0..6).fold(1.0 + small + small * small / 2.0, |it, _| it * it)
}

/// The chance that an answer stands for, up to [`CERTAIN`].
pub fn chance(answer: i32) -> i64 {
    let odds = odds(answer);
    (CERTAIN as f64 * odds / (1.0 + odds) + 0.5) as i64
}
