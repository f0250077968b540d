//! Seeded randomness that gives the same numbers on every platform and in every release.

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};

use super::{Digest, Seat, Step};

/// ChaCha20 with the project's own range sampling and shuffle, since `rand` may change its own.
#[derive(Clone)]
pub struct Rng {
    key: Key,
    /// Set up on first use: most decisions draw nothing.
    stream: Option<Box<ChaCha20Rng>>,
}

#[derive(Clone)]
enum Key {
    Given([u8; 32]),
    Derived {
        seed: Digest,
        step: Step,
        seat: Option<Seat>,
    },
}

/// Stands in a key for the seat of a decision that has none.
const NO_SEAT: u8 = 0xff;

impl Rng {
    pub fn from_key(key: [u8; 32]) -> Self {
        Self {
            key: Key::Given(key),
            stream: None,
        }
    }

    /// For bots, simulations and tests. A number is too easy to guess for a real deal.
    pub fn from_number(number: u64) -> Self {
        Self::from_key(Digest::of(&[&number.to_be_bytes()]).0)
    }

    /// The generator of one decision. A seat answers a step once, so no two decisions share one,
    /// and the order in which sealed answers arrive changes nothing.
    pub(super) fn for_decision(seed: Digest, step: Step, seat: Option<Seat>) -> Self {
        Self {
            key: Key::Derived { seed, step, seat },
            stream: None,
        }
    }

    pub fn next_u32(&mut self) -> u32 {
        let key = &self.key;
        self.stream
            .get_or_insert_with(|| Box::new(ChaCha20Rng::from_seed(key.bytes())))
            .next_u32()
    }

    /// 32 bytes, to key another generator or to serve as a simulated round's secret.
    pub fn next_key(&mut self) -> [u8; 32] {
        let mut key = [0; 32];
        for word in key.chunks_exact_mut(4) {
            word.copy_from_slice(&self.next_u32().to_le_bytes());
        }
        key
    }

    /// A number from 0 to `bound` − 1, each equally likely. A bound of 0 or 1 gives 0 and draws nothing.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        if bound <= 1 {
            return 0;
        }
        // Words in the last, partial run of `bound` would favour small numbers.
        let whole_runs = (1u64 << 32) / u64::from(bound) * u64::from(bound);
        loop {
            let word = self.next_u32();
            if u64::from(word) < whole_runs {
                return word % bound;
            }
        }
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Fisher–Yates, from the last place down.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for place in (1..items.len()).rev() {
            items.swap(place, self.below(place as u32 + 1) as usize);
        }
        #[cfg(any(test, feature = "testing"))]
        if let (Key::Derived { .. }, Some(swap), 1..) = (&self.key, SWAP.get(), items.len()) {
            let [first, second] = swap.map(|place| place as usize % items.len());
            items.swap(first, second);
        }
    }

    /// Runs `play` with two places exchanged after each shuffle that a round makes on this thread.
    #[cfg(any(test, feature = "testing"))]
    pub(super) fn with_perturbed_shuffles<T>(swap: [u32; 2], play: impl FnOnce() -> T) -> T {
        SWAP.set(Some(swap));
        let result = play();
        SWAP.set(None);
        result
    }
}

#[cfg(any(test, feature = "testing"))]
thread_local!(static SWAP: std::cell::Cell<Option<[u32; 2]>> = const { std::cell::Cell::new(None) });

impl Key {
    fn bytes(&self) -> [u8; 32] {
        match *self {
            Self::Given(key) => key,
            Self::Derived { seed, step, seat } => {
                let seat = seat.map_or(NO_SEAT, |seat| seat.0);
                Digest::of(&[&seed.0, &step.0.to_be_bytes(), &[seat]]).0
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_chacha20() {
        // RFC 8439, appendix A.1, test vector 1.
        let expected = "76b8e0ada0f13d90405d6ae55386bd28bdd219b8a08ded1aa836efcc8b770dc7";
        assert_eq!(hex::encode(Rng::from_key([0; 32]).next_key()), expected);
    }

    #[test]
    fn every_order_is_about_equally_likely() {
        let mut rng = Rng::from_number(1);
        let mut counts = std::collections::BTreeMap::new();
        for _ in 0..6000 {
            let mut items = [0, 1, 2];
            rng.shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 6);
        assert!(
            counts.values().all(|count| (900..1100).contains(count)),
            "{counts:?}"
        );
    }
}
