//! Reads the cards outside a hand's kans as groups.
//!
//! Faces that share a group form a family, such as one colour's 车马炮 or the four soldiers. No group
//! spans two families, and a family has few cards, so every holding of each is solved when a rule loads.

use std::cmp::Reverse;

use super::tally::Tally;
use super::{Card, Face, GroupKind};

/// The most cards of one face that are read: two, since three are a kan, and one on offer.
const MOST_ALIKE: u8 = 3;
const BITS_A_FACE: usize = 2;

/// How many cards fit nowhere, if up to 0, 1, 2… groups may each lack one card.
type Strays = [u8; 7];

/// How far some cards are from complete.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Shortfall {
    /// How many cards the best reading leaves outside any group.
    pub(super) strays: u8,
    /// How many groups lack one card and would each take in two of the strays.
    pub(super) taking_two: u8,
    /// How many more would each take in one.
    pub(super) taking_one: u8,
}

/// One group that the rule knows, down to its colours.
pub(super) struct Shape {
    pub(super) kind: GroupKind,
    /// Sorted.
    pub(super) faces: Vec<Face>,
    pub(super) points: i64,
    /// A chi may lay it.
    pub(super) claimable: bool,
}

pub(super) struct Patterns {
    families: Vec<Family>,
    /// By face: its family's place in `families`.
    places: [usize; Face::COUNT],
}

pub(super) struct Family {
    pub(super) faces: Vec<Face>,
    shapes: Vec<Shape>,
    /// By [`Self::key`].
    readings: Vec<Reading>,
}

/// The best reading of one holding: the fewest strays, and then the most points.
#[derive(Clone, Copy)]
struct Reading {
    strays: Strays,
    shortfall: Shortfall,
    points: i64,
    /// One of its groups, as a place in `shapes`. The others are the reading of what that leaves.
    first: Option<u8>,
}

impl Patterns {
    pub(super) fn new(mut shapes: Vec<Shape>) -> Self {
        let mut families: Vec<Family> = Vec::new();
        let mut places = [0; Face::COUNT];
        for face in Face::all() {
            if families.iter().any(|family| family.faces.contains(&face)) {
                continue;
            }
            // One step finds them all: sequences do not overlap, and any two soldiers share a group.
            let own = || shapes.iter().filter(|shape| shape.faces.contains(&face));
            let shares_a_group = |other: &Face| own().any(|shape| shape.faces.contains(other));
            let faces: Vec<Face> = Face::all()
                .filter(|other| *other == face || shares_a_group(other))
                .collect();
            let is_within = |shape: &mut Shape| shape.faces.iter().all(|face| faces.contains(face));
            let own = shapes.extract_if(.., is_within).collect();
            for face in &faces {
                places[face.index()] = families.len();
            }
            families.push(Family::solve(faces, own));
        }
        Self { families, places }
    }

    pub(super) fn families(&self) -> &[Family] {
        &self.families
    }

    /// The groups of the best reading.
    pub(super) fn groups(&self, loose: Tally) -> impl Iterator<Item = &Shape> {
        (self.families.iter()).flat_map(move |family| family.groups(loose))
    }

    pub(super) fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.families.iter().flat_map(|family| &family.shapes)
    }

    fn family_of(&self, face: Face) -> &Family {
        &self.families[self.places[face.index()]]
    }

    fn shapes_with(&self, face: Face) -> impl Iterator<Item = &Shape> {
        let shapes = &self.family_of(face).shapes;
        shapes
            .iter()
            .filter(move |shape| shape.faces.contains(&face))
    }

    /// The group that is exactly these cards.
    pub(super) fn shape_of(&self, cards: &[Card]) -> Option<&Shape> {
        let tally = Tally::of(cards);
        self.shapes_with(cards.first()?.face())
            .find(|shape| tally.without(&shape.faces) == Some(Tally::default()))
    }

    /// Each group that a chi of `face` could lay, with the cards that it would leave.
    pub(super) fn chis(&self, loose: Tally, face: Face) -> impl Iterator<Item = (&Shape, Tally)> {
        let all = loose.with(face);
        let claimable = self.shapes_with(face).filter(|shape| shape.claimable);
        claimable.filter_map(move |shape| Some((shape, all.without(&shape.faces)?)))
    }

    pub(super) fn is_complete(&self, loose: &Tally) -> bool {
        self.families
            .iter()
            .all(|family| family.reading(loose).strays[0] == 0)
    }

    /// Whether there is a stray that a card of this face could do nothing for.
    pub(super) fn strays_beyond(&self, loose: &Tally, face: Face) -> bool {
        let mut families = self.families.iter().enumerate();
        families.any(|(place, family)| {
            place != self.places[face.index()] && family.reading(loose).strays[0] > 0
        })
    }

    /// What the groups of the best reading are worth.
    pub(super) fn points(&self, loose: &Tally) -> i64 {
        self.families
            .iter()
            .map(|family| family.reading(loose).points)
            .sum()
    }

    pub(super) fn shortfall(&self, loose: &Tally) -> Shortfall {
        let mut total = Shortfall::default();
        for family in &self.families {
            let own = family.reading(loose).shortfall;
            total.strays += own.strays;
            total.taking_two += own.taking_two;
            total.taking_one += own.taking_one;
        }
        total
    }

    /// The shortfall once a card of `face` has gone, given the `whole` one with it.
    pub(super) fn shortfall_without(
        &self,
        loose: &Tally,
        whole: Shortfall,
        face: Face,
    ) -> Shortfall {
        let family = self.family_of(face);
        let before = family.reading(loose).shortfall;
        let key = family.key(|other| loose[other].saturating_sub(u8::from(other == face)));
        let after = family.readings[key].shortfall;
        Shortfall {
            strays: whole.strays - before.strays + after.strays,
            taking_two: whole.taking_two - before.taking_two + after.taking_two,
            taking_one: whole.taking_one - before.taking_one + after.taking_one,
        }
    }
}

impl Shortfall {
    /// How many claims the cards need to win, after `discards` that are due first.
    ///
    /// Each group that lacks a card takes a claim. Every claim but the last sheds a stray, and the
    /// last may pair one instead of finishing a group.
    pub(super) fn distance(self, discards: u8) -> u8 {
        let (strays, taking_two) = (self.strays, self.taking_two);
        let mut fewest = u8::MAX;
        for groups in 0..taking_two + self.taking_one + 1 {
            let left = strays.saturating_sub(discards + groups + groups.min(taking_two));
            fewest = fewest.min(if left == groups {
                groups + 1
            } else {
                left.max(groups)
            });
        }
        fewest
    }

    fn of(strays: Strays) -> Self {
        let taken = || strays.windows(2).map(|pair| pair[0] - pair[1]);
        Self {
            strays: strays[0],
            taking_two: taken().filter(|taken| *taken >= 2).count() as u8,
            taking_one: taken().filter(|taken| *taken == 1).count() as u8,
        }
    }
}

impl Family {
    fn solve(faces: Vec<Face>, shapes: Vec<Shape>) -> Self {
        let holdings = 1 << (BITS_A_FACE * faces.len());
        let mut family = Self {
            faces,
            shapes,
            readings: Vec::with_capacity(holdings),
        };
        // Taking cards away lowers a key, so each holding needs only readings that are already there.
        for key in 0..holdings {
            let reading = family.best_reading(family.holding(key));
            family.readings.push(reading);
        }
        family
    }

    fn key(&self, count: impl Fn(Face) -> u8) -> usize {
        let mut key = 0;
        for face in &self.faces {
            key = key << BITS_A_FACE | usize::from(count(*face).min(MOST_ALIKE));
        }
        key
    }

    fn holding(&self, mut key: usize) -> Tally {
        let mut holding = Tally::default();
        for face in self.faces.iter().rev() {
            holding[*face] = key as u8 & MOST_ALIKE;
            key >>= BITS_A_FACE;
        }
        holding
    }

    fn reading(&self, loose: &Tally) -> &Reading {
        &self.readings[self.key(|face| loose[face])]
    }

    fn best_reading(&self, holding: Tally) -> Reading {
        let cards = self.faces.iter().map(|face| holding[*face]).sum();
        let mut best = Reading {
            strays: [cards; _],
            shortfall: Shortfall::default(),
            points: 0,
            first: None,
        };
        let lower = |strays: &mut [u8], bounds: &Strays| {
            for (strays, bound) in strays.iter_mut().zip(bounds) {
                *strays = (*strays).min(*bound);
            }
        };
        for (place, shape) in (0..).zip(&self.shapes) {
            if let Some(rest) = holding.without(&shape.faces) {
                let rest = self.reading(&rest);
                let points = rest.points + shape.points;
                if (rest.strays[0], Reverse(points)) < (best.strays[0], Reverse(best.points)) {
                    best.points = points;
                    best.first = Some(place);
                }
                lower(&mut best.strays, &rest.strays);
            }
            if shape.claimable && shape.faces.len() > 1 {
                for lacking in &shape.faces {
                    if let Some(rest) = holding.with(*lacking).without(&shape.faces) {
                        lower(&mut best.strays[1..], &self.reading(&rest).strays);
                    }
                }
            }
        }
        best.shortfall = Shortfall::of(best.strays);
        best
    }

    /// The groups of the best reading of this family's cards.
    pub(super) fn groups(&self, mut loose: Tally) -> impl Iterator<Item = &Shape> {
        std::iter::from_fn(move || {
            let shape = self.shapes.get(usize::from(self.reading(&loose).first?))?;
            loose = loose.without(&shape.faces)?;
            Some(shape)
        })
    }
}
