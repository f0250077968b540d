//! Which configs load, and what is said of those that do not.

use paizhuo_engine::{self as engine, Game, Json, Level, Simulation};
use serde_json::{Value, json};

use super::table::{changed, codes, config, standard};
use crate::{FourColor, HouseRules};

#[test]
fn a_config_that_cannot_work_is_refused_with_its_key_and_cause() {
    let (deck, patterns) = ("custom_data.deck_definition", "custom_data.chi_patterns");
    let (melds, scoring) = ("custom_data.meld_definitions", "custom_data.scoring_rules");
    for (section, key, value, cause) in [
        ("meta", "player_count.max", json!(5), "must be 4"),
        (
            "meta",
            "deck_type",
            json!("poker"),
            "must be \"four_color_custom\"",
        ),
        (
            "setup",
            "initial_cards.dealer",
            json!(120),
            "need 180 cards, and the deck has 117",
        ),
        ("setup", "initial_cards.others", json!(33), "need 120 cards"),
        ("setup", "initial_cards.others", json!(0), "from 1 to 255"),
        ("setup", "initial_cards.others", json!("20"), "invalid type"),
        ("setup", "initial_cards.others", json!(20.5), "invalid type"),
        ("setup", "hand_size", json!(20), "unknown field"),
        ("turn", "order", json!("random"), "must be \"clockwise\""),
        ("turn", "actions_allowed", json!(["play"]), "once each"),
        (
            "validation",
            "hu_function",
            json!("myHu"),
            "must be \"validateHu\"",
        ),
        ("clocks", "turn_seconds", json!(-1), "from 1 to 3600"),
        (
            "house_rules",
            "chi_pairs",
            json!("yes"),
            "expected a boolean",
        ),
        (
            "house_rules",
            "flipper_hu",
            json!("never"),
            "`last` or `first`",
        ),
        ("house_rules", "wild_cards", json!(true), "unknown field"),
        (
            "custom_data",
            "action_priorities",
            json!(["hu", "hu", "kai", "chi"]),
            "once each",
        ),
        (
            "custom_data",
            "chi_patterns",
            json!([]),
            "needs single_jiang",
        ),
        (
            "custom_data",
            "chi_patterns",
            json!([{"type": "single_jiang"}]),
            "needs single_jin_tiao",
        ),
        (deck, "suits", json!([]), "must name a colour"),
        (deck, "suits.1", json!("blue"), "unknown variant"),
        (deck, "ranks", json!(["将", "将"]), "twice"),
        (deck, "copies", json!(9), "from 2 to 8"),
        (deck, "special_rank.cards", json!(["公", "公"]), "twice"),
        (melds, "kan.size", json!(4), "must be 3"),
        (melds, "kai.points", json!(i64::MAX), "from 0 to 10000"),
        (melds, "yu", json!({}), "missing field `points`"),
        (patterns, "0.ranks", json!(["车"]), "two ranks or more"),
        (patterns, "0.ranks", json!(["车", "卒"]), "卒 cannot"),
        (patterns, "1.ranks", json!(["将", "车"]), "one sequence"),
        (patterns, "2.ranks", json!(["将"]), "only a sequence"),
        (patterns, "3.type", json!("soldier_diff_3"), "twice"),
        (scoring, "da_hu_multiplier", json!(0), "from 1 to 100"),
        (scoring, "liuju_deck_limit", json!(37), "a stock of only 36"),
    ] {
        let path = format!("{section}.{key}");
        let error = FourColor::config(&Json::of(&changed(&[(&path, value)])))
            .err()
            .expect(&path);
        assert_eq!(
            error.path.replace('[', ".").replace(']', ""),
            format!("config_json.{path}")
        );
        assert!(error.cause.contains(cause), "{error}");
    }
    assert_eq!(
        FourColor::config(&Json::null()).err().unwrap().path,
        "config_json"
    );
}

#[test]
fn options_have_defaults_and_functions_may_be_named() {
    let mut rule = changed(&[
        ("custom_data.deck_definition.copies", Value::Null),
        ("custom_data.scoring_rules.base_points", Value::Null),
        ("setup.determine_dealer_function", json!("determineDealer")),
        ("validation", json!({"chi_function": "validateChi"})),
        ("scoring", json!({"score_function": "calculateFinalScores"})),
    ]);
    rule.as_object_mut()
        .unwrap()
        .retain(|key, _| key != "house_rules" && key != "clocks");
    let config = config(&rule);
    assert_eq!((config.deck().len(), config.base_points), (117, 3));
    assert_eq!((config.turn_seconds, config.claim_seconds), (30, 10));
    assert_eq!(config.house, HouseRules::default());
}

#[test]
fn unusual_configs_that_load_can_be_played_out() {
    let (deck, limit) = (
        "custom_data.deck_definition",
        "custom_data.scoring_rules.liuju_deck_limit",
    );
    let hands = |dealer, others| {
        (
            "setup.initial_cards",
            json!({"dealer": dealer, "others": others}),
        )
    };
    let cards = |suits, ranks, copies, gold| {
        (
            deck,
            json!({"suits": suits, "ranks": ranks, "copies": copies, "special_rank": {"cards": gold}}),
        )
    };
    let patterns = |patterns| ("custom_data.chi_patterns", patterns);
    let long_run = json!({"type": "sequence", "ranks": ["将", "士", "象", "车", "马", "炮"]});
    for changes in [
        vec![hands(1, 1), (limit, json!(0))],
        vec![hands(30, 29), (limit, json!(0))],
        vec![
            hands(100, 40),
            ("custom_data.deck_definition.copies", json!(8)),
        ],
        vec![
            hands(2, 1),
            (limit, json!(0)),
            cards(json!(["red"]), json!(["卒"]), 8, json!([])),
            patterns(json!([])),
        ],
        vec![
            hands(5, 4),
            cards(
                json!(["red", "white"]),
                json!(["将", "卒"]),
                7,
                json!(["男"]),
            ),
            patterns(
                json!([{"type": "single_jiang"}, {"type": "single_jin_tiao"}, {"type": "soldier_diff_3"}]),
            ),
        ],
        vec![patterns(
            json!([long_run, {"type": "single_jiang"}, {"type": "single_jin_tiao"}, {"type": "soldier_diff_4"}]),
        )],
        vec![
            (
                "custom_data.action_priorities",
                json!(["chi", "peng", "kai", "hu"]),
            ),
            ("house_rules.others_claim_first", json!(true)),
        ],
    ] {
        let rules = engine::erase::<FourColor>(config(&changed(&changes)));
        let bots = [Level::Normal, Level::Easy, Level::Random, Level::Hard];
        let summary = Simulation::new(&*rules, &bots, 32, 1).unwrap().run();
        let summary = summary.unwrap_or_else(|error| panic!("{changes:?}: {error}"));
        assert_eq!(summary.mean_score.iter().sum::<f64>(), 0.0, "{changes:?}");
    }
}

#[test]
fn a_rule_lists_one_of_each_of_its_groups() {
    let examples = config(&standard()).examples();
    let written = examples.iter().map(|it| {
        format!(
            "{:?} {} {}",
            it.group.kind,
            codes(&it.group.cards),
            it.points
        )
    });
    let expected = [
        "Single yK 1",
        "Single G1 3",
        "Run yK yA yE 1",
        "Run yR yH yC 1",
        "Soldiers yP rP gP 1",
        "Soldiers yP rP gP wP 2",
        "Pair yA yA 0",
        "Peng yA yA yA 1",
        "Kan yA yA yA 3",
        "Kan G1 G2 G3 9",
        "Kai yA yA yA yA 6",
        "Kai G1 G2 G3 G4 18",
        "Yu yA yA yA yA 8",
        "Yu G1 G2 G3 G4 24",
    ];
    assert_eq!(Vec::from_iter(written), expected);
}
