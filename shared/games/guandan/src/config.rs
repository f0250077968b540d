//! The rule's `config_json`. Every key has a default, so `{}` is the standard game.

use paizhuo_engine::{ConfigError, Json, read_config, require, within};
use serde::{Deserialize, Serialize};

use super::Rank;

/// Guandan for two pairs and two decks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(extend("x-labels-zh" = paizhuo_engine::labels(include_str!("labels.json")))))]
pub struct Config {
    /// The time for a play. 0 is no limit.
    ///
    /// 中文：出牌的时限，单位是秒。0 为不限时。
    #[cfg_attr(feature = "schema", schemars(range(max = 3600)))]
    pub turn_seconds: u32,
    /// The time to pay tribute, or to give a card back. 0 is no limit.
    ///
    /// 中文：进贡或还贡的时限，单位是秒。0 为不限时。
    #[cfg_attr(feature = "schema", schemars(range(max = 3600)))]
    pub tribute_seconds: u32,
    /// What a table's owner may set.
    ///
    /// 中文：桌主可以改的规矩。
    pub house_rules: HouseRules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct HouseRules {
    /// The level at which the match is won: one of 3456789TJQKA.
    ///
    /// 中文：打过哪一级算赢，填 3456789TJQKA 之一。
    pub goal: Rank,
    /// A team that fails this often at the goal drops to 2. 0 is no limit.
    ///
    /// 中文：几次不过就退回打 2。0 为不限。
    #[cfg_attr(feature = "schema", schemars(range(max = 5)))]
    pub tries: u8,
    /// What it takes to win at the goal.
    ///
    /// 中文：怎样才算过关。
    pub finish: Finish,
    /// The levels and the points for coming first and second.
    ///
    /// 中文：双下升几级，也得几分。
    #[cfg_attr(feature = "schema", schemars(range(min = 3, max = 4)))]
    pub one_two_levels: u8,
    /// How each round's level is set.
    ///
    /// 中文：每局打几。
    pub level: Levels,
    /// Who pays tribute.
    ///
    /// 中文：谁要进贡。
    pub tribute: Tribute,
    /// What may be given back for a tribute.
    ///
    /// 中文：还贡可以还什么牌。
    pub give_back: GiveBack,
    /// A seat's count of cards shows from this many down. 0 never shows it, and 27 always does.
    ///
    /// 中文：剩几张时报牌。0 为不报，27 为一直显示。
    #[cfg_attr(feature = "schema", schemars(range(max = 27)))]
    pub announce: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Finish {
    NotLast,
    OneTwo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Levels {
    Climb,
    Two,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Tribute {
    All,
    Opponents,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum GiveBack {
    Low,
    Any,
}

impl Default for HouseRules {
    fn default() -> Self {
        Self {
            goal: Rank::ACE,
            tries: 0,
            finish: Finish::NotLast,
            one_two_levels: 3,
            level: Levels::Climb,
            tribute: Tribute::All,
            give_back: GiveBack::Low,
            announce: 10,
        }
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            turn_seconds: 40,
            tribute_seconds: 30,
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
        let rules = config.house_rules;
        within("turn_seconds", config.turn_seconds, 0, 3600)?;
        within("tribute_seconds", config.tribute_seconds, 0, 3600)?;
        let cause = format!("must be a rank from 3 to A, not {}", rules.goal);
        require(rules.goal <= Rank::ACE, "house_rules.goal", &cause)?;
        within("house_rules.tries", rules.tries, 0, 5)?;
        within("house_rules.one_two_levels", rules.one_two_levels, 3, 4)?;
        within("house_rules.announce", rules.announce, 0, 27)?;
        Ok(config)
    }
}
