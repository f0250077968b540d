//! The play of a round by ranks alone, with no wilds, events or settlement.

use paizhuo_pieces::cards::Counts;
use paizhuo_pieces::search::{CERTAIN, Net, chance};

use super::moves::each_play;
use super::outline::{Outline, Outlines};
use super::{Policy, Sight, VALUE};
use crate::{Pattern, Play};

#[derive(Clone, Copy)]
pub struct Sketch {
    pub(crate) hands: [Outline; 3],
    /// The cards that two seats leave unseen.
    pub(super) undealt: Counts,
    pub(super) seats: u8,
    /// How many cards a peasant may still hold when it goes out.
    pub(super) spare: u8,
    pub turn: u8,
    /// The play to beat, and whose it is.
    pub(crate) standing: Option<(u8, Pattern)>,
    /// How many have been played in it.
    pub(crate) bombs: u8,
}

/// A play or a pass, and the hand that it leaves.
#[derive(Clone, Copy)]
pub struct Step {
    pub play: Option<Play>,
    pub(crate) rest: Outline,
}

impl PartialEq for Step {
    fn eq(&self, other: &Self) -> bool {
        (self.play, self.rest.hand) == (other.play, other.rest.hand)
    }
}

impl Step {
    pub fn explodes(&self) -> bool {
        self.play.is_some_and(|play| play.pattern.kind.explodes())
    }
}

impl Sketch {
    /// The landlord leads. Between two seats, the third hand is the cards that nobody has.
    pub fn new(hands: [Counts; 3], seats: u8, spare: u8, outlines: &mut Outlines) -> Self {
        let dealt = |role: u8| Some(hands[usize::from(role)]).filter(|_| role < seats);
        Self {
            hands: [0, 1, 2].map(|role| outlines.of(dealt(role).unwrap_or_default())),
            undealt: if seats == 2 { hands[2] } else { Counts::NONE },
            seats,
            spare,
            turn: 0,
            standing: None,
            bombs: 0,
        }
    }

    /// As [`Self::new`] takes them.
    pub(crate) fn cards(&self) -> [Counts; 3] {
        let [landlord, first, second] = self.hands.map(|it| it.hand);
        [landlord, first, second + self.undealt]
    }

    pub(super) fn hand(&self, role: u8) -> &Outline {
        &self.hands[usize::from(role)]
    }

    pub(super) fn after_role(&self, role: u8) -> u8 {
        if role + 1 == self.seats { 0 } else { role + 1 }
    }

    /// How many cards a role must shed, if it holds `hand`.
    pub(super) fn needs(&self, role: u8, hand: Counts) -> u8 {
        (hand.total()).saturating_sub(if role == 0 { 0 } else { self.spare })
    }

    /// How many the role that is nearest to going out must shed.
    pub(crate) fn least_need(&self) -> u8 {
        let needs = (0..self.seats).map(|role| self.needs(role, self.hand(role).hand));
        needs.min().unwrap_or(0)
    }

    /// Whether the landlord has won, once somebody is out.
    pub fn result(&self) -> Option<bool> {
        let (role, _) = self.standing?;
        (self.needs(role, self.hand(role).hand) == 0).then_some(role == 0)
    }

    pub fn after(mut self, step: &Step) -> Self {
        self.take(step);
        self
    }

    pub(crate) fn take(&mut self, step: &Step) {
        if let Some(play) = step.play {
            self.hands[usize::from(self.turn)] = step.rest;
            self.standing = Some((self.turn, play.pattern));
            self.bombs += u8::from(step.explodes());
        }
        self.turn = self.after_role(self.turn);
        self.standing.take_if(|(role, _)| *role == self.turn);
    }

    /// Puts the choices of the seat on turn into `steps`. One that goes out is the only one.
    pub fn list(&self, outlines: &mut Outlines, steps: &mut Vec<Step>) {
        let rest = *self.hand(self.turn);
        let (hand, to_beat) = (rest.hand, self.standing.map(|(_, pattern)| pattern));
        steps.clear();
        steps.extend(to_beat.map(|_| Step { play: None, rest }));
        let mut last = None;
        each_play(hand, to_beat, outlines, |play, outlines| {
            let (rest, play) = (outlines.of(hand - play.cards), Some(play));
            if self.needs(self.turn, rest.hand) == 0 {
                last = Some(steps.len());
            }
            steps.push(Step { play, rest });
        });
        if let Some(last) = last {
            steps.swap(0, last);
            steps.truncate(1);
        }
    }

    /// What the policy thinks of each step.
    pub(crate) fn rate(&self, policy: &Policy, steps: &[Step]) -> impl Iterator<Item = i32> {
        let sight = Sight::of(self);
        let units = policy.add(Net::BLANK, &sight.features);
        (steps.iter()).map(move |step| policy.answer(units, &sight.features_of(step)))
    }

    /// The landlord's chance.
    pub(crate) fn chance(&self) -> i64 {
        match self.result() {
            Some(won) => CERTAIN * i64::from(won),
            // Nothing is certain until it has happened.
            None => chance(VALUE.answer(Net::BLANK, &self.features())).clamp(1, CERTAIN - 1),
        }
    }
}
