//! The one door through which the server and the page reach the crates in this folder.
//!
//! None of them does I/O, reads a clock or has async code, so the same source decides on the
//! server and predicts, replays and plays offline in the browser.

pub mod games;

pub use paizhuo_engine::{self as engine, Json, read_json, typed};
pub use paizhuo_pieces as pieces;
pub use paizhuo_progression as progression;
pub use paizhuo_protocol as protocol;
pub use paizhuo_table as table;
