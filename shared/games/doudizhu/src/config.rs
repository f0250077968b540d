//! The rule's `config_json`. Every key has a default, so `{}` is the standard game.

use paizhuo_engine::{ConfigError, Json, read_config, require, within};
use serde::{Deserialize, Serialize};

/// Dou Dizhu for three seats and 54 cards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(extend("x-labels-zh" = paizhuo_engine::labels(include_str!("labels.json")))))]
pub struct Config {
    /// How the landlord is chosen.
    ///
    /// 中文：怎样定地主。
    pub bidding: Bidding,
    /// After this many deals that everyone passed, the first seat must bid.
    ///
    /// 中文：都不叫分时最多重发几次，之后第一个人必须叫。
    #[cfg_attr(feature = "schema", schemars(range(max = 10)))]
    pub redeals: u32,
    /// What each point of the bid is worth.
    ///
    /// 中文：每叫 1 分值多少分。
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 1000)))]
    pub base_points: u32,
    /// What each bomb and the rocket multiply the stake by.
    ///
    /// 中文：每个炸弹或王炸翻几倍。
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 4)))]
    pub bomb_multiplier: u32,
    /// What a spring multiplies the stake by.
    ///
    /// 中文：春天或反春翻几倍。
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 4)))]
    pub spring_multiplier: u32,
    /// The time for a bid. 0 is no limit.
    ///
    /// 中文：叫分的时限，单位是秒。0 为不限时。
    #[cfg_attr(feature = "schema", schemars(range(max = 3600)))]
    pub bid_seconds: u32,
    /// The time for a play. 0 is no limit.
    ///
    /// 中文：出牌的时限，单位是秒。0 为不限时。
    #[cfg_attr(feature = "schema", schemars(range(max = 3600)))]
    pub turn_seconds: u32,
    /// Switches that a table's owner may set.
    ///
    /// 中文：桌主可以改的开关。
    pub house_rules: HouseRules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Bidding {
    /// Seats bid 1, 2 or 3, and the top bidder is the landlord.
    ///
    /// 中文：叫 1、2 或 3 分，叫得最高的当地主。
    Points,
    /// A random seat is the landlord at a bid of 1.
    ///
    /// 中文：随机一人当地主，按叫 1 分算。
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct HouseRules {
    /// Whether the table shows how many cards of each rank are unseen.
    ///
    /// 中文：是否显示记牌器。
    pub card_counter: bool,
}

impl Default for HouseRules {
    fn default() -> Self {
        Self { card_counter: true }
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            bidding: Bidding::Points,
            redeals: 3,
            base_points: 1,
            bomb_multiplier: 2,
            spring_multiplier: 2,
            bid_seconds: 20,
            turn_seconds: 30,
            house_rules: HouseRules::default(),
        }
    }
}

impl Config {
    pub(super) fn read(json: &Json) -> Result<Self, ConfigError> {
        // Serde would also fill the fields from a list.
        let is_object = json.as_str().starts_with('{');
        require(is_object, "", "must be an object, such as {}")?;
        let config: Self = read_config(json)?;
        within("redeals", config.redeals, 0, 10)?;
        // These limits keep the stake of 14 bombs and a spring exact in JavaScript.
        within("base_points", config.base_points, 1, 1000)?;
        within("bomb_multiplier", config.bomb_multiplier, 1, 4)?;
        within("spring_multiplier", config.spring_multiplier, 1, 4)?;
        within("bid_seconds", config.bid_seconds, 0, 3600)?;
        within("turn_seconds", config.turn_seconds, 0, 3600)?;
        Ok(config)
    }
}
