//! What a player brings to a duel, and whether a rule allows it.

use paizhuo_engine::{Gear, GearKind, Localised};
use serde::{Deserialize, Serialize};

use super::layout;
use crate::{Config, Id, MAX_LEVEL, Refusal};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Loadout {
    /// Left out in a rule without masters.
    ///
    /// 中文：没有主人的玩法不用填。
    #[serde(default)]
    pub master: Option<Pick>,
    pub pieces: Vec<Pick>,
}

/// A master or a piece, at a level.
///
/// 中文：一位主人或一件装备，以及等级。
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Pick {
    pub id: Id,
    /// From 0 to 5.
    ///
    /// 中文：0 到 5。
    #[serde(default)]
    pub level: u8,
}

impl From<&str> for Pick {
    fn from(id: &str) -> Self {
        Self {
            id: id.into(),
            level: 0,
        }
    }
}

impl Loadout {
    /// The master, then the pieces.
    pub fn picks(&self) -> impl Iterator<Item = &Pick> {
        self.master.iter().chain(&self.pieces)
    }

    pub fn piece(&self, id: &Id) -> Option<&Pick> {
        self.pieces.iter().find(|pick| pick.id == *id)
    }

    /// How many cells its pieces have in all.
    pub fn size(&self, config: &Config) -> u8 {
        (self.pieces.iter())
            .filter_map(|pick| config.piece(&pick.id))
            .map(|piece| piece.shape.cells().count())
            .fold(0, u8::saturating_add)
    }

    /// Whether the rule allows it. One that it allows can always be placed.
    pub fn check(&self, config: &Config) -> Result<(), Refusal> {
        let limits = config.loadout;
        match &self.master {
            None if !config.masters.is_empty() => return Err(Refusal::MasterMissing),
            Some(pick) if config.master(&pick.id).is_none() => return Err(Refusal::UnknownMaster),
            _ => {}
        }
        if self.pieces.len() != usize::from(limits.pieces) {
            return Err(Refusal::PieceCount);
        }
        for pick in &self.pieces {
            config.piece(&pick.id).ok_or(Refusal::UnknownPiece)?;
            if self.pieces.iter().filter(|it| it.id == pick.id).count() > 1 {
                return Err(Refusal::PieceRepeated);
            }
        }
        if self.picks().any(|pick| pick.level > MAX_LEVEL) {
            return Err(Refusal::NoSuchLevel);
        }
        match self.size(config) {
            size if size < limits.min_cells => Err(Refusal::TooFewCells),
            size if size > limits.max_cells => Err(Refusal::TooManyCells),
            _ => (layout::packed(config, self).map(drop)).ok_or(Refusal::DoesNotFit),
        }
    }

    /// The same master and pieces at other levels, such as a profile's after an upgrade.
    pub fn at_levels(&self, level: impl Fn(&Id) -> u8) -> Self {
        let levelled = |pick: &Pick| Pick {
            id: pick.id.clone(),
            level: level(&pick.id).min(MAX_LEVEL),
        };
        Self {
            master: self.master.as_ref().map(levelled),
            pieces: self.pieces.iter().map(levelled).collect(),
        }
    }

    /// With everything at level 0, as rated play has it.
    pub fn levelled_down(&self) -> Self {
        self.at_levels(|_| 0)
    }
}

/// The masters and the pieces, as progression knows them.
pub(crate) fn gear(config: &Config) -> Vec<Gear> {
    let masters = (config.masters.iter()).map(|it| (GearKind::Master, &it.id, &it.name, true));
    let pieces = config.pieces.iter();
    let pieces = pieces.map(|it| (GearKind::Piece, &it.id, &it.name, it.skill.is_some()));
    let all = masters.chain(pieces).filter(|_| config.use_levels);
    all.map(|(kind, id, name, has_levels)| Gear {
        id: id.as_str().to_owned(),
        name: Localised::new(&name.zh, &name.en),
        kind,
        starter: config.default_loadout.picks().any(|pick| pick.id == *id),
        max_level: if has_levels { MAX_LEVEL } else { 0 },
    })
    .collect()
}
