//! The types of play.

use std::fmt;
use std::str::FromStr;

use paizhuo_pieces::cards::{self, Counts, Order, Rank};
use paizhuo_pieces::shedding::{self, Ranking, Shape};
use serde::{Deserialize, Serialize};

pub type Cards = cards::Cards<1>;
/// Cards with no wild among them have one reading at most, which [`Pattern::of`] gives.
pub type Pattern = shedding::Pattern<Kind>;
pub type Play = shedding::Play<Kind>;
pub(super) type Splits = shedding::Splits<Kind>;

pub(super) const RANKING: Ranking = Ranking {
    order: Order::TWO_HIGH,
    wild: None,
};

/// What a play with wilds stands for. In JSON it is a rank for each card, lowest first: `"34567"`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ranks(pub Counts);

impl fmt::Display for Ranks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Ranks {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        typed.parse().map(Self)
    }
}

paizhuo_pieces::written_as_code!(Ranks, "pattern": "^[3-9TJQKA2BR]+$");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Single,
    Pair,
    Trio,
    TrioWithSingle,
    TrioWithPair,
    Straight,
    PairStraight,
    Plane,
    PlaneWithSingles,
    PlaneWithPairs,
    FourWithSingles,
    FourWithPairs,
    /// 软炸: wilds and other cards.
    MixedBomb,
    Bomb,
    /// The four wilds.
    WildBomb,
    Rocket,
}

impl shedding::Kind for Kind {
    /// The longest bodies are those that fit the landlord's hand.
    const TABLE: &[(Self, Shape)] = &[
        (Self::Single, Shape::alike(1)),
        (Self::Pair, Shape::alike(2)),
        (Self::Trio, Shape::alike(3)),
        (Self::TrioWithSingle, Shape::alike(3).with_singles(1)),
        (Self::TrioWithPair, Shape::alike(3).with_pairs(1)),
        (Self::Straight, Shape::run(1, 5..=12)),
        (Self::PairStraight, Shape::run(2, 3..=10)),
        (Self::Plane, Shape::run(3, 2..=6)),
        (Self::PlaneWithSingles, Shape::run(3, 2..=5).with_singles(1)),
        (Self::PlaneWithPairs, Shape::run(3, 2..=4).with_pairs(1)),
        (Self::FourWithSingles, Shape::alike(4).with_singles(2)),
        (Self::FourWithPairs, Shape::alike(4).with_pairs(2)),
        (Self::MixedBomb, Shape::alike(4).wilds(1..=3).bomb(1)),
        (Self::Bomb, Shape::alike(4).wilds(0..=0).bomb(2)),
        (Self::WildBomb, Shape::alike(4).wilds(4..=4).bomb(3)),
        (Self::Rocket, Shape::jokers(1).bomb(4)),
    ];
    const RUNS: (Rank, u8) = (Rank::THREE, 12);
    const LARGEST_HAND: u8 = 20;

    fn row(self) -> usize {
        self as usize
    }
}

impl Kind {
    /// Whether it beats every plain type and raises the stake.
    pub fn explodes(self) -> bool {
        self >= Self::MixedBomb
    }
}
