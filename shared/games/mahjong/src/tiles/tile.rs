//! The 27 kinds of tile, and their codes.

use std::fmt;
use std::str::FromStr;

use paizhuo_engine::brief;
use serde::{Deserialize, Serialize};

/// How many tiles there are of each kind.
pub const COPIES: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Suit {
    /// 万
    #[serde(rename = "m")]
    Characters,
    /// 筒
    #[serde(rename = "p")]
    Dots,
    /// 条
    #[serde(rename = "s")]
    Bamboo,
}

impl Suit {
    pub const ALL: [Self; 3] = [Self::Characters, Self::Dots, Self::Bamboo];

    pub fn letter(self) -> char {
        ['m', 'p', 's'][self as usize]
    }

    pub fn tiles(self) -> impl Iterator<Item = Tile> + Clone {
        (0..9).map(move |place| Tile(9 * self as u8 + place))
    }
}

/// Tiles sort by suit, and then by rank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tile(u8);

paizhuo_pieces::written_as_code!(
    Tile,
    "pattern": "^[1-9][mps]$",
    "description": "A rank and a suit: m for characters, p for dots, s for bamboo.",
);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} does not name tiles: write ranks from 1 to 9 and then m, p or s, as in \"5p\"")]
pub struct UnknownTile(String);

impl Tile {
    pub const KINDS: usize = 27;

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::KINDS as u8).map(Self)
    }

    pub fn new(suit: Suit, rank: u8) -> Option<Self> {
        (1..=9)
            .contains(&rank)
            .then(|| Self(9 * suit as u8 + rank - 1))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn suit(self) -> Suit {
        Suit::ALL[self.index() / 9]
    }

    pub fn rank(self) -> u8 {
        self.0 % 9 + 1
    }

    pub fn is_terminal(self) -> bool {
        matches!(self.rank(), 1 | 9)
    }

    /// The tile of the same suit that is `ranks` higher.
    pub fn beside(self, ranks: i8) -> Option<Self> {
        Self::new(self.suit(), self.rank().checked_add_signed(ranks)?)
    }

    /// Reads tiles in the short form `1113m456p`, and keeps their order. Spaces are ignored.
    pub fn list(text: &str) -> Result<Vec<Self>, UnknownTile> {
        let unknown = || UnknownTile(brief(text));
        let (mut tiles, mut ranks) = (Vec::new(), Vec::new());
        for letter in text.chars().filter(|letter| *letter != ' ') {
            match Suit::ALL.into_iter().find(|suit| suit.letter() == letter) {
                Some(suit) if !ranks.is_empty() => {
                    tiles.extend(ranks.drain(..).filter_map(|rank| Self::new(suit, rank)));
                }
                None if matches!(letter, '1'..='9') => ranks.push(letter as u8 - b'0'),
                _ => return Err(unknown()),
            }
        }
        ranks.is_empty().then_some(tiles).ok_or_else(unknown)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rank(), self.suit().letter())
    }
}

impl FromStr for Tile {
    type Err = UnknownTile;

    fn from_str(code: &str) -> Result<Self, UnknownTile> {
        match Self::list(code)?[..] {
            [tile] if code.len() == 2 => Ok(tile),
            _ => Err(UnknownTile(brief(code))),
        }
    }
}
