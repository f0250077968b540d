//! Pieces and masters, as a rule describes them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Board, Cell, Cells, Shape};

pub const MAX_LEVEL: u8 = 5;
/// The charge that turns into one energy.
pub const FULL_CHARGE: u8 = 100;

/// Names a piece or a master. No two in a rule share one.
///
/// 中文：装备或主人的标识，同一种玩法里不能重复。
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
    ///
    /// 中文：消耗几点能量。
    pub cost: u8,
    pub effect: Effect,
    /// The charge that each cast gives back, at levels 1 to 5.
    ///
    /// 中文：1 到 5 级时，每次使用返还百分之几的能量。
    #[serde(default)]
    pub levels: Edges,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// Shoots every cell of an area.
    ///
    /// 中文：射击一片范围里的每一格。
    Shoot(Shape),
    /// Shoots a cell and its mirror through the centre.
    ///
    /// 中文：射击一格，以及与它中心对称的那一格。
    ShootMirror,
    /// Counts the unhit piece cells in an area.
    ///
    /// 中文：数出一片范围里还没被打中的装备格。
    Count(Shape),
    /// Counts the unhit piece cells in a row, and those in a column.
    ///
    /// 中文：分别数出一行和一列里还没被打中的装备格。
    CountLines,
    /// Tells the distance to the nearest unhit piece cell.
    ///
    /// 中文：测出到最近一个没被打中的装备格有多远。
    Measure,
    /// Secretly guards an own cell against one shot.
    ///
    /// 中文：暗中护住自己的一格，挡下一次射击。
    Guard,
    /// Secretly moves an own unhit piece.
    ///
    /// 中文：暗中挪动自己一件没被打中的装备。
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
    ///
    /// 中文：1 到 5 级时，每回合多得百分之几的能量。
    #[serde(default)]
    pub levels: Edges,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Passive {
    /// Starts with this much more energy.
    ///
    /// 中文：开局多这么多能量。
    StartingEnergy(u8),
    /// Starts with an area of this shape counted, at a random place.
    ///
    /// 中文：开局在随机位置侦察这个形状的一片范围。
    StartingCount(Shape),
    /// Gains this much energy on sinking a piece.
    ///
    /// 中文：每击毁一件装备得这么多能量。
    EnergyOnSinking(u8),
    /// Gets more shots in the turn after losing a piece, for each of the first `losses`.
    ///
    /// 中文：损失装备后的下一回合多几次射击，只算前 `losses` 件。
    ShotsOnLoss { shots: u8, losses: u8 },
}

/// Five amounts of charge, none below the one before. 100 charge is 1 energy. A master's are at most
/// 100, and a skill's are at most its cost.
///
/// 中文：五个数，各不小于前一个。攒满 100 得 1 点能量。主人的最多 100，技能的不超过它的消耗。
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
