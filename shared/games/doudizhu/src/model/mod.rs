//! What the hard bot has learnt by self-play, and the quick round in which it learns and searches.
//! It is public for `examples/doudizhu_train`, which writes the files in `weights`.
//!
//! Seats are roles here: 0 is the landlord, and the peasants follow in playing order.

mod features;
mod moves;
mod outline;
mod sketch;
mod tells;

use std::sync::LazyLock;

use paizhuo_pieces::search::Net;

pub use features::Sight;
pub use outline::Outlines;
pub use sketch::{Sketch, Step};
pub use tells::{Guess, Hidden, Tells};

/// The hidden units of each net.
pub const POLICY_UNITS: usize = 96;
pub const VALUE_UNITS: usize = 96;
pub const TELLS_UNITS: usize = 16;

pub type Policy = Net<{ POLICY_UNITS / 4 }>;

/// How good a move is, from what its seat can see.
pub(crate) static POLICY: LazyLock<Policy> =
    LazyLock::new(|| Net::unpack(include_bytes!("weights/policy.bin")));
/// The landlord's odds, from all the hands, if every seat goes on by the policy.
static VALUE: LazyLock<Net<{ VALUE_UNITS / 4 }>> =
    LazyLock::new(|| Net::unpack(include_bytes!("weights/value.bin")));
/// How much likelier than by chance a seat holds so many of a rank, from how it has bid and played.
static TELLS: LazyLock<Net<{ TELLS_UNITS / 4 }>> =
    LazyLock::new(|| Net::unpack(include_bytes!("weights/tells.bin")));
