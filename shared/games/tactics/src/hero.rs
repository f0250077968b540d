//! Heroes and their abilities, as a rule describes them.

use paizhuo_engine::Localised;
use serde::{Deserialize, Serialize};

use super::Id;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Hero {
    pub id: Id,
    /// What players read.
    ///
    /// 中文：玩家看到的名字。
    pub name: Localised,
    /// How the hero and the effects of its abilities are drawn. It changes no rule.
    ///
    /// 中文：英雄的形象和招式的特效，不影响规则。
    pub figure: Figure,
    /// From 1 to 20.
    ///
    /// 中文：生命，1 到 20。
    pub health: u8,
    /// The most steps in one move, from 1 to 8.
    ///
    /// 中文：一次最多走几步，1 到 8。
    #[serde(rename = "move")]
    pub steps: u8,
    /// It can be used in every activation.
    ///
    /// 中文：普攻，每次行动都能用。
    pub attack: Ability,
    /// It rests after each use.
    ///
    /// 中文：技能，用过之后要休息。
    pub skill: Ability,
    /// It costs charges.
    ///
    /// 中文：绝招，要消耗蓄力。
    pub ultimate: Ability,
}

impl Hero {
    pub fn ability(&self, slot: Slot) -> &Ability {
        match slot {
            Slot::Attack => &self.attack,
            Slot::Skill => &self.skill,
            Slot::Ultimate => &self.ultimate,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Figure {
    Guard,
    Archer,
    Mage,
    Rider,
    Healer,
    Rogue,
}

/// Which of a hero's three abilities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Slot {
    Attack,
    Skill,
    Ultimate,
}

impl Slot {
    pub const ALL: [Self; 3] = [Self::Attack, Self::Skill, Self::Ultimate];
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Ability {
    /// What players read.
    ///
    /// 中文：玩家看到的名字。
    pub name: Localised,
    /// What must be on the cell that is aimed at.
    ///
    /// 中文：瞄准的格子上要有什么。
    #[serde(default)]
    pub target: Target,
    /// How far away the target may be, in steps along rows and columns.
    ///
    /// 中文：目标可以离多远，按横竖的步数算。
    #[serde(default)]
    pub range: Range,
    /// The target must be in the hero's row or column.
    ///
    /// 中文：目标必须在同一行或同一列。
    #[serde(default)]
    pub straight: bool,
    /// It needs no line of sight.
    ///
    /// 中文：不受墙的遮挡。
    #[serde(default)]
    pub over_walls: bool,
    /// How the hero gets to the target first.
    ///
    /// 中文：出招前怎样接近目标。
    #[serde(default)]
    pub approach: Approach,
    /// The cells that it covers.
    ///
    /// 中文：作用的范围。
    #[serde(default)]
    pub area: Area,
    /// Who in that area is affected.
    ///
    /// 中文：范围里的哪些人受影响。
    #[serde(default)]
    pub affects: Affects,
    /// Up to 20.
    ///
    /// 中文：伤害，最多 20。
    #[serde(default)]
    pub damage: u8,
    /// More damage to a unit that one of the hero's allies adjoins.
    ///
    /// 中文：有队友紧挨着目标时多造成的伤害。
    #[serde(default)]
    pub flank_bonus: u8,
    /// Up to 20.
    ///
    /// 中文：治疗，最多 20。
    #[serde(default)]
    pub heal: u8,
    /// How many cells it pushes away from the hero, up to 6.
    ///
    /// 中文：把人推开几格，最多 6。
    #[serde(default)]
    pub push: u8,
    /// Those affected cannot move or dash in their next activation.
    ///
    /// 中文：定身：下次行动时不能移动或冲锋。
    #[serde(default)]
    pub root: bool,
    /// The hero may move once more afterwards.
    ///
    /// 中文：出招后可以再移动一次。
    #[serde(default)]
    pub move_again: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// An enemy.
    ///
    /// 中文：敌人。
    #[default]
    Enemy,
    /// An ally, or the hero itself if the range starts at 0.
    ///
    /// 中文：队友。距离从 0 算起时也可以是自己。
    Ally,
    /// Any unit.
    ///
    /// 中文：任何人。
    Unit,
    /// Any cell but a wall.
    ///
    /// 中文：墙以外的任何格子。
    Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Range {
    /// 0 is the hero's own cell.
    ///
    /// 中文：最近几步。0 是自己所在的格子。
    pub min: u8,
    /// 12 is the whole board.
    ///
    /// 中文：最远几步。12 就是全场。
    pub max: u8,
}

impl Default for Range {
    fn default() -> Self {
        Self { min: 1, max: 1 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Approach {
    /// It stays where it is.
    ///
    /// 中文：原地不动。
    #[default]
    Stay,
    /// It runs in a line to the cell before the target.
    ///
    /// 中文：沿直线冲到目标面前。
    Dash,
    /// It jumps to the nearest free cell beside the target.
    ///
    /// 中文：跳到目标身边最近的空格。
    Leap,
    /// It changes places with the target.
    ///
    /// 中文：和目标交换位置。
    Swap,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Area {
    /// The target alone.
    ///
    /// 中文：只有目标。
    #[default]
    Single,
    /// The target and the four cells beside it.
    ///
    /// 中文：目标和它上下左右的四格。
    Cross,
    /// Three by three around the target.
    ///
    /// 中文：以目标为中心的九宫格。
    Square,
    /// From the hero through the target, to the end of the range or a wall.
    ///
    /// 中文：从英雄穿过目标的直线，到最远距离或墙为止。
    Line,
    /// The whole board.
    ///
    /// 中文：全场。
    Board,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Affects {
    /// Enemies.
    ///
    /// 中文：敌人。
    #[default]
    Enemies,
    /// The hero's own squad.
    ///
    /// 中文：己方，包括自己。
    Allies,
    /// Both squads.
    ///
    /// 中文：不分敌我。
    Everyone,
}
