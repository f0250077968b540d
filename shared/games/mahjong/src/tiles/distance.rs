//! How many tiles a hand lacks: 0 when it is complete, and 1 when it is ready. The tiles that it has
//! to spare cost nothing, and no shape may need a fifth concealed copy.

use std::cell::RefCell;

use super::{COPIES, Counts, SETS, Suit};

/// What one suit lacks, by whether it is to hold the pair and by how many sets.
type Lacks = [[u8; SETS + 1]; 2];

/// More than any hand lacks.
const OUT_OF_REACH: u8 = 16;
/// A suit's row is worked out when it is first needed. All 405,350 rows would take megabytes, and
/// a round keeps coming back to a few thousand.
const TABLE_BITS: u32 = 13;

thread_local! {
    static TABLE: RefCell<Vec<(u32, Lacks)>> =
        RefCell::new(vec![(u32::MAX, Lacks::default()); 1 << TABLE_BITS]);
}

/// For so many sets and a pair, all within these suits.
pub(crate) fn missing_for_sets(counts: &Counts, suits: &[Suit], sets: usize) -> u8 {
    let sets = sets.min(SETS);
    let mut rows = suits.iter().map(|suit| look_up(counts.of_suit(*suit)));
    let Some(last) = rows.next() else {
        return OUT_OF_REACH;
    };
    let Some(others) = rows.reduce(joined) else {
        return last[1][sets];
    };
    shared_out(&others, &last, 1, sets)
}

pub(crate) fn missing_for_pairs(counts: &Counts, suits: &[Suit]) -> u8 {
    let (mut pairs, mut singles) = (0, 0);
    for count in held(counts, suits) {
        pairs += count / 2;
        singles += count % 2;
    }
    let wanted = 7u8.saturating_sub(pairs);
    wanted + wanted.saturating_sub(singles)
}

/// For so many triplets and a pair, which the kinds with most copies come nearest to.
pub(crate) fn missing_for_triplets(counts: &Counts, suits: &[Suit], sets: usize) -> u8 {
    let mut with_at_least = [0; COPIES as usize + 1];
    for count in held(counts, suits) {
        for copies in 1..=count {
            with_at_least[usize::from(copies)] += 1;
        }
    }
    let sets = sets.min(SETS) as u8;
    let [_, one, two, three, _] = with_at_least;
    3 * sets + 2 - (sets + 1).min(one) - (sets + 1).min(two) - sets.min(three)
}

fn held(counts: &Counts, suits: &[Suit]) -> impl Iterator<Item = u8> {
    let counts = suits.iter().flat_map(|suit| counts.of_suit(*suit));
    counts.map(|count| COPIES.min(*count))
}

fn joined(one: Lacks, other: Lacks) -> Lacks {
    [0, 1].map(|pairs| std::array::from_fn(|sets| shared_out(&one, &other, pairs, sets)))
}

/// The best way to share the sets and the pair between two rows.
fn shared_out(one: &Lacks, other: &Lacks, pairs: usize, sets: usize) -> u8 {
    let mut least = OUT_OF_REACH;
    for pair in 0..pairs + 1 {
        for own in 0..sets + 1 {
            least = least.min(one[pair][own] + other[pairs - pair][sets - own]);
        }
    }
    least
}

fn look_up(ranks: &[u8]) -> Lacks {
    let digit = |key, count: &u8| key << 3 | u32::from(COPIES.min(*count));
    let key: u32 = ranks.iter().fold(0, digit);
    let slot = key.wrapping_mul(0x9E37_79B1) >> (32 - TABLE_BITS);
    TABLE.with_borrow_mut(|table| {
        let row = &mut table[slot as usize];
        if row.0 != key {
            *row = (key, work_out(ranks));
        }
        row.1
    })
}

/// Goes up the ranks, and chooses at each how many runs begin there, and whether a triplet or the
/// pair lies there. Bit `16 * sets + lacking` of a word says that those totals can be reached.
fn work_out(ranks: &[u8]) -> Lacks {
    // By the runs that end at this rank, the runs that end at the next, and the pair.
    // Three like runs are also three triplets, so two are enough.
    let mut reached = [[[0u128; 2]; 3]; 3];
    reached[0][0][0] = 1;
    for (place, held) in ranks.iter().enumerate() {
        let mut next = [[[0u128; 2]; 3]; 3];
        let starts = if place + 2 < ranks.len() { 3 } else { 1 };
        for (ending, row) in reached.iter().enumerate() {
            for (passing, [unpaired, paired]) in row.iter().enumerate() {
                for (begun, next) in next[passing].iter_mut().enumerate().take(starts) {
                    let in_runs = ending + passing + begun;
                    let step = |word: u128, alike: usize| match in_runs + alike {
                        needed if needed > COPIES.into() => 0,
                        needed => {
                            let lacking = needed.saturating_sub((*held).into());
                            word << (16 * (begun + alike / 3) + lacking)
                        }
                    };
                    next[0] |= step(*unpaired, 0) | step(*unpaired, 3);
                    next[1] |= step(*paired, 0) | step(*paired, 3) | step(*unpaired, 2);
                }
            }
        }
        reached = next;
    }
    let least = |word: u128, sets: usize| ((word >> (16 * sets)) as u16).trailing_zeros() as u8;
    reached[0][0].map(|word| std::array::from_fn(|sets| least(word, sets)))
}
