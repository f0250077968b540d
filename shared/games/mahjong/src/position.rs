//! One hand away from any table, for the judge and the calculator.

use serde::{Deserialize, Serialize};

use crate::tiles::{COPIES, Counts, HAND, Holding, Meld, Suit, Tile};
use crate::{HouseRules, How, Score, score};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    /// The concealed tiles before `tile`.
    pub hand: Vec<Tile>,
    pub melds: Vec<Meld>,
    pub void: Option<Suit>,
    pub tile: Option<Tile>,
    pub how: How,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    #[error("hand and melds must make {HAND} tiles, with a kong as three, and make {0}")]
    Size(usize),
    #[error("there are only four of {0}")]
    FifthCopy(Tile),
    #[error("how: a robbed tile is not self-drawn")]
    RobbedAndDrawn,
}

impl Position {
    pub fn holding(&self) -> Holding<'_> {
        Holding {
            concealed: Counts::of(&self.hand),
            melds: &self.melds,
            void: self.void,
        }
    }

    /// Every tile in it.
    pub fn all(&self) -> Counts {
        (self.tile.into_iter()).fold(self.holding().all(), Counts::with)
    }

    pub fn check(&self) -> Result<(), PositionError> {
        let (size, all) = (self.hand.len() + 3 * self.melds.len(), self.all());
        if size != HAND {
            return Err(PositionError::Size(size));
        }
        if let Some(tile) = all.kinds().find(|tile| all[*tile] > COPIES) {
            return Err(PositionError::FifthCopy(tile));
        }
        if self.how.robbing && self.how.self_draw {
            return Err(PositionError::RobbedAndDrawn);
        }
        Ok(())
    }

    /// `None` without a win.
    pub fn score(&self, house: &HouseRules) -> Option<Score> {
        score(house, self.holding().with(self.tile?), self.how)
    }
}
