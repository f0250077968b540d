//! What a careful player works out: how a hand sorts, what is unseen, and which cards would win.

use super::hand::Hand;
use super::score::score_hand;
use super::state::remove_one;
use super::tally::Tally;
use super::{Card, Config, Face, Group, GroupKind, Rank, Sight};

const TALLEST_COLUMN: usize = 4;

/// Cards that a player would hold together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// Sorted. There are four at most.
    pub cards: Vec<Card>,
    /// The group that they form, or `None` if they still lack a card. With `Single`, each stands alone.
    pub group: Option<GroupKind>,
}

impl Column {
    /// A kan's cards are never discarded or split.
    pub fn is_locked(&self) -> bool {
        self.group == Some(GroupKind::Kan)
    }
}

/// Sorts a hand: kans, then each colour's runs and what is left of them, then soldiers and gold bars.
pub fn arrange(config: &Config, cards: &[Card]) -> Vec<Column> {
    let (hand, mut pool) = (Hand::of(cards), cards.to_vec());
    let mut columns = Vec::new();
    let mut add = |group: Option<GroupKind>, cards: &[Card]| {
        columns.extend(cards.chunks(TALLEST_COLUMN).map(|cards| Column {
            cards: cards.to_vec(),
            group,
        }));
    };
    for kan in hand.take_kans(&mut pool) {
        add(Some(kan.kind), &kan.cards);
    }
    let mut families: Vec<_> = config.patterns.families().iter().collect();
    families.sort_by_key(|family| {
        let card = family.faces.first().map(|face| face.card());
        card.map(|card| (card.is_gold(), card.rank() == Some(Rank::Soldier)))
    });
    for family in families {
        // A general that stands alone stays with the 士 or 象 that it could join.
        let shapes = family.groups(hand.loose);
        for shape in shapes.filter(|shape| shape.kind != GroupKind::Single) {
            let group = Group::take(shape.kind, &shape.faces, &mut pool);
            add(Some(group.kind), &group.cards);
        }
        let mut rest: Vec<Card> = pool
            .extract_if(.., |card| family.faces.contains(&card.face()))
            .collect();
        rest.sort_unstable();
        let stand_alone = rest.iter().all(|card| card.stands_alone());
        add(stand_alone.then_some(GroupKind::Single), &rest);
    }
    columns
}

/// A card that would complete a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wait {
    pub face: Face,
    /// How many copies this seat has not seen. They are in the stock or in other hands.
    pub unseen: u8,
    /// What each loser would pay.
    pub points: i64,
}

/// The cards on which a seat could declare hu: as its hand is, or after a discard.
pub fn waits(view: Sight<'_>, discarding: Option<Card>) -> Vec<Wait> {
    let mut hand = view.private.hand.clone();
    if discarding.is_some_and(|card| !remove_one(&mut hand, card)) {
        return Vec::new();
    }
    let melds: Vec<Group> = view.public.groups(view.seat).cloned().collect();
    let unseen = unseen(view);
    let wait = |face: Face| {
        let score = score_hand(view.config, &melds, &hand, Some(face.card()))?;
        Some(Wait {
            face,
            unseen: unseen[face],
            points: score.points,
        })
    };
    view.config.copies.faces().filter_map(wait).collect()
}

/// The discards after which one card would complete a seat's hand.
pub fn ready_discards(view: Sight<'_>) -> Vec<Card> {
    let config = view.config;
    let is_ready = |rest: &Hand| config.copies.faces().any(|it| rest.wins(config, Some(it)));
    let discards = Hand::of(&view.private.hand).discards();
    Vec::from_iter(discards.filter_map(|(card, rest)| is_ready(&rest).then_some(card)))
}

/// The cards whose place this seat does not know.
pub(super) fn unseen(view: Sight<'_>) -> Tally {
    let public = view.public;
    let mut seen = view.private.hand.clone();
    for player in &public.players {
        seen.extend(player.melds.iter().flat_map(|meld| &meld.group.cards));
        seen.extend(player.discards.iter().map(|discard| discard.card));
    }
    seen.extend(public.phase.offer().map(|offer| offer.card));
    seen.extend(public.dealer_card.filter(|_| public.dealer != view.seat));
    let mut unseen = view.config.copies;
    for card in seen {
        unseen[card.face()] = unseen[card.face()].saturating_sub(1);
    }
    unseen
}
