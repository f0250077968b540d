//! Who plays with whom, and how a match of several rounds stands.

use serde::{Deserialize, Serialize};

use crate::Seat;

/// Partnerships that last for as long as the table does. Empty where each seat plays for itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Teams(pub Vec<Vec<Seat>>);

impl Teams {
    /// Two teams, whose seats alternate round the table.
    pub fn alternating(seats: u8) -> Self {
        let team = |first| Seat::all(seats).skip(first).step_by(2).collect();
        Self(vec![team(0), team(1)])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether everyone at a table of this size has one partner, and somebody to play against.
    pub fn are_pairs(&self, seats: u8) -> bool {
        let sides = self.sides(seats);
        sides.len() > 1 && sides.iter().all(|side| side.len() == 2)
    }

    /// Each team, and then each seat that is in none.
    pub fn sides(&self, seats: u8) -> Vec<Vec<Seat>> {
        let alone = Seat::all(seats).filter(|seat| self.0.iter().all(|team| !team.contains(seat)));
        (self.0.iter().cloned().chain(alone.map(|seat| vec![seat]))).collect()
    }

    /// A seat and its partners.
    pub fn side_of(&self, seat: Seat) -> Vec<Seat> {
        let team = self.0.iter().find(|team| team.contains(&seat));
        team.cloned().unwrap_or_else(|| vec![seat])
    }
}

/// A match between two of its rounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    /// For each of [`Teams::sides`], such as its level. The highest wins when the match ends.
    pub scores: Vec<i64>,
    /// It has ended by the game's own rules. A table's limit on rounds may end it sooner.
    pub decided: bool,
}
