//! The cards, and the codes by which they are written.

use std::fmt;
use std::str::FromStr;

use paizhuo_engine::typed::plain;
use serde::{Deserialize, Serialize};

/// In the order by which a flipped card counts off the dealer.
///
/// 中文：按这个顺序，由翻出的牌数出庄家。
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Colour {
    Yellow,
    Red,
    Green,
    White,
}

impl Colour {
    pub const ALL: [Self; 4] = [Self::Yellow, Self::Red, Self::Green, Self::White];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Rank {
    #[serde(rename = "将")]
    General,
    #[serde(rename = "士")]
    Advisor,
    #[serde(rename = "象")]
    Elephant,
    #[serde(rename = "车")]
    Chariot,
    #[serde(rename = "马")]
    Horse,
    #[serde(rename = "炮")]
    Cannon,
    #[serde(rename = "卒")]
    Soldier,
}

impl Rank {
    pub const ALL: [Self; 7] = [
        Self::General,
        Self::Advisor,
        Self::Elephant,
        Self::Chariot,
        Self::Horse,
        Self::Cannon,
        Self::Soldier,
    ];

    pub fn glyph(self) -> char {
        ['将', '士', '象', '车', '马', '炮', '卒'][self as usize]
    }
}

/// The five gold bars (金条).
///
/// 中文：五张金条。
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Gold {
    #[serde(rename = "公")]
    Duke,
    #[serde(rename = "侯")]
    Marquis,
    #[serde(rename = "伯")]
    Earl,
    #[serde(rename = "子")]
    Viscount,
    #[serde(rename = "男")]
    Baron,
}

impl Gold {
    pub const ALL: [Self; 5] = [
        Self::Duke,
        Self::Marquis,
        Self::Earl,
        Self::Viscount,
        Self::Baron,
    ];

    pub fn glyph(self) -> char {
        ['公', '侯', '伯', '子', '男'][self as usize]
    }
}

/// One card. Copies cannot be told apart. Cards sort by colour, then rank, with the gold bars last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Card {
    Plain(Colour, Rank),
    Gold(Gold),
}

impl Card {
    /// The gold bars are red.
    pub fn colour(self) -> Colour {
        match self {
            Self::Plain(colour, _) => colour,
            Self::Gold(_) => Colour::Red,
        }
    }

    /// `None` for a gold bar.
    pub fn rank(self) -> Option<Rank> {
        match self {
            Self::Plain(_, rank) => Some(rank),
            Self::Gold(_) => None,
        }
    }

    pub fn is_gold(self) -> bool {
        matches!(self, Self::Gold(_))
    }

    pub fn glyph(self) -> char {
        match self {
            Self::Plain(_, rank) => rank.glyph(),
            Self::Gold(gold) => gold.glyph(),
        }
    }

    /// A general or a gold bar is a group by itself, and is never discarded or passed on.
    pub(crate) fn stands_alone(self) -> bool {
        matches!(self, Self::Gold(_) | Self::Plain(_, Rank::General))
    }

    fn letters(self) -> [char; 2] {
        match self {
            Self::Plain(colour, rank) => [b"yrgw"[colour as usize], b"KAERHCP"[rank as usize]],
            Self::Gold(gold) => [b'G', b'1' + gold as u8],
        }
        .map(char::from)
    }

    pub fn face(self) -> Face {
        match self {
            Self::Plain(colour, rank) => Face(colour as u8 * 7 + rank as u8),
            Self::Gold(_) => Face::GOLD,
        }
    }
}

/// What a card counts as. Cards with one face are alike, and all gold bars have one face.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Face(u8);

impl Face {
    pub const GOLD: Self = Self(28);
    pub(super) const COUNT: usize = 29;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The faces that pass a test, in order. It gathers them as bits, since a branch on each is hard to predict.
    pub(super) fn those(passes: impl Fn(Self) -> bool) -> impl Iterator<Item = Self> {
        let mut bits =
            Self::all().fold(0u32, |bits, face| bits | u32::from(passes(face)) << face.0);
        std::iter::from_fn(move || {
            let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
            bits &= bits - 1;
            Some(Self(lowest as u8))
        })
    }

    /// A card with this face. 公 stands for the gold bars.
    pub fn card(self) -> Card {
        match Colour::ALL.get(self.index() / 7) {
            Some(colour) => Card::Plain(*colour, Rank::ALL[self.index() % 7]),
            None => Card::Gold(Gold::Duke),
        }
    }

    /// Below [`Self::COUNT`].
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a card: write a colour (y r g w) and a rank (K A E R H C P), or G1 to G5")]
pub struct UnknownCard(String);

fn code_letters(code: &str) -> [Option<char>; 3] {
    let code = plain(code);
    let letters = code.chars().filter(|letter| *letter != ' ');
    let mut letters = letters.map(|letter| letter.to_ascii_lowercase());
    [letters.next(), letters.next(), letters.next()]
}

impl FromStr for Card {
    type Err = UnknownCard;

    fn from_str(code: &str) -> Result<Self, UnknownCard> {
        let typed = code_letters(code);
        let is_meant = |card: &Self| {
            let [first, second] = card.letters().map(|it| Some(it.to_ascii_lowercase()));
            typed == [first, second, None]
        };
        let mut cards = Face::all().map(Face::card).chain(Gold::ALL.map(Self::Gold));
        (cards.find(is_meant)).ok_or_else(|| UnknownCard(code.chars().take(16).collect()))
    }
}

/// A card's code, or `G` for any gold bar.
impl FromStr for Face {
    type Err = UnknownCard;

    fn from_str(code: &str) -> Result<Self, UnknownCard> {
        match code_letters(code) {
            [Some('g'), None, _] => Ok(Self::GOLD),
            _ => code.parse().map(Card::face),
        }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.letters();
        write!(f, "{first}{second}")
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.card() {
            Card::Gold(_) => f.write_str("G"),
            plain => write!(f, "{plain}"),
        }
    }
}

impl fmt::Debug for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

paizhuo_pieces::written_as_code!(
    Card,
    "description": "A colour (y r g w) and a rank (K A E R H C P), or a gold bar (G1 to G5).",
    "pattern": "^([yrgw][KAERHCP]|G[1-5])$",
);
