//! Playing cards, from one deck of 54 or from several.

mod card;
mod counts;
mod order;
mod set;

pub use card::{Card, Rank, Suit};
pub use counts::{Counts, RankSet};
pub use order::Order;
pub use set::Cards;
