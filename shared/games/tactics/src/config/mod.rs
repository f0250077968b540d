//! A rule's `config_json`. The doc comments of its fields are the help texts of the admin's form.

mod check;
pub(crate) mod squad;

use paizhuo_engine::{BuiltInRule, ConfigError, Game, Json, Localised, read_config};
use serde::Deserialize;

use super::{Hero, Id, Map, Squad, Tactics, Terrain};

/// A rule of Tactics.
///
/// 中文：战棋的规则。
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(extend("x-labels-zh" = paizhuo_engine::labels(include_str!("labels.json")))))]
pub struct Config {
    /// Scoring, and what all heroes have in common.
    ///
    /// 中文：计分，以及所有英雄通用的数值。
    pub numbers: Numbers,
    /// Time limits, in seconds.
    ///
    /// 中文：时限，单位是秒。
    pub clocks: Clocks,
    /// For bots and for players who choose none.
    ///
    /// 中文：电脑和没有选英雄的玩家用的阵容。
    pub default_loadout: Squad,
    /// From 3 to 16.
    ///
    /// 中文：英雄，3 到 16 位。
    pub heroes: Vec<Hero>,
    /// From 1 to 16. Each battle draws one.
    ///
    /// 中文：地图，1 到 16 张，每局抽一张。
    pub maps: Vec<Map>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Numbers {
    /// The points that win at once.
    ///
    /// 中文：先得多少分获胜。
    pub winning_points: u8,
    /// For holding the shrine at a cycle's end.
    ///
    /// 中文：一轮结束时占着神坛得几分。
    pub shrine_points: u8,
    /// For each enemy that is knocked out.
    ///
    /// 中文：每击倒一个敌人得几分。
    pub knock_out_points: u8,
    /// After this many cycles, points and then health decide.
    ///
    /// 中文：打满多少轮之后先比分数，再比生命。
    pub cycles: u8,
    /// How many cycles a skill sits out after it is used.
    ///
    /// 中文：技能用过之后休息几轮。
    pub skill_rest: u8,
    /// In charges. No hero holds more.
    ///
    /// 中文：绝招要几点蓄力，也是蓄力的上限。
    pub ultimate_cost: u8,
    /// To each unit in a push into a wall, the edge or a unit.
    ///
    /// 中文：被推着撞上墙、边界或别人时，每人受到的伤害。
    pub collision_damage: u8,
    /// To a unit that is pushed at a pit.
    ///
    /// 中文：被推向深坑时受到的伤害。
    pub pit_damage: u8,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Clocks {
    /// When a bot covers for a player who has not loaded.
    ///
    /// 中文：多久没加载完就由电脑代打。
    pub loading_seconds: u32,
    /// For a whole activation. A table may set its own.
    ///
    /// 中文：一次行动的时间。牌桌可以另设。
    pub turn_seconds: u32,
}

impl Config {
    pub(super) fn read(json: &Json) -> Result<Self, ConfigError> {
        let config = read_config(json)?;
        check::config(&config)?;
        Ok(config)
    }

    pub fn hero(&self, id: Id) -> Option<&Hero> {
        self.heroes.iter().find(|hero| hero.id == id)
    }

    pub fn map(&self, id: Id) -> Option<&Map> {
        self.maps.iter().find(|map| map.id == id)
    }

    pub(super) fn terrain(&self, map: Id) -> &Terrain {
        static BARE: Terrain = Terrain::BARE;
        self.map(map).map_or(&BARE, |map| &map.terrain)
    }
}

pub fn rules() -> Vec<BuiltInRule> {
    let config = Json::canonical_text(include_str!("standard.json"));
    vec![BuiltInRule {
        id: "tactics",
        game: Tactics::ID,
        name: Localised::new("战棋", "Tactics"),
        description: Localised::new(
            "两人各带三位英雄，在七乘七的战场上争夺神坛。不掷骰子，全凭谋略。",
            "Two squads of three heroes fight for a shrine on a small grid, with no dice.",
        ),
        config_json: config.unwrap_or_else(|_| Json::null()),
    }]
}
