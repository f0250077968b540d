//! Places at a table, and the numbering of a round's decisions.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The most seats that any game may have.
pub const MAX_SEATS: u8 = 12;

/// A place at a table, counted from 0.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema, schemars::JsonSchema))]
pub struct Seat(pub u8);

impl Seat {
    /// Every seat of a table of `seats`, in playing order.
    #[inline]
    pub fn all(seats: u8) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..seats).map(Self)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The seat `places` further on in playing order.
    #[inline]
    pub fn after(self, places: u8, seats: u8) -> Self {
        Self(((u16::from(self.0) + u16::from(places)) % u16::from(seats.max(1))) as u8)
    }

    #[inline]
    pub fn next(self, seats: u8) -> Self {
        self.after(1, seats)
    }

    /// How many places this seat comes after `origin`: 0 for `origin` itself.
    #[inline]
    pub fn places_from(self, origin: Self, seats: u8) -> u8 {
        (i16::from(self.0) - i16::from(origin.0)).rem_euclid(seats.max(1).into()) as u8
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How many seats a rule can be played with, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema, schemars::JsonSchema))]
pub struct SeatRange {
    pub min: u8,
    pub max: u8,
}

impl SeatRange {
    #[inline]
    pub const fn exactly(seats: u8) -> Self {
        Self {
            min: seats,
            max: seats,
        }
    }

    #[inline]
    pub fn contains(self, seats: u8) -> bool {
        (self.min..=self.max).contains(&seats)
    }
}

/// The number of the open decision. A seat answers it at most once.
///
/// A round counts from 0, which is the deal. A table adds the steps of its earlier rounds, so that
/// the number that clients see never goes back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Step(pub u32);

impl Step {
    #[inline]
    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
