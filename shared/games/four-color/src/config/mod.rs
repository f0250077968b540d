//! A rule's numbers, checked and arranged for play.

mod built_in;
mod check;
mod file;
mod house;

use file::{Deck, PatternKind, Points};

pub use built_in::rules;
pub use file::Claim;
pub(super) use file::ConfigFile;
pub use house::{DealerAfterDraw, DealerAfterWin, FlipperHu, HouseRules};

use paizhuo_engine::{ConfigError, Json, read_config};

use super::patterns::{Patterns, Shape};
use super::tally::Tally;
use super::{Card, Face, Group, GroupKind, Rank, ScoredGroup};

const DEFAULT_COPIES: u16 = 4;
const DEFAULT_BASE_POINTS: i64 = 3;

pub struct Config {
    pub dealer_cards: u8,
    pub other_cards: u8,
    /// The round is a draw when a flip is due and the stock is down to this.
    pub draw_limit: u8,
    /// What any win is worth before its groups.
    pub base_points: i64,
    pub big_multiplier: i64,
    /// Strongest first.
    pub priorities: Vec<Claim>,
    pub turn_seconds: u32,
    pub claim_seconds: u32,
    pub house: HouseRules,
    deck: Vec<Card>,
    pub(super) copies: Tally,
    pub(super) patterns: Patterns,
    /// Peng, kan, kai and yu: the points of plain cards, and what multiplies those of gold bars.
    alike: [(GroupKind, i64, i64); 4],
}

impl Config {
    pub(super) fn read(json: &Json) -> Result<Self, ConfigError> {
        let file: ConfigFile = read_config(json)?;
        let data = &file.custom_data;
        let deck = deck(&data.deck_definition);
        check::check(&file, deck.len())?;
        let (melds, scoring) = (&data.meld_definitions, &data.scoring_rules);
        let gold_kan = scoring.jin_tiao_kan_multiplier.0.into();
        let gold_yu = scoring.jin_tiao_yu_multiplier.0.into();
        let copies = Tally::of(&deck);
        Ok(Self {
            dealer_cards: file.setup.initial_cards.dealer.0 as u8,
            other_cards: file.setup.initial_cards.others.0 as u8,
            draw_limit: scoring.liuju_deck_limit.0 as u8,
            base_points: scoring.base_points.map_or(DEFAULT_BASE_POINTS, worth),
            big_multiplier: scoring.da_hu_multiplier.0.into(),
            priorities: data.action_priorities.clone(),
            turn_seconds: file.clocks.turn_seconds.0.into(),
            claim_seconds: file.clocks.claim_seconds.0.into(),
            house: file.house_rules,
            patterns: Patterns::new(shapes(&file, &copies)),
            deck,
            copies,
            alike: [
                (GroupKind::Peng, worth(melds.peng.points), 1),
                (GroupKind::Kan, worth(melds.kan.points), gold_kan),
                (GroupKind::Kai, worth(melds.kai.points), gold_kan),
                (GroupKind::Yu, worth(melds.yu.points), gold_yu),
            ],
        })
    }

    /// Every card, sorted.
    pub fn deck(&self) -> &[Card] {
        &self.deck
    }

    /// How many cards of the deck have this face.
    pub fn copies(&self, face: Face) -> u8 {
        self.copies[face]
    }

    pub(crate) fn allows_peng(&self, card: Card) -> bool {
        !card.stands_alone() || (self.house.peng_generals && !card.is_gold())
    }

    /// What a group is worth under this rule.
    pub fn points(&self, group: &Group) -> i64 {
        match self.alike.iter().find(|(kind, ..)| *kind == group.kind) {
            Some((_, points, for_gold)) if group.cards.iter().any(|card| card.is_gold()) => {
                points * for_gold
            }
            Some((_, points, _)) => *points,
            None => self
                .patterns
                .shape_of(&group.cards)
                .map_or(0, |shape| shape.points),
        }
    }

    pub(super) fn scored(&self, group: Group) -> ScoredGroup {
        ScoredGroup {
            points: self.points(&group),
            group,
        }
    }

    /// The group that a chi of these cards lays, the claimed one included.
    pub(super) fn chi_group(&self, cards: &[Card]) -> Option<Group> {
        let shape = self.patterns.shape_of(cards)?;
        (shape.claimable).then(|| Group::new(shape.kind, cards.iter().copied()))
    }

    /// The peng, kan, kai or yu of these cards, if they make one.
    pub(super) fn alike_group(&self, kind: GroupKind, cards: &[Card]) -> Option<Group> {
        let first = *cards.first()?;
        let forms = Some(cards.len()) == kind.alike()
            && cards.iter().all(|card| card.face() == first.face())
            && (kind != GroupKind::Peng || self.allows_peng(first));
        forms.then(|| Group::new(kind, cards.iter().copied()))
    }

    /// Every chi, peng, kan, kai and yu that the deck can make with this card.
    pub fn groups_with(&self, card: Card) -> Vec<Group> {
        let shapes = self.patterns.shapes();
        let chis = shapes.filter(|shape| shape.claimable && shape.faces.contains(&card.face()));
        let pick = |face: &Face| {
            if *face == card.face() {
                card
            } else {
                face.card()
            }
        };
        let mut groups: Vec<_> = chis
            .map(|shape| Group::new(shape.kind, shape.faces.iter().map(pick)))
            .collect();
        let mut alike = self.deck.clone();
        alike.retain(|other| other.face() == card.face());
        alike.sort_by_key(|other| *other != card);
        for (kind, ..) in self.alike {
            let cards = kind.alike().and_then(|size| alike.get(..size));
            groups.extend(cards.and_then(|cards| self.alike_group(kind, cards)));
        }
        groups
    }

    /// One of each group that this rule has, with its points: for a picture of the rules.
    pub fn examples(&self) -> Vec<ScoredGroup> {
        let mut groups: Vec<Group> = Vec::new();
        for shape in self.patterns.shapes() {
            let group = Group::new(shape.kind, shape.faces.iter().map(|face| face.card()));
            let ranks =
                |group: &Group| -> Vec<_> { group.cards.iter().map(|card| card.rank()).collect() };
            let is_shown = |shown: &Group| {
                shown.kind == group.kind
                    && (group.kind == GroupKind::Pair || ranks(shown) == ranks(&group))
            };
            if !groups.iter().any(is_shown) {
                groups.push(group);
            }
        }
        groups.sort_by_key(|group| group.kind);
        let plain = self.deck.iter().find(|card| !card.stands_alone());
        for (kind, ..) in self.alike {
            for face in plain.iter().map(|card| card.face()).chain([Face::GOLD]) {
                let alike = self.deck.iter().copied().filter(|card| card.face() == face);
                let cards: Vec<Card> = alike.take(kind.alike().unwrap_or(0)).collect();
                groups.extend(self.alike_group(kind, &cards));
            }
        }
        groups.into_iter().map(|group| self.scored(group)).collect()
    }
}

fn worth(points: Points) -> i64 {
    points.0.into()
}

/// Sorted, so that the order of the file's lists does not change a deal.
fn deck(deck: &Deck) -> Vec<Card> {
    let copies = deck.copies.map_or(DEFAULT_COPIES, |copies| copies.0);
    let plain = Face::all().map(Face::card).filter(|card| {
        deck.suits.contains(&card.colour())
            && card.rank().is_some_and(|rank| deck.ranks.contains(&rank))
    });
    let mut cards: Vec<Card> = plain
        .flat_map(|card| std::iter::repeat_n(card, copies.into()))
        .collect();
    cards.extend(deck.special_rank.cards.iter().copied().map(Card::Gold));
    cards.sort_unstable();
    cards
}

/// Every group that the deck's cards can form without three of them being alike.
fn shapes(file: &ConfigFile, copies: &Tally) -> Vec<Shape> {
    let (data, mut shapes) = (&file.custom_data, Vec::new());
    let in_deck = |wanted: &dyn Fn(Card) -> bool| -> Vec<Face> {
        copies.faces().filter(|face| wanted(face.card())).collect()
    };
    let of_rank = |rank| in_deck(&|card| card.rank() == Some(rank));
    let alone = |faces: Vec<Face>| faces.into_iter().map(|face| vec![face]).collect();
    for pattern in &data.chi_patterns {
        let (kind, all): (_, Vec<Vec<Face>>) = match pattern.kind {
            PatternKind::Sequence => {
                let is_in = |card: Card| {
                    card.rank()
                        .is_some_and(|rank| pattern.ranks.contains(&rank))
                };
                let run = |colour| in_deck(&|card| card.colour() == colour && is_in(card));
                let suits = data.deck_definition.suits.iter().copied();
                let mut runs: Vec<_> = suits.map(run).collect();
                runs.sort_unstable();
                (GroupKind::Run, runs)
            }
            PatternKind::ThreeSoldiers => {
                (GroupKind::Soldiers, choices(&of_rank(Rank::Soldier), 3))
            }
            PatternKind::FourSoldiers => (GroupKind::Soldiers, choices(&of_rank(Rank::Soldier), 4)),
            PatternKind::SingleJiang => (GroupKind::Single, alone(of_rank(Rank::General))),
            PatternKind::SingleJinTiao => (GroupKind::Single, alone(in_deck(&Card::is_gold))),
        };
        let points = worth(pattern.points.unwrap_or(data.meld_definitions.chi.points));
        shapes.extend(all.into_iter().map(|faces| Shape {
            kind,
            faces,
            points,
            claimable: true,
        }));
    }
    let pair = data.meld_definitions.pair.as_ref();
    let paired = in_deck(&|card| !card.stands_alone());
    shapes.extend(paired.into_iter().map(|face| Shape {
        kind: GroupKind::Pair,
        faces: vec![face; 2],
        points: pair.map_or(0, |pair| worth(pair.points)),
        claimable: file.house_rules.chi_pairs,
    }));
    shapes
}

/// Every way to pick `count` of a few faces.
fn choices(faces: &[Face], count: u32) -> Vec<Vec<Face>> {
    let picked = |bits: u32| {
        (0..)
            .zip(faces)
            .filter(move |(place, _)| bits >> place & 1 == 1)
    };
    (0..1u32 << faces.len())
        .filter(|bits| bits.count_ones() == count)
        .map(|bits| picked(bits).map(|(_, face)| *face).collect())
        .collect()
}
