//! Every house rule and seat count conforms, and a bad config names its key.

use paizhuo_engine::conformance::assert_conforms;
use paizhuo_engine::testing::assert_refuses;
use paizhuo_engine::{BuiltInRule, Json};
use serde_json::{Value, json};

use crate::Mahjong;

/// Between them they have each value of each switch, each seat count and both numbers of suits.
pub(super) fn variants() -> [Value; 6] {
    let patterns = ["terminals", "jiang", "concealed", "simples", "heavenly"];
    [
        json!({}),
        json!({"exchange": true, "passed_peng": true, "call_transfer": true, "pig_pays": true, "cap": 4}),
        json!({"river": true, "suits": 2, "self_draw": "fan", "cap": 6, "patterns": patterns}),
        json!({"seats": 3, "exchange": true, "self_draw": "none", "cap": 2}),
        json!({"seats": 3, "suits": 3, "river": true, "pig_pays": true, "call_transfer": true}),
        json!({"seats": 2, "exchange": true, "passed_peng": true, "cap": 5}),
    ]
}

#[test]
fn every_house_rule_and_seat_count_conforms() {
    let rules = variants().map(|house_rules| BuiltInRule {
        config_json: Json::of(&json!({ "house_rules": house_rules })),
        ..crate::rules().remove(0)
    });
    assert_conforms::<Mahjong>(&rules);
}

#[test]
fn a_bad_value_is_refused_at_its_key() {
    let faults = r#"
        turn_seconds          | 3601               | from 0 to 3600
        house_rules.cap       | 7                  | from 2 to 6
        house_rules.seats     | 1                  | from 2 to 4
        house_rules.suits     | 1                  | from 2 to 3
        house_rules.self_draw | "twice"            | twice
        house_rules.patterns  | ["jiang", "jiang"] | twice"#;
    assert_refuses::<Mahjong>(&json!({"house_rules": {}}), faults);
}
