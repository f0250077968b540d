//! The points on which regions and families differ. The defaults are the standard rule.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct HouseRules {
    /// A chi may lay a pair.
    ///
    /// 中文：可以吃对子。
    pub chi_pairs: bool,
    /// Generals may be taken in a peng.
    ///
    /// 中文：将可以碰。
    pub peng_generals: bool,
    /// Another seat's kai or peng beats a hu by the seat that flipped the card.
    ///
    /// 中文：别家的开或碰优先于翻牌者的胡。
    pub others_claim_first: bool,
    /// Where the seat that flipped a card comes, when several seats declare hu on it.
    ///
    /// 中文：几家同胡一张翻牌时，翻牌者排最前还是最后。
    pub flipper_hu: FlipperHu,
    /// Who deals after a win without a kai or yu (小胡).
    ///
    /// 中文：小胡之后谁坐庄。
    pub dealer_after_small_win: DealerAfterWin,
    /// Who deals after a win with a kai or yu (大胡).
    ///
    /// 中文：大胡之后谁坐庄。
    pub dealer_after_big_win: DealerAfterWin,
    /// Who deals after a draw (流局).
    ///
    /// 中文：流局之后谁坐庄。
    pub dealer_after_draw: DealerAfterDraw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum FlipperHu {
    Last,
    First,
}

/// With `opposite_flips`, the seat opposite the winner flips a card whose colour counts off the dealer.
///
/// 中文：选 `opposite_flips` 时，胡牌者的对家翻一张牌，按颜色数出庄家。
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum DealerAfterWin {
    Unchanged,
    Winner,
    OppositeWinner,
    OppositeFlips,
}

/// With `opposite_flips`, the seat opposite the dealer flips a card whose colour counts off the next.
///
/// 中文：选 `opposite_flips` 时，庄家的对家翻一张牌，按颜色数出下一个庄家。
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum DealerAfterDraw {
    Unchanged,
    OppositeFlips,
}

impl Default for HouseRules {
    fn default() -> Self {
        Self {
            chi_pairs: false,
            peng_generals: true,
            others_claim_first: false,
            flipper_hu: FlipperHu::Last,
            dealer_after_small_win: DealerAfterWin::Unchanged,
            dealer_after_big_win: DealerAfterWin::OppositeWinner,
            dealer_after_draw: DealerAfterDraw::Unchanged,
        }
    }
}
