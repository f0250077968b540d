//! What hands are worth, as the judge reads them.

use paizhuo_engine::testing::rows;
use paizhuo_engine::{Game, Json, Rng};
use serde_json::{Value, json};

use super::table::{changed, config, putian, standard};
use crate::score::score_hand;
use crate::{Card, FourColor, Rank};

fn judge(rule: &Value, position: &Value) -> Result<Value, String> {
    FourColor::judge(&config(rule), &Json::of(position)).map(|verdict| verdict.parse().unwrap())
}

/// What each loser pays for a hand, written as `concealed cards | group | group`.
fn points(rule: &Value, cards: &str, card: Option<&str>) -> Option<i64> {
    let mut parts = cards.split('|');
    let hand = Vec::from_iter(parts.next().unwrap().split_whitespace());
    let position = json!({"seat": 0, "hand": hand, "melds": Vec::from_iter(parts), "card": card});
    judge(rule, &position).unwrap()["points"].as_i64()
}

#[test]
fn each_group_has_its_points() {
    for (cards, expected) in [
        ("wK", 3 + 1),
        ("G", 3 + 3),
        ("G G", 3 + 6),
        ("gK gA gE", 3 + 1),
        ("yR yH yC", 3 + 1),
        ("yP gP wP", 3 + 1),
        ("yP rP gP wP", 3 + 2),
        ("rE rE", 3),
        ("| peng wH wH wH", 3 + 1),
        ("wH wH wH", 3 + 3),
        ("G1 G2 G5", 3 + 9),
        ("| kai wH wH wH wH", (3 + 6) * 2),
        ("| kai G G G G", (3 + 18) * 2),
        ("| yu wH wH wH wH", (3 + 8) * 2),
        ("wH wH wH wH", (3 + 8) * 2),
        ("G | yu G G G G", (3 + 24 + 3) * 2),
        ("| kai wH wH wH wH | yu gA gA gA gA", (3 + 6 + 8) * 2),
    ] {
        assert_eq!(points(&standard(), cards, None), Some(expected), "{cards}");
    }
}

#[test]
fn the_winning_card_is_read_in_the_way_that_pays_most() {
    for (cards, card, expected) in [
        ("gC", "gC", Some(3)),
        ("gC gC", "gC", Some(3 + 1)),
        ("wK wK", "wK", Some(3 + 3)),
        ("G G", "G", Some(3 + 9)),
        ("gC gC gC", "gC", Some((3 + 6) * 2)),
        ("| kan gC gC gC", "gC", Some((3 + 6) * 2)),
        ("gC gC gC gR gH", "gC", Some(3 + 3 + 1)),
        ("gC gC gR gH", "gC", Some(3 + 1)),
        ("yR yR yH yH yC", "yC", Some(3 + 2)),
        ("yP yP rP rP gP gP", "wP", Some(3 + 2 + 1)),
        ("| peng gC gC gC", "gC", None),
        ("gC gC gC gR", "gH", None),
        ("gR gH", "rC", None),
        ("gA gE", "G", None),
        ("yP yP", "rP", None),
    ] {
        let points = points(&standard(), cards, Some(card));
        assert_eq!(points, expected, "{cards} + {card}");
    }
    assert_eq!(
        points(&putian(), "wK wK | chi gC gC", Some("wK")),
        Some(3 + 3)
    );
}

#[test]
fn every_number_comes_from_the_config() {
    let hand = "yK rR rH rC gK gA gE yP rP gP wE wE wA wA wA | peng yA yA yA | kai G G G G | yu yH yH yH yH | chi G";
    let total = |rule: &Value| points(rule, hand, None).unwrap();
    assert_eq!(total(&standard()), (3 + 4 + 3 + 1 + 18 + 8 + 3) * 2);
    for (key, value, gain) in [
        ("scoring_rules.base_points", json!(4), 2),
        ("scoring_rules.da_hu_multiplier", json!(3), 40),
        ("scoring_rules.jin_tiao_kan_multiplier", json!(4), 12),
        ("meld_definitions.peng.points", json!(2), 2),
        ("meld_definitions.kan.points", json!(5), 4),
        ("meld_definitions.kai.points", json!(7), 6),
        ("meld_definitions.yu.points", json!(12), 8),
        ("meld_definitions.pair", json!({"points": 5}), 10),
        ("chi_patterns.0.points", json!(7), 12),
        ("chi_patterns.1.points", json!(8), 14),
        ("chi_patterns.2.points", json!(9), 16),
        ("chi_patterns.4.points", json!(10), 18),
        ("chi_patterns.5.points", json!(13), 20),
    ] {
        let rule = changed(&[(&format!("custom_data.{key}"), value)]);
        assert_eq!(total(&rule), 80 + gain, "{key}");
    }
    let rule = changed(&[
        ("custom_data.scoring_rules.jin_tiao_yu_multiplier", json!(5)),
        ("custom_data.meld_definitions.chi.points", json!(20)),
        (
            "custom_data.chi_patterns.3",
            json!({"type": "soldier_diff_4"}),
        ),
    ]);
    assert_eq!(
        points(&rule, "yP rP gP wP G G G G", None),
        Some((3 + 20 + 40) * 2)
    );
}

#[test]
fn a_verdict_has_the_groups_and_every_seat_s_net() {
    let others = json!({"0": ["kan yE yE yE", "peng wR wR wR"], "3": ["yu rA rA rA rA"]});
    let judged = |seat: Value, card| {
        judge(
            &standard(),
            &json!({"seat": seat, "hand": ["G4", "gH"], "card": card, "others": others, "note": 1}),
        )
    };
    let groups = json!([
        {"kind": "pair", "cards": ["gH", "gH"], "points": 0},
        {"kind": "single", "cards": ["G"], "points": 3},
    ]);
    assert_eq!(
        judged(json!(1), "gH"),
        Ok(json!({"points": 6, "big": false, "nets": [-8, 18, -17, 7], "groups": groups}))
    );
    assert_eq!(
        judged(json!(1), "gC"),
        Ok(json!({"points": null, "big": null, "nets": null, "groups": []}))
    );
    assert_eq!(
        judged(Value::Null, "gH"),
        Ok(json!({"points": null, "big": null, "nets": [1, -11, -11, 21], "groups": []}))
    );
}

#[test]
fn codes_may_be_typed_loosely() {
    let clean = json!({"seat": 0, "hand": ["gR", "gH", "G", "G2"], "card": "gC", "melds": ["peng rR rR rR"], "others": {"1": ["kan wK wK wK"]}});
    let loose = json!({"seat": 0, "hand": [" GR", "ｇＨ", "g ", "Ｇ２"], "card": "\u{feff}g c\r\n", "melds": [" PENG　rr RR  ｒＲ "], "others": {" １": ["Kan WK wk Wk"]}});
    assert_eq!(judge(&standard(), &clean).unwrap()["points"], 11);
    assert_eq!(judge(&standard(), &loose), judge(&standard(), &clean));
}

#[test]
fn a_bad_position_is_refused_with_its_cause() {
    let faults = r#"
        "hu"                                           | invalid type: string
        {"hand": []}                                   | missing field `seat`
        {"seat": 4}                                    | there is no seat 4
        {"seat": -1}                                   | seat: invalid value
        {"seat": 0, "hand": "rR"}                      | hand: invalid type
        {"seat": 0, "hand": ["rR", "bR"]}              | hand[1]: "bR" is not a card
        {"seat": 0, "card": "G6"}                      | card: "G6" is not a card
        {"seat": 0, "card": ""}                        | card: "" is not a card
        {"seat": 0, "melds": ["rR rH rC"]}             | melds[0]: a group starts with
        {"seat": 0, "melds": ["chi"]}                  | melds[0]: these cards are not a chi
        {"seat": 0, "melds": ["chi rR rH gC"]}         | melds[0]: these cards are not a chi
        {"seat": 0, "melds": ["chi rR rR"]}            | melds[0]: these cards are not a chi
        {"seat": 0, "melds": ["peng G G G"]}           | melds[0]: these cards are not a peng
        {"seat": 0, "others": {"1": ["kai rR rR rR"]}} | others.1[0]: these cards are not a kai
        {"seat": 0, "others": {"4": []}}               | others: "4" is not a seat
        {"seat": 0, "others": {"0": ["kan rR rR rR"]}} | seat 0 declares hu
    "#;
    let refuses = |position: Value, start| {
        let error = judge(&standard(), &position).unwrap_err();
        assert!(error.starts_with(start), "{error}");
    };
    for [position, start] in rows(faults) {
        refuses(position.parse().unwrap(), start);
    }
    let five = json!({"seat": 0, "hand": ["rR"], "card": "rR", "others": {"1": ["kan rR rR rR"]}});
    refuses(five, "the position has more of rR");
    let hoard = json!({"seat": 0, "hand": vec!["G"; 600]});
    refuses(hoard, "the position has more of G than the deck's 5");
}

/// The standard rule's best total for cards with no kan, found by trying every split.
fn best_split(cards: &[Card]) -> Option<i64> {
    let Some((first, others)) = cards.split_first() else {
        return Some(0);
    };
    let splits = (0..1u32 << others.len())
        .filter(|bits| bits.count_ones() < 4)
        .filter_map(|bits| {
            let part = |side| {
                (0..others.len())
                    .filter(move |place| bits >> place & 1 == side)
                    .map(|place| others[place])
            };
            let group = Vec::from_iter([*first].into_iter().chain(part(1)));
            let ranks: String = group.iter().map(|card| card.glyph()).collect();
            let one_colour = group.iter().all(|card| card.colour() == first.colour());
            let all_differ = group.windows(2).all(|pair| pair[0] != pair[1]);
            let points = match ranks.as_str() {
                "将" => 1,
                "将士象" | "车马炮" if one_colour => 1,
                "卒卒卒" if all_differ => 1,
                "卒卒卒卒" if all_differ => 2,
                _ if group == [*first; 2] && first.rank() != Some(Rank::General) => 0,
                _ => return None,
            };
            Some(points + best_split(&Vec::from_iter(part(0)))?)
        });
    splits.max()
}

#[test]
fn the_solved_tables_agree_with_trying_every_split() {
    let (config, mut rng, mut wins) = (config(&standard()), Rng::from_number(1), 0);
    let faces = super::table::cards("yK yA yE yR yH yC yP rP gP wP");
    for _ in 0..600 {
        let mut hand = faces.repeat(2);
        rng.shuffle(&mut hand);
        hand.truncate(2 + rng.below(11) as usize);
        hand.sort();
        let expected = best_split(&hand).map(|points| points + 3);
        let score = score_hand(&config, &[], &hand, None);
        assert_eq!(score.map(|score| score.points), expected, "{hand:?}");
        wins += u32::from(expected.is_some());
    }
    assert!(wins >= 10, "{wins}");
}
