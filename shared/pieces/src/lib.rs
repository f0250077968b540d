//! What several games are made of. Nothing here names one.

pub mod cards;
pub mod claims;
mod code;
pub mod duel;
pub mod grid;
pub mod search;
pub mod share;
pub mod shedding;
