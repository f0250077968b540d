//! The sets that lie face up.

use serde::{Deserialize, Serialize};

use super::Tile;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum MeldKind {
    Peng,
    /// Three that were held, and a discard.
    ClaimedKong,
    /// Four that were held.
    ConcealedKong,
    /// A peng, and later the fourth.
    AddedKong,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Meld {
    pub kind: MeldKind,
    pub card: Tile,
}

impl Meld {
    pub fn is_kong(self) -> bool {
        self.kind != MeldKind::Peng
    }

    pub fn tiles(self) -> impl Iterator<Item = Tile> + Clone {
        std::iter::repeat_n(self.card, 3 + usize::from(self.is_kong()))
    }

    /// How many tiles leave the hand as it is laid. That of an added kong has left when it was offered.
    pub(crate) fn tiles_from_hand(self) -> u8 {
        match self.kind {
            MeldKind::Peng => 2,
            MeldKind::ClaimedKong => 3,
            MeldKind::ConcealedKong => 4,
            MeldKind::AddedKong => 0,
        }
    }
}
