//! How a round ended, in terms that every game shares.

use serde::{Deserialize, Serialize};

use super::Seat;

/// The result of a round. What the scores are made of is in the game's view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Outcome {
    /// By seat.
    pub scores: Vec<i64>,
    /// Empty in a draw and in a void round.
    pub winners: Vec<Seat>,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// By the game's own rules.
    Played,
    Surrender,
    /// It could not go on, and counts for nothing.
    Void,
}

impl Outcome {
    pub fn played(scores: Vec<i64>, winners: Vec<Seat>) -> Self {
        Self {
            scores,
            winners,
            ending: Ending::Played,
        }
    }

    /// Each seat that stays wins a point, and each of the side that gives up loses one.
    pub(crate) fn surrender(losers: &[Seat], seats: u8) -> Self {
        let stays = |seat: &Seat| !losers.contains(seat);
        let score = |seat| if stays(&seat) { 1 } else { -1 };
        Self {
            scores: Seat::all(seats).map(score).collect(),
            winners: Seat::all(seats).filter(stays).collect(),
            ending: Ending::Surrender,
        }
    }

    pub fn void(seats: u8) -> Self {
        Self {
            scores: vec![0; seats.into()],
            winners: Vec::new(),
            ending: Ending::Void,
        }
    }
}
