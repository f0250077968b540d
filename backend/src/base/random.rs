//! Ids, keys and secrets, from the operating system's generator.

use crate::base::wall_clock;

/// Crockford's base 32, in the order of its bytes. It has no letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

pub(crate) fn bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system gives random bytes");
    bytes
}

fn symbol(bits: u8) -> char {
    ALPHABET[usize::from(bits & 31)].into()
}

/// 100 random bits.
pub(crate) fn id() -> String {
    bytes::<20>().into_iter().map(symbol).collect()
}

/// An id behind the time, so that rows written together lie together in an index.
pub(crate) fn sorted_id() -> String {
    let seconds = wall_clock::now() / 1000;
    let time = (0..7)
        .rev()
        .map(|place| symbol((seconds >> (5 * place)) as u8));
    time.chain(id().chars()).collect()
}

/// 160 random bits, for a token, a gate key or a transfer code.
pub(crate) fn key() -> String {
    bytes::<32>().into_iter().map(symbol).collect()
}
