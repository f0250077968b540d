//! Pieces and masters, as a rule describes them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Board, Cell, Cells, Shape};

pub const MAX_LEVEL: u8 = 5;
/// The charge that turns into one energy.
pub const FULL_CHARGE: u8 = 100;

/// Names a piece or a master. No two in a rule share one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Id(Arc<str>);

impl Id {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Id {
    fn from(id: &str) -> Self {
        Self(id.into())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Name {
    pub zh: String,
    pub en: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Piece {
    pub id: Id,
    pub name: Name,
    pub shape: Shape,
    #[serde(default)]
    pub skill: Option<Skill>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Skill {
    /// In energy.
    pub cost: u8,
    pub effect: Effect,
    /// The charge that each cast gives back, at levels 1 to 5.
    #[serde(default)]
    pub levels: Edges,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// Shoots every cell of an area.
    Shoot(Shape),
    /// Shoots a cell and its mirror through the centre.
    ShootMirror,
    /// Counts the unhit piece cells in an area.
    Count(Shape),
    /// Counts the unhit piece cells in a row, and those in a column.
    CountLines,
    /// Tells the distance to the nearest unhit piece cell.
    Measure,
    /// Secretly guards an own cell against one shot.
    Guard,
    /// Secretly moves an own unhit piece.
    Move,
}

impl Effect {
    /// The cells that it covers when aimed at a cell, for a preview. A moved piece covers those of
    /// its [`super::Placement`].
    pub fn area(self, board: Board, aim: Cell, rotation: u8) -> Cells {
        let Some(mirror) = board.mirror(aim) else {
            return Cells::NONE;
        };
        match self {
            Self::Shoot(shape) | Self::Count(shape) => shape.turned(rotation).around(board, aim),
            Self::ShootMirror => [aim, mirror].into_iter().collect(),
            Self::CountLines => (board.cells()).those(|it| it.col == aim.col || it.row == aim.row),
            Self::Measure | Self::Guard | Self::Move => aim.into(),
        }
    }

    /// How many rotations give different areas.
    pub fn rotations(self) -> u8 {
        match self {
            Self::Shoot(shape) | Self::Count(shape) => shape.rotations(),
            _ => 1,
        }
    }

    pub fn shoots(self) -> bool {
        matches!(self, Self::Shoot(_) | Self::ShootMirror)
    }

    /// Whether it is aimed at the caster's own backpack, in secret.
    pub fn is_defensive(self) -> bool {
        matches!(self, Self::Guard | Self::Move)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Master {
    pub id: Id,
    pub name: Name,
    pub passive: Passive,
    /// The charge that each turn gives, at levels 1 to 5.
    #[serde(default)]
    pub levels: Edges,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Passive {
    /// Starts with this much more energy.
    StartingEnergy(u8),
    /// Starts with an area of this shape counted, at a random place.
    StartingCount(Shape),
    /// Gains this much energy on sinking a piece.
    EnergyOnSinking(u8),
    /// Gets more shots in the turn after losing a piece, for each of the first `losses`.
    ShotsOnLoss { shots: u8, losses: u8 },
}

/// Five amounts of charge, each up to 100 and none below the one before. 100 charge is 1 energy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Edges(pub [u8; MAX_LEVEL as usize]);

impl Edges {
    /// The charge at a level: none at level 0.
    pub fn at(self, level: u8) -> u8 {
        let place = level.checked_sub(1).map(usize::from);
        (place.and_then(|place| self.0.get(place).copied())).unwrap_or(0)
    }
}
