//! Events and who may see them.

use serde::{Deserialize, Serialize};

use super::{MAX_SEATS, Seat};

/// Who is told of an event. In JSON it is `"all"`, `"spectators"`, or a list of seats that is
/// empty for nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
pub enum Audience {
    /// Every seat and every spectator.
    Everyone,
    /// Only those with no seat.
    Spectators,
    /// One bit a seat.
    Seats(u16),
}

impl Audience {
    pub const NOBODY: Self = Self::Seats(0);

    pub fn of(seats: impl IntoIterator<Item = Seat>) -> Self {
        Self::Seats(seats.into_iter().fold(0, |bits, seat| bits | bit(seat)))
    }

    /// Whether a seat, or with `None` a spectator, is told.
    pub fn includes(self, viewer: Option<Seat>) -> bool {
        match self {
            Self::Everyone => true,
            Self::Spectators => viewer.is_none(),
            Self::Seats(bits) => viewer.is_some_and(|seat| bits & bit(seat) != 0),
        }
    }
}

fn bit(seat: Seat) -> u16 {
    1u16.checked_shl(seat.0.into()).unwrap_or(0)
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Written {
    Word(String),
    Seats(Vec<Seat>),
}

impl From<Audience> for Written {
    fn from(audience: Audience) -> Self {
        match audience {
            Audience::Everyone => Self::Word("all".to_owned()),
            Audience::Spectators => Self::Word("spectators".to_owned()),
            seats => Self::Seats(
                Seat::all(MAX_SEATS)
                    .filter(|seat| seats.includes(Some(*seat)))
                    .collect(),
            ),
        }
    }
}

impl TryFrom<Written> for Audience {
    type Error = &'static str;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        match written {
            Written::Word(word) if word == "all" => Ok(Self::Everyone),
            Written::Word(word) if word == "spectators" => Ok(Self::Spectators),
            Written::Seats(seats) if seats.iter().all(|seat| seat.0 < MAX_SEATS) => {
                Ok(Self::of(seats))
            }
            _ => Err("an audience is \"all\", \"spectators\" or a list of seats"),
        }
    }
}

/// An event with its audience.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Addressed<E> {
    pub event: E,
    pub to: Audience,
}
