//! The two rules that every server has. They differ only in their house rules.

use paizhuo_engine::{BuiltInRule, Game, Json, Localised};
use serde_json::Value;

use super::{DealerAfterDraw, DealerAfterWin, FlipperHu, HouseRules};
use crate::FourColor;

const PUTIAN: HouseRules = HouseRules {
    chi_pairs: true,
    peng_generals: false,
    others_claim_first: false,
    flipper_hu: FlipperHu::First,
    dealer_after_small_win: DealerAfterWin::Winner,
    dealer_after_big_win: DealerAfterWin::OppositeFlips,
    dealer_after_draw: DealerAfterDraw::OppositeFlips,
};

pub fn rules() -> Vec<BuiltInRule> {
    vec![
        BuiltInRule {
            id: "four-color",
            game: FourColor::ID,
            name: Localised::new("四色牌", "Four Colour Cards"),
            description: Localised::new(
                "四人对局，吃、碰、开，先把手里的牌全部凑成组的人胡牌。",
                "Four players claim cards to form groups. The first whose cards all fit wins.",
            ),
            config_json: with_house_rules(HouseRules::default()),
        },
        BuiltInRule {
            id: "four-color-putian",
            game: FourColor::ID,
            name: Localised::new("莆田四色牌", "Putian Four Colour Cards"),
            description: Localised::new(
                "莆田玩法：可以吃成对子，将不能碰，很少流局。",
                "As played in Putian: you may take a card to make a pair, so rounds seldom end in a draw.",
            ),
            config_json: with_house_rules(PUTIAN),
        },
    ]
}

fn with_house_rules(house: HouseRules) -> Json {
    let mut config: Value = serde_json::from_str(include_str!("standard.json")).unwrap_or_default();
    config["house_rules"] = serde_json::to_value(house).unwrap_or_default();
    Json::canonical(&config)
}
