//! Which configs load, and what is said of those that do not.

use paizhuo_engine::Level;
use paizhuo_engine::testing::{assert_refuses, simulate};
use serde_json::{Value, json};

use super::table::{changed, codes, config, standard};
use crate::{FourColor, HouseRules};

#[test]
fn a_config_that_cannot_work_is_refused_with_its_key_and_cause() {
    let faults = r#"
        meta.player_count.max      | 5        | must be 4
        meta.deck_type             | "poker"  | must be "four_color_custom"
        setup.initial_cards.dealer | 120      | need 180 cards, and the deck has 117
        setup.initial_cards.others | 33       | need 120 cards
        setup.initial_cards.others | 0        | from 1 to 255
        setup.initial_cards.others | "20"     | invalid type
        setup.initial_cards.others | 20.5     | invalid type
        setup.hand_size            | 20       | unknown field
        turn.order                 | "random" | must be "clockwise"
        turn.actions_allowed       | ["play"] | once each
        validation.hu_function     | "myHu"   | must be "validateHu"
        clocks.turn_seconds        | -1       | from 1 to 3600
        house_rules.chi_pairs      | "yes"    | expected a boolean
        house_rules.flipper_hu     | "never"  | `last` or `first`
        house_rules.wild_cards     | true     | unknown field
                                   | null     | invalid type
    "#;
    let custom_faults = r#"
        custom_data.action_priorities                  | ["hu", "hu", "kai", "chi"] | once each
        custom_data.chi_patterns                       | []                         | needs single_jiang
        custom_data.chi_patterns                       | [{"type": "single_jiang"}] | needs single_jin_tiao
        custom_data.deck_definition.suits              | []                         | must name a colour
        custom_data.deck_definition.suits[1]           | "blue"                     | unknown variant
        custom_data.deck_definition.ranks              | ["将", "将"]                 | twice
        custom_data.deck_definition.copies             | 9                          | from 2 to 8
        custom_data.deck_definition.special_rank.cards | ["公", "公"]                 | twice
        custom_data.meld_definitions.kan.size          | 4                          | must be 3
        custom_data.meld_definitions.kai.points        | 9223372036854775807        | from 0 to 10000
        custom_data.meld_definitions.yu                | {}                         | missing field `points`
        custom_data.chi_patterns[0].ranks              | ["车"]                      | two ranks or more
        custom_data.chi_patterns[0].ranks              | ["车", "卒"]                 | 卒 cannot
        custom_data.chi_patterns[1].ranks              | ["将", "车"]                 | one sequence
        custom_data.chi_patterns[2].ranks              | ["将"]                      | only a sequence
        custom_data.chi_patterns[3].type               | "soldier_diff_3"           | twice
        custom_data.scoring_rules.da_hu_multiplier     | 0                          | from 1 to 100
        custom_data.scoring_rules.liuju_deck_limit     | 37                         | a stock of only 36
    "#;
    assert_refuses::<FourColor>(&standard(), faults);
    assert_refuses::<FourColor>(&standard(), custom_faults);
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
    let limit = "custom_data.scoring_rules.liuju_deck_limit";
    let hands = |dealer, others| {
        let sizes = json!({"dealer": dealer, "others": others});
        ("setup.initial_cards", sizes)
    };
    let cards = |suits: &[&str], ranks: &[&str], copies, gold: &[&str]| {
        let deck = json!({"suits": suits, "ranks": ranks, "copies": copies, "special_rank": {"cards": gold}});
        ("custom_data.deck_definition", deck)
    };
    let priorities = json!(["chi", "peng", "kai", "hu"]);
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
            cards(&["red"], &["卒"], 8, &[]),
            patterns(json!([])),
        ],
        vec![
            hands(5, 4),
            cards(&["red", "white"], &["将", "卒"], 7, &["男"]),
            patterns(
                json!([{"type": "single_jiang"}, {"type": "single_jin_tiao"}, {"type": "soldier_diff_3"}]),
            ),
        ],
        vec![patterns(
            json!([long_run, {"type": "single_jiang"}, {"type": "single_jin_tiao"}, {"type": "soldier_diff_4"}]),
        )],
        vec![
            ("custom_data.action_priorities", priorities),
            ("house_rules.others_claim_first", json!(true)),
        ],
    ] {
        let bots = [Level::Normal, Level::Easy, Level::Random, Level::Hard];
        let summary = simulate::<FourColor>(config(&changed(&changes)), &bots, 32);
        assert_eq!(summary.mean_score.iter().sum::<f64>(), 0.0, "{changes:?}");
    }
}

#[test]
fn a_rule_lists_one_of_each_of_its_groups() {
    let examples = config(&standard()).examples();
    let written = examples.iter().map(|it| {
        let (kind, cards) = (it.group.kind, codes(&it.group.cards));
        format!("{kind:?} {cards} {}", it.points)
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
