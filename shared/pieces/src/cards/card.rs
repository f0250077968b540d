//! Ranks, suits and cards, and their codes.

use std::fmt;
use std::str::FromStr;

use paizhuo_engine::typed::plain;

const RANK_CODES: &[u8; 15] = b"3456789TJQKA2BR";
const SUIT_CODES: &[u8; 4] = b"SHDC";
/// All but the jokers.
pub(super) const SUITED_RANKS: u8 = 13;

/// They compare from the three up to the ace, the two and the jokers. [`super::Order`] has other ways.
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
    #[inline]
    pub fn at(index: u8) -> Self {
        Self(index.min(Self::BIG_JOKER.0))
    }

    #[inline]
    pub const fn index(self) -> u8 {
        self.0
    }

    /// How many steps lead up from `lowest` to this rank, if the three follows the two.
    #[inline]
    pub fn steps_from(self, lowest: Self) -> u8 {
        (self.0 + 2 * SUITED_RANKS - lowest.0) % SUITED_RANKS
    }

    pub fn code(self) -> char {
        RANK_CODES[usize::from(self.0)].into()
    }

    /// As a player says it, in Chinese and in English.
    pub fn spoken(self) -> [&'static str; 2] {
        const SUITED: [&str; 13] = [
            "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2",
        ];
        match SUITED.get(usize::from(self.0)) {
            Some(name) => [name; 2],
            None if self == Self::SMALL_JOKER => ["小王", "Small Joker"],
            None => ["大王", "Big Joker"],
        }
    }

    /// How many cards of this rank one deck has.
    pub fn copies(self) -> u8 {
        if self >= Self::SMALL_JOKER { 1 } else { 4 }
    }

    fn from_code(code: char) -> Option<Self> {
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

impl Suit {
    pub const ALL: [Self; 4] = [Self::Spades, Self::Hearts, Self::Diamonds, Self::Clubs];
}

/// One of the 54. Its copies in other decks are equal to it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(pub(super) u8);

impl Card {
    /// Four times its rank's index, plus its suit.
    #[inline]
    pub fn number(self) -> u8 {
        self.0
    }

    #[inline]
    pub fn rank(self) -> Rank {
        Rank::at(self.0 / 4)
    }

    /// `None` for a joker.
    pub fn suit(self) -> Option<Suit> {
        (self.rank() < Rank::SMALL_JOKER).then(|| Suit::ALL[usize::from(self.0 % 4)])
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

crate::written_as_code!(Rank, "pattern": "^[3-9TJQKA2BR]$");
crate::written_as_code!(Card, "pattern": "^([3-9TJQKA2][SHDC]|B|R)$");
