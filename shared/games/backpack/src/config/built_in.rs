//! The two rules that every server has.

use paizhuo_engine::{BuiltInRule, Game, Json, Localised};

use crate::Backpack;

pub fn rules() -> Vec<BuiltInRule> {
    let rule = |id, name, description, config| BuiltInRule {
        id,
        game: Backpack::ID,
        name,
        description,
        config_json: Json::canonical_text(config).unwrap_or_else(|_| Json::null()),
    };
    vec![
        rule(
            "backpack",
            Localised::new("背包斗斗棋", "Backpack Duel"),
            Localised::new(
                "两人各把五件装备藏进背包，轮流射击、施放技能，先击毁对方全部装备的人获胜。",
                "Two players each hide five pieces of gear, then hunt the other's with shots and skills.",
            ),
            include_str!("standard.json"),
        ),
        rule(
            "backpack-classic",
            Localised::new("经典背包斗斗棋", "Classic Backpack Duel"),
            Localised::new(
                "十乘十的背包，五件长条装备，每回合一发，没有技能。",
                "Five straight pieces on ten by ten cells. One shot a turn, and no skills.",
            ),
            include_str!("classic.json"),
        ),
    ]
}
