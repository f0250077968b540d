//! Ranks, cards and sets of cards.

use std::fmt;
use std::str::FromStr;

use paizhuo_engine::typed::plain;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::counts::Counts;

const RANK_CODES: &[u8; 15] = b"3456789TJQKA2BR";
const SUIT_CODES: &[u8; 4] = b"SHDC";

/// From the three, which is lowest, to the big joker.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(u8);

impl Rank {
    pub const THREE: Self = Self(0);
    pub const TEN: Self = Self(7);
    pub const KING: Self = Self(10);
    pub const ACE: Self = Self(11);
    pub const TWO: Self = Self(12);
    pub const SMALL_JOKER: Self = Self(13);
    pub const BIG_JOKER: Self = Self(14);

    /// Lowest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..15).map(Self)
    }

    /// The rank that many above the three, or the highest.
    pub(super) fn at(index: u8) -> Self {
        Self(index.min(Self::BIG_JOKER.0))
    }

    pub fn index(self) -> u8 {
        self.0
    }

    pub fn code(self) -> char {
        RANK_CODES[usize::from(self.0)].into()
    }

    /// How many cards of this rank the deck has.
    pub fn copies(self) -> u8 {
        if self >= Self::SMALL_JOKER { 1 } else { 4 }
    }

    pub(super) fn from_code(code: char) -> Option<Self> {
        Self::all().find(|rank| rank.code() == code)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suit {
    Spades,
    Hearts,
    Diamonds,
    Clubs,
}

/// One of the 54. Its number is four times its rank plus its suit, and its place in [`Cards`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    pub fn rank(self) -> Rank {
        Rank::at(self.0 / 4)
    }

    /// `None` for a joker.
    pub fn suit(self) -> Option<Suit> {
        let suits = [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs];
        (self.rank() < Rank::SMALL_JOKER).then(|| suits[usize::from(self.0 % 4)])
    }
}

/// Codes as people type them: in either case, full-width, spaced out, or with 10 for T.
pub(super) fn tidy_codes(typed: &str) -> String {
    let mut codes = plain(typed).to_ascii_uppercase();
    codes.retain(|sign| !matches!(sign, ' ' | ','));
    codes.replace("10", "T")
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.code().fmt(f)
    }
}

impl FromStr for Rank {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        (tidy_codes(typed).parse().ok())
            .and_then(Self::from_code)
            .ok_or_else(|| format!("{typed:?} is not a rank: one of 3456789TJQKA2BR"))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rank().fmt(f)?;
        match self.suit() {
            Some(suit) => char::from(SUIT_CODES[suit as usize]).fmt(f),
            None => Ok(()),
        }
    }
}

impl FromStr for Card {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let read = |code: &[u8]| {
            let (rank, suit) = code.split_first()?;
            let rank = Rank::from_code((*rank).into())?;
            let suit = match (rank.copies(), suit) {
                (1, []) => 0,
                (4, [suit]) => SUIT_CODES.iter().position(|known| known == suit)?,
                _ => return None,
            };
            Some(Self(rank.0 * 4 + suit as u8))
        };
        read(typed.as_bytes())
            .or_else(|| read(tidy_codes(typed).as_bytes()))
            .ok_or_else(|| format!("{typed:?} is not a card, such as TS, 2H, B or R"))
    }
}

/// In JSON and in messages, the type is its code.
macro_rules! written_as_code {
    ($type:ident, $pattern:literal) => {
        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let code = String::deserialize(deserializer)?;
                code.parse().map_err(D::Error::custom)
            }
        }

        #[cfg(feature = "schema")]
        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({"type": "string", "pattern": $pattern})
            }
        }
    };
}

written_as_code!(Rank, "^[3-9TJQKA2BR]$");
written_as_code!(Card, "^([3-9TJQKA2][SHDC]|B|R)$");

/// A set of cards. In JSON it is a list of codes, lowest first.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(into = "Vec<Card>", try_from = "Vec<Card>")]
pub struct Cards(u64);

impl Cards {
    pub const DECK: Self = Self(0x011f_ffff_ffff_ffff);

    /// Lowest first.
    pub fn iter(self) -> impl Iterator<Item = Card> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let lowest = (left != 0).then(|| Card(left.trailing_zeros() as u8))?;
            left &= left - 1;
            Some(lowest)
        })
    }

    pub fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, card: Card) -> bool {
        self.0 & 1 << card.0 != 0
    }

    pub fn with(self, more: Self) -> Self {
        Self(self.0 | more.0)
    }

    pub fn without(self, gone: Self) -> Self {
        Self(self.0 & !gone.0)
    }

    pub fn count(self, rank: Rank) -> u8 {
        self.counts().get(rank)
    }

    pub(super) fn counts(self) -> Counts {
        Counts::of_bits(self.0)
    }

    /// As many cards of each rank as `wanted` has, as far as this set holds them.
    pub(super) fn pick(self, wanted: Counts) -> Self {
        let of_rank = |rank: Rank| {
            let held = Self(self.0 & 0xf << (4 * rank.0));
            held.iter().take(wanted.get(rank).into())
        };
        wanted.at_least(1).ranks().flat_map(of_rank).collect()
    }
}

impl FromIterator<Card> for Cards {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        Self(cards.into_iter().fold(0, |bits, card| bits | 1 << card.0))
    }
}

impl From<Cards> for Vec<Card> {
    fn from(cards: Cards) -> Self {
        cards.iter().collect()
    }
}

impl TryFrom<Vec<Card>> for Cards {
    type Error = &'static str;

    fn try_from(list: Vec<Card>) -> Result<Self, Self::Error> {
        let cards = Self::from_iter(list.iter().copied());
        (usize::from(cards.len()) == list.len())
            .then_some(cards)
            .ok_or("a card is named twice")
    }
}

impl fmt::Debug for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
