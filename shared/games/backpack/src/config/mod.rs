//! A rule's `config_json`. The doc comments of its fields are the help texts of the admin's form.

mod built_in;
mod check;
pub(crate) mod layout;
pub(crate) mod loadout;

use paizhuo_engine::{ConfigError, Json, read_config};
use serde::Deserialize;

pub use built_in::rules;

use self::layout::Spot;
use super::{Board, Id, Loadout, Master, Piece, Skill};

/// A rule of Backpack Duel.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(extend("x-labels-zh" = paizhuo_engine::labels(include_str!("labels.json")))))]
pub struct Config {
    pub board: Board,
    /// What a player may bring.
    ///
    /// 中文：玩家可以带什么。
    pub loadout: LoadoutLimits,
    /// For bots and for players who choose none. Its master and pieces are never locked.
    ///
    /// 中文：电脑和没有选择的玩家用它。其中的主人和装备不用解锁。
    pub default_loadout: Loadout,
    /// When off, everything is unlocked and plays at level 0.
    ///
    /// 中文：关闭后全部解锁，一律按 0 级算。
    pub use_levels: bool,
    pub shots: Shots,
    /// What skills are paid with. A rule without skills may leave it out.
    ///
    /// 中文：使用技能要花能量。没有技能的玩法可以不填。
    #[serde(default)]
    pub energy: Energy,
    pub clocks: Clocks,
    /// Up to 32.
    ///
    /// 中文：最多 32 件。
    pub pieces: Vec<Piece>,
    /// Up to 32. With none, a loadout has no master.
    ///
    /// 中文：最多 32 位。留空则不带主人。
    #[serde(default)]
    pub masters: Vec<Master>,
    /// Every way in which each of `pieces` can lie on the board.
    #[serde(skip)]
    spots: Vec<Vec<Spot>>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct LoadoutLimits {
    /// How many different pieces, from 1 to 10.
    ///
    /// 中文：带几件不同的装备，1 到 10。
    pub pieces: u8,
    /// The fewest cells that they may have in all.
    ///
    /// 中文：合计最少几格。
    pub min_cells: u8,
    /// The most, which is at most half of the board.
    ///
    /// 中文：合计最多几格，不超过背包的一半。
    pub max_cells: u8,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Shots {
    /// What a turn starts with, from 1 to 10.
    ///
    /// 中文：回合开始时有几次，1 到 10。
    pub per_turn: u8,
    /// Each hit earns another shot, until the turn has had this many. Up to 20.
    ///
    /// 中文：每次命中多得一次射击，一回合最多这么多次，不超过 20。
    pub max: u8,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Energy {
    pub per_turn: u8,
    /// The most that a player can hold, up to 50.
    ///
    /// 中文：最多能存多少，不超过 50。
    pub max: u8,
    /// What the player who loses the dice starts with.
    ///
    /// 中文：掷骰输了的一方开局有多少。
    pub second_player: u8,
    /// The charge that a player with any level starts with, below 100. So a first level is soon felt.
    ///
    /// 中文：有等级的玩家开局已攒下百分之几的能量，小于 100。这样升一级很快就见效。
    #[serde(default)]
    pub first_charge: u8,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Clocks {
    /// When the page confirms what is on the board.
    ///
    /// 中文：过了这么多秒，页面自动确认已摆好的装备。
    pub confirm_seconds: u32,
    /// When the pieces are placed at random.
    ///
    /// 中文：过了这么多秒，装备随机摆放。
    pub placement_seconds: u32,
    /// For a whole turn. A table may set its own.
    ///
    /// 中文：整个回合的秒数。每桌可以另设。
    pub turn_seconds: u32,
}

impl Config {
    pub(super) fn read(json: &Json) -> Result<Self, ConfigError> {
        let mut config: Self = read_config(json)?;
        check::parts(&config)?;
        config.spots = (config.pieces.iter())
            .map(|piece| Spot::all(config.board, piece.shape))
            .collect();
        check::default_loadout(&config)?;
        Ok(config)
    }

    pub fn piece(&self, id: &Id) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.id == *id)
    }

    pub fn skill(&self, piece: &Id) -> Option<&Skill> {
        self.piece(piece)?.skill.as_ref()
    }

    pub fn master(&self, id: &Id) -> Option<&Master> {
        self.masters.iter().find(|master| master.id == *id)
    }

    pub(super) fn spots(&self, id: &Id) -> &[Spot] {
        let mut known = self.pieces.iter().zip(&self.spots);
        (known.find(|(piece, _)| piece.id == *id)).map_or(&[], |(_, spots)| spots)
    }
}
