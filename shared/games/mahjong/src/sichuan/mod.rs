//! Sichuan's scoring: what a hand is worth, and who pays whom. Another region's would lie beside it.

mod fan;
pub(crate) mod payments;

pub use fan::{best_wait, score};
