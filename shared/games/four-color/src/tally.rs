//! Cards counted by face.

use std::ops::{Index, IndexMut};

use super::{Card, Face};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally([u8; Face::COUNT]);

impl Tally {
    pub(super) fn of<'a>(cards: impl IntoIterator<Item = &'a Card>) -> Self {
        let mut tally = Self::default();
        for card in cards {
            let count = &mut tally[card.face()];
            *count = count.saturating_add(1);
        }
        tally
    }

    /// The faces of which there is a card, in order.
    pub(super) fn faces(self) -> impl Iterator<Item = Face> {
        Face::those(move |face| self[face] > 0)
    }

    /// The face of each card, in order.
    pub(super) fn each(self) -> impl Iterator<Item = Face> {
        (self.faces()).flat_map(move |face| std::iter::repeat_n(face, self[face].into()))
    }

    pub(super) fn total(self) -> usize {
        self.0.iter().copied().map(usize::from).sum()
    }

    pub(super) fn with(mut self, face: Face) -> Self {
        self[face] = self[face].saturating_add(1);
        self
    }

    /// What is left, or `None` if a card is missing.
    pub(super) fn without(mut self, faces: &[Face]) -> Option<Self> {
        for face in faces {
            self[*face] = self[*face].checked_sub(1)?;
        }
        Some(self)
    }
}

impl Index<Face> for Tally {
    type Output = u8;

    fn index(&self, face: Face) -> &u8 {
        &self.0[face.index()]
    }
}

impl IndexMut<Face> for Tally {
    fn index_mut(&mut self, face: Face) -> &mut u8 {
        &mut self.0[face.index()]
    }
}
