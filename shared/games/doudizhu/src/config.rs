//! The rule's `config_json`. Every key has a default, so `{}` is the standard game.

use paizhuo_engine::{ConfigError, Json, read_config, require, within};
use serde::{Deserialize, Serialize};

/// Dou Dizhu with one deck.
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
    /// What each bomb and the rocket multiply the stake by. With wilds, all but a mixed bomb do so twice.
    ///
    /// 中文：每个炸弹或王炸翻几倍。有癞子时，软炸以外的按两个算。
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 4)))]
    pub bomb_multiplier: u32,
    /// What a spring multiplies the stake by.
    ///
    /// 中文：春天或反春翻几倍。
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 4)))]
    pub spring_multiplier: u32,
    /// The time for a bid, a call, a rob or a factor. 0 is no limit.
    ///
    /// 中文：叫分、抢地主和加倍的时限，单位是秒。0 为不限时。
    #[cfg_attr(feature = "schema", schemars(range(max = 3600)))]
    pub bid_seconds: u32,
    /// The time for a play. 0 is no limit.
    ///
    /// 中文：出牌的时限，单位是秒。0 为不限时。
    #[cfg_attr(feature = "schema", schemars(range(max = 3600)))]
    pub turn_seconds: u32,
    /// What a table's owner may set.
    ///
    /// 中文：桌主可以改的规矩。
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
    /// One seat calls, and the others may rob. The last to do either is the landlord.
    ///
    /// 中文：一人叫地主，其他人可以抢，最后叫或抢的当地主。
    Rob,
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
    /// Takes the place of the rule's `bidding`.
    ///
    /// 中文：本桌怎样定地主。不填就按玩法的设置。
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bidding: Option<Bidding>,
    /// Whether each seat seals a factor of 1, 2 or 4 before the first lead.
    ///
    /// 中文：出牌前每人暗选不加倍、加倍或超级加倍，一起亮出。
    pub doubling: bool,
    /// Whether the landlord may lay the hand open before the first lead, which doubles the stake.
    ///
    /// 中文：地主出第一手牌前可以明牌，输赢翻倍。
    pub open_hand: bool,
    /// The most that one peasant wins or pays. 0 is no limit.
    ///
    /// 中文：每个农民一局最多输赢几分。0 为不封顶。
    #[cfg_attr(feature = "schema", schemars(range(max = 1_000_000)))]
    pub cap: u32,
    /// Whether a random rank is wild once the landlord is known.
    ///
    /// 中文：定下地主后，随机一个点数当癞子。
    pub wild: bool,
    /// Two play without threes and fours, and each rob spares the peasant a card.
    ///
    /// 中文：几个人玩。两个人时去掉 3 和 4，每抢一次地主让农民一张牌。
    #[cfg_attr(feature = "schema", schemars(range(min = 2, max = 3)))]
    pub seats: u8,
}

impl Default for HouseRules {
    fn default() -> Self {
        Self {
            card_counter: true,
            bidding: None,
            doubling: false,
            open_hand: false,
            cap: 0,
            wild: false,
            seats: 3,
        }
    }
}

impl HouseRules {
    /// What a peasant wins or pays of `owed`.
    pub fn capped(self, owed: i64) -> i64 {
        match self.cap {
            0 => owed,
            cap => owed.min(cap.into()),
        }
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
    /// The table's way of bidding, or else the rule's.
    pub fn landlord_by(&self) -> Bidding {
        self.house_rules.bidding.unwrap_or(self.bidding)
    }

    /// What the rocket, and any bomb but a mixed one, multiply the stake by.
    pub fn natural_bomb_multiplier(&self) -> u32 {
        (self.bomb_multiplier).saturating_pow(1 + u32::from(self.house_rules.wild))
    }

    pub(super) fn read(json: &Json) -> Result<Self, ConfigError> {
        // Serde would also fill the fields from a list.
        let is_object = json.as_str().starts_with('{');
        require(is_object, "", "must be an object, such as {}")?;
        let config: Self = read_config(json)?;
        within("redeals", config.redeals, 0, 10)?;
        within("base_points", config.base_points, 1, 1000)?;
        within("bomb_multiplier", config.bomb_multiplier, 1, 4)?;
        within("spring_multiplier", config.spring_multiplier, 1, 4)?;
        within("bid_seconds", config.bid_seconds, 0, 3600)?;
        within("turn_seconds", config.turn_seconds, 0, 3600)?;
        within("house_rules.cap", config.house_rules.cap, 0, 1_000_000)?;
        within("house_rules.seats", config.house_rules.seats, 2, 3)?;
        Ok(config)
    }
}
