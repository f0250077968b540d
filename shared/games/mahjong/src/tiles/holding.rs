//! All the tiles of one seat, and what would complete them.

use super::{Counts, HAND, Meld, SETS, Suit, Tile, missing_for_pairs, missing_for_sets};

#[derive(Clone, Copy, Debug)]
pub struct Holding<'a> {
    pub concealed: Counts,
    pub melds: &'a [Meld],
    /// The suit that it cannot win with.
    pub void: Option<Suit>,
}

impl Holding<'_> {
    pub fn with(self, tile: Tile) -> Self {
        let concealed = self.concealed.with(tile);
        Self { concealed, ..self }
    }

    pub fn without(self, tile: Tile) -> Option<Self> {
        let concealed = self.concealed.without(tile, 1)?;
        Some(Self { concealed, ..self })
    }

    /// The suits that it can win with.
    pub fn suits(&self) -> &'static [Suit] {
        match self.void {
            None => &Suit::ALL,
            Some(Suit::Characters) => &[Suit::Dots, Suit::Bamboo],
            Some(Suit::Dots) => &[Suit::Characters, Suit::Bamboo],
            Some(Suit::Bamboo) => &[Suit::Characters, Suit::Dots],
        }
    }

    /// How many of its tiles count towards a hand's size: three for a kong.
    pub fn size(&self) -> usize {
        self.concealed.total() + 3 * self.melds.len()
    }

    /// Concealed and melded together.
    pub fn all(&self) -> Counts {
        let melded = self.melds.iter().flat_map(|meld| meld.tiles());
        melded.fold(self.concealed, Counts::with)
    }

    pub fn has_void_tiles(&self) -> bool {
        self.void.is_some_and(|void| {
            self.concealed.total_of(void) > 0 || self.melds.iter().any(|it| it.card.suit() == void)
        })
    }

    pub(crate) fn sets_wanted(&self) -> usize {
        SETS.saturating_sub(self.melds.len())
    }

    /// How many tiles it must still take in to be complete.
    pub fn missing(&self) -> u8 {
        let for_sets = missing_for_sets(&self.concealed, self.suits(), self.sets_wanted());
        match self.melds {
            [] => for_sets.min(missing_for_pairs(&self.concealed, self.suits())),
            _ => for_sets,
        }
    }

    pub fn is_complete(&self) -> bool {
        self.size() == HAND + 1 && self.missing() == 0 && !self.has_void_tiles()
    }

    /// The tiles that would complete it, in order, whether or not any is left.
    pub fn waits(&self) -> Vec<Tile> {
        if self.missing() != 1 {
            return Vec::new();
        }
        let completes = |tile: &Tile| self.with(*tile).is_complete();
        Tile::all().filter(completes).collect()
    }
}
