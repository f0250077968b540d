//! The types of play, and the readings that cards can be played as.

use std::fmt;
use std::str::FromStr;

use paizhuo_pieces::cards::{self, Order, RankSet};
use paizhuo_pieces::shedding::{self, Kind as _, Pattern, Ranking, Shape, Suits, Wild};

use super::{Card, Rank, Suit};

pub type Cards = cards::Cards<2>;

/// From `Bomb4` on, each beats all that come before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Single,
    Pair,
    Triple,
    FullHouse,
    Straight,
    ThreePairs,
    TwoTriples,
    Bomb4,
    Bomb5,
    StraightFlush,
    Bomb6,
    Bomb7,
    Bomb8,
    Bomb9,
    Bomb10,
    FourJokers,
}

#[rustfmt::skip]
impl shedding::Kind for Kind {
    const TABLE: &[(Self, Shape)] = &[
        (Self::Single, Shape::alike(1)),
        (Self::Pair, Shape::alike(2)),
        (Self::Triple, Shape::alike(3)),
        (Self::FullHouse, Shape::alike(3).with_pairs(1)),
        (Self::Straight, Shape::run(1, 5..=5).suits(Suits::Mixed)),
        (Self::ThreePairs, Shape::run(2, 3..=3)),
        (Self::TwoTriples, Shape::run(3, 2..=2)),
        (Self::Bomb4, Shape::alike(4).bomb(1)),
        (Self::Bomb5, Shape::alike(5).bomb(2)),
        (Self::StraightFlush, Shape::run(1, 5..=5).suits(Suits::One).bomb(3)),
        (Self::Bomb6, Shape::alike(6).bomb(4)),
        (Self::Bomb7, Shape::alike(7).bomb(5)),
        (Self::Bomb8, Shape::alike(8).bomb(6)),
        (Self::Bomb9, Shape::alike(9).bomb(7)),
        (Self::Bomb10, Shape::alike(10).bomb(8)),
        (Self::FourJokers, Shape::jokers(2).bomb(9)),
    ];
    const RUNS: (Rank, u8) = (Rank::ACE, 14);
    const LARGEST_HAND: u8 = 28;

    fn row(self) -> usize {
        self as usize
    }
}

impl Kind {
    pub fn size(self) -> u8 {
        [1, 2, 3, 5, 5, 6, 6, 4, 5, 5, 6, 7, 8, 9, 10, 4][self as usize]
    }

    /// How many ranks its body has.
    pub fn length(self) -> u8 {
        match self {
            Self::Straight | Self::StraightFlush => 5,
            Self::ThreePairs => 3,
            Self::TwoTriples | Self::FourJokers => 2,
            _ => 1,
        }
    }

    /// Whether it beats the plain types.
    pub fn explodes(self) -> bool {
        self >= Self::Bomb4
    }

    fn code(self) -> &'static str {
        match self {
            Self::Single => "single",
            Self::Pair => "pair",
            Self::Triple => "triple",
            Self::FullHouse => "full_house",
            Self::Straight => "straight",
            Self::ThreePairs => "three_pairs",
            Self::TwoTriples => "two_triples",
            Self::StraightFlush => "straight_flush",
            Self::FourJokers => "four_jokers",
            _ => "bomb",
        }
    }

    /// The lowest ranks that its body may have.
    fn starts(self) -> RankSet {
        match self {
            Self::Single | Self::Pair => RankSet::SUITED.or(RankSet::JOKERS),
            Self::FourJokers => RankSet::only(Rank::SMALL_JOKER),
            _ => RankSet::run(Rank::ACE, 15 - self.length()),
        }
    }
}

/// What a play is declared as. It is written `type:size:rank`, with the top rank of a sequence.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Reading(pub(crate) Pattern<Kind>);

impl Reading {
    pub(crate) fn new(kind: Kind, rank: Rank) -> Self {
        let length = kind.length();
        Self(Pattern { kind, length, rank })
    }

    pub fn kind(self) -> Kind {
        self.0.kind
    }

    pub fn lowest(self) -> Rank {
        self.0.rank
    }

    pub fn top(self) -> Rank {
        match self.0.kind {
            Kind::FourJokers => Rank::BIG_JOKER,
            _ if self.0.length == 1 => self.0.rank,
            _ => Rank::at((self.0.rank.index() + self.0.length - 1) % 13),
        }
    }

    pub fn beats(self, other: Self, level: Rank) -> bool {
        ranking(level).beats(self.0, other.0)
    }

    /// The cards of such a play from its lowest rank up, and then a full house's pair. Each wild
    /// lies in the place of what it stands for.
    pub fn laid_out(self, cards: Cards, level: Rank) -> Vec<Card> {
        let wilds = ranking(level).wilds(cards);
        let (mut spare, naturals) = (wilds.iter(), cards.without(wilds));
        let width = match self.kind() {
            Kind::FullHouse => 3,
            kind => kind.size() / kind.length(),
        };
        let mut laid = Vec::new();
        for step in 0..self.0.length {
            let index = self.0.rank.index() + step;
            let is_joker = self.0.rank >= Rank::SMALL_JOKER;
            let own = naturals.of_rank(Rank::at(if is_joker { index } else { index % 13 }));
            laid.extend(own.iter().chain(spare.by_ref()).take(width.into()));
        }
        let rest = cards.without(laid.iter().copied().collect());
        laid.extend(rest.iter());
        laid
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = self.kind();
        write!(f, "{}:{}:{}", kind.code(), kind.size(), self.top())
    }
}

impl FromStr for Reading {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let fault = |cause: &str| format!("{text:?} is not a reading: {cause}");
        let [code, size, top] = Vec::from_iter(text.split(':'))[..] else {
            return Err(fault("write type:size:rank, such as pair:2:8"));
        };
        let kinds = Kind::TABLE.iter().map(|(kind, _)| *kind);
        let mut kinds = kinds.filter(|kind| kind.code() == code).peekable();
        kinds.peek().ok_or_else(|| fault("there is no such type"))?;
        let kind = kinds.find(|kind| size.parse() == Ok(kind.size()));
        let kind = kind.ok_or_else(|| fault("that type has no such size"))?;
        let top: Rank = top.parse().map_err(|cause: String| fault(&cause))?;
        let mut all = kind.starts().ranks().map(|rank| Self::new(kind, rank));
        (all.find(|reading| reading.top() == top))
            .ok_or_else(|| fault("that type has no such rank"))
    }
}

paizhuo_pieces::written_as_code!(Reading, "pattern": "^[a-z_]+:[0-9]+:[2-9TJQKABR]$");

/// The level's rank is above the ace, and its hearts are wild.
pub fn ranking(level: Rank) -> Ranking {
    let (rank, suit) = (level, Some(Suit::Hearts));
    Ranking {
        order: Order::ACE_HIGH.raised(level),
        wild: Some(Wild { rank, suit }),
    }
}

/// Each reading that some of `hand` can be played as, once, and with as few wilds as can be.
/// A full house takes the pair that is easiest to spare.
pub fn plays(hand: Cards, level: Rank, to_beat: Option<Reading>) -> Vec<(Reading, Cards)> {
    let (ranking, held) = (ranking(level), hand.counts());
    let price = |pattern: Pattern<Kind>, cards: Cards| {
        let pair = cards.iter().find(|card| card.rank() != pattern.rank);
        let pair = pair.map(|it| (held.get(it.rank()), ranking.order.height(it.rank())));
        (ranking.wilds(cards).len(), pair)
    };
    let mut plays: Vec<(Reading, Cards)> = Vec::new();
    for (play, cards) in ranking.choices(hand, to_beat.map(|reading| reading.0)) {
        match plays.last_mut().filter(|last| last.0.0 == play.pattern) {
            Some(last) if price(play.pattern, cards) < price(play.pattern, last.1) => {
                last.1 = cards
            }
            Some(_) => {}
            None => plays.push((Reading(play.pattern), cards)),
        }
    }
    plays
}

/// What all of `cards` can be played as on `to_beat`. The likeliest, which is the strongest, is first.
pub fn readings(cards: Cards, level: Rank, to_beat: Option<Reading>) -> Vec<Reading> {
    let ranking = ranking(level);
    let strength = |reading: &Reading| (reading.kind(), ranking.height(reading.0));
    let mut found = Vec::new();
    for reading in (ranking.readings(cards).iter()).map(|play| Reading(play.pattern)) {
        if !found.contains(&reading) && to_beat.is_none_or(|other| reading.beats(other, level)) {
            let place = found.partition_point(|other| strength(other) > strength(&reading));
            found.insert(place, reading);
        }
    }
    found
}
