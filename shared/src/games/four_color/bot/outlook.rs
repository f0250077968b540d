//! How the normal bot weighs a hand: how many claims it is from complete, and how many unseen cards
//! would bring it one nearer.

use crate::games::four_color::hand::Hand;
use crate::games::four_color::insight::unseen;
use crate::games::four_color::tally::Tally;
use crate::games::four_color::{Action, Config, Face, Sight};

// Costs stand for the time until a win. They were chosen by simulating rounds against the easy bot.
/// The cost of each claim that a hand still needs.
const A_CLAIM: i32 = 1000;
/// The wait for the next useful card costs this, divided by [`FEW_CHANCES`] plus the hand's chances.
const THE_WAIT: i32 = 24_000;
const FEW_CHANCES: i32 = 8;
/// A kai doubles a win and earns side payments, which is worth some delay.
const KAI_BONUS: i32 = 2000;

// The chances that one unseen copy gives, by the seats that it may come from.
const FROM_ANY_SEAT: i32 = 4;
const FROM_ANY_FLIP: i32 = 3;
const BY_CHI: i32 = 2;
const FROM_OWN_FLIP: i32 = 1;

pub(super) struct Outlook<'a> {
    config: &'a Config,
    unseen: Tally,
}

impl<'a> Outlook<'a> {
    pub(super) fn new(view: Sight<'a>) -> Self {
        Self {
            config: view.config,
            unseen: unseen(view),
        }
    }

    /// `left` is the hand that `action` leaves.
    pub(super) fn cost(&self, action: &Action, left: Hand) -> i32 {
        match action {
            Action::Kai {} => self.cost_before_discard(left) - KAI_BONUS,
            Action::Chi { .. } | Action::Peng {} => self.cost_before_discard(left),
            _ => self.cost_at_rest(left),
        }
    }

    fn cost_before_discard(&self, hand: Hand) -> i32 {
        if hand.wins(self.config, None) {
            return -KAI_BONUS;
        }
        hand.discards()
            .map(|(_, left)| self.cost_at_rest(left))
            .min()
            .unwrap_or(0)
    }

    fn cost_at_rest(&self, hand: Hand) -> i32 {
        let distance = self.distance(&hand.loose, 0);
        let chances: i32 = self
            .unseen
            .faces()
            .map(|face| i32::from(self.unseen[face]) * self.chances(hand, face, distance))
            .sum();
        i32::from(distance) * A_CLAIM + THE_WAIT / (FEW_CHANCES + chances)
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
            return if hand.wins(self.config, Some(face)) {
                from_anyone
            } else {
                0
            };
        }
        let is_nearer = |loose: Tally| self.distance(&loose, 1) < distance;
        let alike = hand
            .after_kai(face)
            .or_else(|| hand.after_peng(self.config, face));
        if alike.is_some_and(|left| is_nearer(left.loose)) {
            from_anyone
        } else if self
            .config
            .patterns
            .chis(hand.loose, face)
            .any(|(_, left)| is_nearer(left))
        {
            by_chi
        } else {
            0
        }
    }

    /// How many claims the cards need to win, after `discards` that are due first.
    ///
    /// Each group that lacks a card takes a claim. Every claim but the last sheds a stray, and the
    /// last may pair one instead of finishing a group.
    fn distance(&self, loose: &Tally, discards: u8) -> u8 {
        let mut fewest = u8::MAX;
        for (short, strays) in (0..).zip(self.config.patterns.strays(loose)) {
            let strays = strays.saturating_sub(discards);
            let claims = if strays == short {
                short + 1
            } else {
                strays.max(short)
            };
            fewest = fewest.min(claims);
        }
        fewest
    }
}
