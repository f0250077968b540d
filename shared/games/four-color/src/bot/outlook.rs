//! How the normal bot weighs a hand: how many claims it is from complete, and how many unseen cards
//! would bring it one nearer.

use crate::hand::Hand;
use crate::insight::unseen;
use crate::tally::Tally;
use crate::{Action, Card, Config, Face, Sight};

// A cost stands for the time until a win. The weights were tuned by simulation against the easy bot.
/// For each claim that a hand still needs.
const A_CLAIM: i32 = 1000;
/// For each card outside a group. Of two hands at one distance, the tidier tends to finish first.
const A_STRAY: i32 = 150;
/// For the wait until the next useful card, when none is unseen.
const LONGEST_WAIT: i32 = 1000;
/// This many chances halve that wait.
const HALVING_CHANCES: i32 = 12;
/// What a chi or peng must gain to be worth the flip that it may cost.
const LEAST_GAIN: i32 = 100;
/// A kai doubles a win and earns side payments, which is worth some delay.
const KAI_BONUS: i32 = 2000;
/// Of a claim that leaves the hand complete, which no other choice may beat.
const COMPLETE: i32 = -10_000;

// The chances that one unseen copy gives, by where it would have to come from.
const FROM_ANY_SEAT: i32 = 8;
const FROM_ANY_FLIP: i32 = 3;
const BY_CHI: i32 = 2;
const FROM_OWN_FLIP: i32 = 1;

#[derive(Clone, Copy)]
pub(crate) struct Outlook<'a> {
    config: &'a Config,
    pub(crate) unseen: Tally,
}

impl<'a> Outlook<'a> {
    pub(crate) fn new(view: Sight<'a>) -> Self {
        Self {
            config: view.config,
            unseen: unseen(view),
        }
    }

    pub(super) fn see(&mut self, face: Face) {
        self.unseen[face] = self.unseen[face].saturating_sub(1);
    }

    /// `left` is the hand that `action` leaves.
    pub(super) fn cost(&self, action: &Action, left: Hand) -> i32 {
        match action {
            Action::Kai {} => self.cost_before_discard(left) - KAI_BONUS,
            Action::Chi { .. } | Action::Peng {} => self.cost_before_discard(left) + LEAST_GAIN,
            Action::PlayCards { cards } => cards
                .first()
                .map_or(0, |card| self.cost_of_discard(*card, left)),
            Action::Hu {} | Action::Pass {} | Action::Draw {} => self.cost_at_rest(left, u8::MAX),
        }
    }

    fn cost_before_discard(&self, hand: Hand) -> i32 {
        if hand.wins(self.config, None) {
            return COMPLETE;
        }
        hand.discards()
            .map(|(card, left)| self.cost_of_discard(card, left))
            .min()
            .unwrap_or(COMPLETE)
    }

    /// With the hand that it leaves.
    pub(crate) fn best_discard(&self, hand: Hand) -> Option<(Face, Hand)> {
        let best = (hand.discards()).min_by_key(|(card, left)| self.cost_of_discard(*card, *left));
        best.map(|(card, left)| (card.face(), left))
    }

    /// Those of all the unseen cards to bring a hand nearer.
    pub(crate) fn all_chances(&self, hand: Hand) -> i32 {
        let distance = self.distance(&hand.loose, 0);
        let of_face = |face| i32::from(self.unseen[face]) * self.chances(hand, face, distance);
        self.unseen.faces().map(of_face).sum()
    }

    fn cost_of_discard(&self, card: Card, left: Hand) -> i32 {
        self.cost_at_rest(left, self.distance(&left.loose.with(card.face()), 1))
    }

    /// Counting chances is the slow part, so it is skipped for a hand that is further than `nearest`.
    fn cost_at_rest(&self, hand: Hand, nearest: u8) -> i32 {
        let distance = self.distance(&hand.loose, 0);
        let chances = if distance > nearest {
            0
        } else {
            self.all_chances(hand)
        };
        let strays = self.config.patterns.shortfall(&hand.loose).strays;
        i32::from(distance) * A_CLAIM
            + i32::from(strays) * A_STRAY
            + LONGEST_WAIT * HALVING_CHANCES / (HALVING_CHANCES + chances)
    }

    /// The chances that a copy of `face` gives to bring a hand nearer than `distance`.
    fn chances(&self, hand: Hand, face: Face, distance: u8) -> i32 {
        let is_never_discarded = face.card().stands_alone();
        let (from_anyone, by_chi) = if is_never_discarded {
            (FROM_ANY_FLIP, FROM_OWN_FLIP)
        } else {
            (FROM_ANY_SEAT, BY_CHI)
        };
        if distance == 1 {
            let wins = hand.wins(self.config, Some(face));
            return if wins { from_anyone } else { 0 };
        }
        let is_nearer = |loose: Tally| self.distance(&loose, 1) < distance;
        let alike = hand
            .after_kai(face)
            .or_else(|| hand.after_peng(self.config, face));
        if alike.is_some_and(|left| is_nearer(left.loose)) {
            return from_anyone;
        }
        let mut chis = self.config.patterns.chis(hand.loose, face);
        let helps = chis.any(|(_, left)| is_nearer(left));
        if helps { by_chi } else { 0 }
    }

    fn distance(&self, loose: &Tally, discards: u8) -> u8 {
        self.config.patterns.shortfall(loose).distance(discards)
    }
}
