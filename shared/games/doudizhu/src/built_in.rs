//! The textbook game, and the sets of options that people know from the apps.

use paizhuo_engine::{BuiltInRule, Game, Json, Localised};

use super::{Bidding, Config, DouDizhu, HouseRules};

pub fn rules() -> Vec<BuiltInRule> {
    let rule = |id, name, description, bidding, house_rules| BuiltInRule {
        id,
        game: DouDizhu::ID,
        name,
        description,
        config_json: Json::of(&Config {
            bidding,
            house_rules,
            ..Config::default()
        }),
    };
    let plain = HouseRules::default();
    let raised = HouseRules {
        doubling: true,
        open_hand: true,
        ..plain
    };
    vec![
        rule(
            DouDizhu::ID,
            Localised::new("斗地主", "Dou Dizhu"),
            Localised::new(
                "三人叫分争地主，两个农民联手，先出完牌的一方获胜。",
                "Three players bid to be the landlord, who races two peasants to empty a hand.",
            ),
            Bidding::Points,
            plain,
        ),
        rule(
            "doudizhu-rob",
            Localised::new("抢地主", "Call and Rob"),
            Localised::new(
                "叫地主、抢地主，还能加倍和明牌，输赢一路翻倍。",
                "Dou Dizhu in which players call and rob to be the landlord, double, and may play an open hand.",
            ),
            Bidding::Rob,
            raised,
        ),
        rule(
            "doudizhu-laizi",
            Localised::new("癞子斗地主", "Wild Dou Dizhu"),
            Localised::new(
                "每局抽一个点数当癞子，能当王以外的任何牌，炸弹更多。",
                "Call and rob, with one rank drawn to be wild in each round, and so more bombs.",
            ),
            Bidding::Rob,
            HouseRules {
                wild: true,
                ..raised
            },
        ),
        rule(
            "doudizhu-two",
            Localised::new("二人斗地主", "Dou Dizhu for Two"),
            Localised::new(
                "两个人玩，去掉 3 和 4。每抢一次地主，就要让农民一张牌。",
                "One against one, without threes and fours. Each rob spares the peasant a card.",
            ),
            Bidding::Rob,
            HouseRules { seats: 2, ..plain },
        ),
    ]
}
