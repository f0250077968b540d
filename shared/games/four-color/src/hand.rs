//! What a seat's concealed cards can do: be discarded, take a card, or win.

use super::tally::Tally;
use super::{Card, Config, Face, Group, GroupKind};

/// No card ever enters a hand after the deal, so three alike are always a kan.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Hand {
    /// How many kans there are of each face.
    pub(super) kans: Tally,
    /// The other cards.
    pub(super) loose: Tally,
}

/// One way in which a hand may be complete.
pub(super) struct Completion {
    /// The kai or peng that the winning card makes, if it makes one.
    pub(super) claimed: Option<GroupKind>,
    /// All the other cards.
    pub(super) rest: Hand,
}

impl Hand {
    pub(super) fn of(cards: &[Card]) -> Self {
        let mut hand = Self::default();
        for face in cards.iter().map(|card| card.face()) {
            hand.loose[face] += 1;
            if hand.loose[face] == 3 {
                hand.loose[face] = 0;
                hand.kans = hand.kans.with(face);
            }
        }
        hand
    }

    /// Takes this hand's kans out of `pool`.
    pub(super) fn take_kans(self, pool: &mut Vec<Card>) -> Vec<Group> {
        let take = |face| Group::take_alike(GroupKind::Kan, face, pool);
        self.kans.each().map(take).collect()
    }

    /// Each face that may be discarded.
    pub(super) fn free_faces(self) -> impl Iterator<Item = Face> {
        Face::those(move |face| (self.loose[face] > 0) & !face.card().stands_alone())
    }

    /// Each card that may be discarded, with what it would leave.
    pub(super) fn discards(self) -> impl Iterator<Item = (Card, Self)> {
        self.free_faces()
            .filter_map(move |face| Some((face.card(), self.without(&[face])?)))
    }

    /// What is left without these cards, none of which may be in a kan.
    pub(super) fn without(self, faces: &[Face]) -> Option<Self> {
        Some(Self {
            loose: self.loose.without(faces)?,
            ..self
        })
    }

    pub(super) fn after_kai(self, face: Face) -> Option<Self> {
        Some(Self {
            kans: self.kans.without(&[face])?,
            ..self
        })
    }

    pub(super) fn after_peng(self, config: &Config, face: Face) -> Option<Self> {
        self.without(&[face; 2])
            .filter(|_| config.allows_peng(face.card()))
    }

    /// Every way to take in a winning card, or to do without one, whether or not the rest is complete.
    pub(super) fn readings(
        self,
        config: &Config,
        card: Option<Face>,
    ) -> impl Iterator<Item = Completion> {
        let loose = card.map_or(self.loose, |face| self.loose.with(face));
        let peng = card.and_then(|face| self.after_peng(config, face));
        let kai = card.and_then(|face| self.after_kai(face));
        let ways = [
            (None, Some(Self { loose, ..self })),
            (Some(GroupKind::Peng), peng),
            (Some(GroupKind::Kai), kai),
        ];
        ways.into_iter()
            .filter_map(|(claimed, rest)| rest.map(|rest| Completion { claimed, rest }))
    }

    /// Every way to be complete, with a winning card or without one.
    pub(super) fn completions(
        self,
        config: &Config,
        card: Option<Face>,
    ) -> impl Iterator<Item = Completion> {
        self.readings(config, card)
            .filter(|way| config.patterns.is_complete(&way.rest.loose))
    }

    pub(super) fn wins(&self, config: &Config, card: Option<Face>) -> bool {
        let is_far = card.is_some_and(|face| config.patterns.strays_beyond(&self.loose, face));
        !is_far && self.completions(config, card).next().is_some()
    }
}

/// Takes each four alike out of dealt cards.
pub(super) fn take_yus(cards: &mut Vec<Card>) -> Vec<Group> {
    let tally = Tally::of(&*cards);
    let faces = tally
        .faces()
        .flat_map(|face| std::iter::repeat_n(face, usize::from(tally[face] / 4)));
    faces
        .map(|face| Group::take_alike(GroupKind::Yu, face, cards))
        .collect()
}
