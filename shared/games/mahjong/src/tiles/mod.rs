//! Tiles, melds and the shapes of a hand. Nothing here knows how any region scores them.

mod counts;
mod distance;
mod holding;
mod meld;
mod shape;
mod tile;

pub use counts::Counts;
pub(crate) use distance::{missing_for_pairs, missing_for_sets, missing_for_triplets};
pub use holding::Holding;
pub use meld::{Meld, MeldKind};
pub use shape::{Set, Shape};
pub use tile::{COPIES, Suit, Tile, UnknownTile};

/// A complete hand has this many sets, and a pair.
pub const SETS: usize = 4;
/// The tiles that a seat has between its turns, with a kong counted as three.
pub const HAND: usize = 3 * SETS + 1;
