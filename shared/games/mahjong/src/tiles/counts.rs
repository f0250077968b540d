//! Tiles as a count of each kind.

use std::ops::{Index, IndexMut};

use super::{Suit, Tile};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts([u8; Tile::KINDS]);

impl Counts {
    pub fn of(tiles: &[Tile]) -> Self {
        tiles.iter().copied().collect()
    }

    pub fn with(mut self, tile: Tile) -> Self {
        self[tile] = self[tile].saturating_add(1);
        self
    }

    /// `None` unless it has that many copies.
    pub fn without(mut self, tile: Tile, copies: u8) -> Option<Self> {
        self[tile] = self[tile].checked_sub(copies)?;
        Some(self)
    }

    pub fn total(&self) -> usize {
        self.0.iter().map(|count| usize::from(*count)).sum()
    }

    /// By rank, from 1.
    pub fn of_suit(&self, suit: Suit) -> &[u8] {
        &self.0[9 * suit as usize..][..9]
    }

    pub fn total_of(&self, suit: Suit) -> usize {
        self.of_suit(suit).iter().map(|it| usize::from(*it)).sum()
    }

    /// One tile of each kind that it has, in order.
    pub fn kinds(self) -> impl Iterator<Item = Tile> + Clone {
        Tile::all().filter(move |tile| self[*tile] > 0)
    }

    /// Every tile, in order.
    pub fn tiles(self) -> Vec<Tile> {
        let copies = |tile| std::iter::repeat_n(tile, self[tile].into());
        Tile::all().flat_map(copies).collect()
    }
}

impl FromIterator<Tile> for Counts {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        tiles.into_iter().fold(Self::default(), Self::with)
    }
}

impl Index<Tile> for Counts {
    type Output = u8;

    fn index(&self, tile: Tile) -> &u8 {
        &self.0[tile.index()]
    }
}

impl IndexMut<Tile> for Counts {
    fn index_mut(&mut self, tile: Tile) -> &mut u8 {
        &mut self.0[tile.index()]
    }
}
