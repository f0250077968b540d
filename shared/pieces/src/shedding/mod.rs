//! Games in which seats shed cards in singles, pairs, runs and bombs, each play beating the last.
//!
//! A game describes its types of play in a table of [`Shape`]s, by implementing [`Kind`]. A
//! [`Ranking`] has what may change from round to round, and answers the questions: what a hand can
//! play, how cards can be read, and what beats what. Its methods on [`crate::cards::Counts`] know
//! neither suits nor wilds, and are quick enough for a bot's search.

mod pattern;
mod plays;
mod ranking;
mod shape;
mod split;
#[cfg(test)]
mod tests;

pub use pattern::{Pattern, Play};
pub use ranking::{Ranking, Wild};
pub use shape::{Kind, Shape, Suits};
pub use split::{PLAY, Split, Splits};
