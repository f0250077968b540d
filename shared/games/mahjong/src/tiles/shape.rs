//! The ways to read the concealed tiles of a complete hand.

use super::{Counts, HAND, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Set {
    /// From this tile up.
    Run(Tile),
    Triplet(Tile),
}

impl Set {
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        let (first, step) = match self {
            Self::Run(first) => (first, 1),
            Self::Triplet(tile) => (tile, 0),
        };
        (0..3).filter_map(move |place| first.beside(place * step))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    Sets {
        sets: Vec<Set>,
        pair: Tile,
    },
    /// Four alike are two of them.
    SevenPairs,
}

impl Shape {
    /// Every reading that uses all of these tiles.
    pub fn readings(concealed: Counts) -> Vec<Self> {
        let mut readings = Vec::new();
        for pair in concealed.kinds() {
            if let Some(rest) = concealed.without(pair, 2) {
                split(rest, &mut Vec::new(), &mut |sets| {
                    let sets = sets.to_vec();
                    readings.push(Self::Sets { sets, pair });
                });
            }
        }
        let is_paired = |tile| concealed[tile].is_multiple_of(2);
        if concealed.total() == HAND + 1 && concealed.kinds().all(is_paired) {
            readings.push(Self::SevenPairs);
        }
        readings
    }
}

/// The lowest tile can only be in a triplet or begin a run.
fn split(rest: Counts, sets: &mut Vec<Set>, found: &mut dyn FnMut(&[Set])) {
    let Some(lowest) = rest.kinds().next() else {
        return found(sets);
    };
    let run = (0..3).try_fold(rest, |rest, up| rest.without(lowest.beside(up)?, 1));
    let triplet = rest.without(lowest, 3);
    for (set, left) in [(Set::Triplet(lowest), triplet), (Set::Run(lowest), run)] {
        if let Some(left) = left {
            sets.push(set);
            split(left, sets, found);
            sets.pop();
        }
    }
}
