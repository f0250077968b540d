//! Games of one seat against another.

use paizhuo_engine::{Outcome, Seat};

pub const SEATS: u8 = 2;

#[inline]
pub fn opponent(seat: Seat) -> Seat {
    seat.next(SEATS)
}

/// The winner takes a point from the loser. `None` is a draw.
pub fn outcome(winner: Option<Seat>) -> Outcome {
    let score = |seat| winner.map_or(0, |winner| if winner == seat { 1 } else { -1 });
    Outcome::played(
        Seat::all(SEATS).map(score).collect(),
        Vec::from_iter(winner),
    )
}
