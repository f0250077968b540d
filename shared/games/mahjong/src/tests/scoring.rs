//! Fans and waits, through the judge.

use paizhuo_engine::testing::rows;
use paizhuo_engine::{Game, Json};
use serde_json::{Value, json};

use super::table::housed;
use crate::Mahjong;

fn judge(house_rules: Value, position: &Value) -> Result<Value, String> {
    let verdict = Mahjong::judge(&housed(house_rules), &Json::of(position))?;
    Ok(verdict.parse().unwrap())
}

/// Each row has a hand, its melds, a tile and the fan.
fn assert_fans(house_rules: &Value, table: &str) {
    for [hand, melds, tile, fan] in rows(table) {
        let melds = Vec::from_iter(melds.split_terminator(", "));
        let position = json!({"hand": hand, "melds": melds, "tile": tile});
        let verdict = judge(house_rules.clone(), &position).unwrap();
        assert_eq!(verdict["fan"].to_string(), fan, "{position}");
    }
}

#[test]
fn the_judge_gives_the_rule_book_s_example() {
    let position = json!({
        "hand": "1113m456p", "melds": ["peng 9m", "kong 2p"], "void": "s", "tile": "2m",
        "how": ["self_draw"], "title": "ignored",
    });
    let verdict = json!({"fan": 1, "pay": 3, "waits": ["2m", "3m"], "best": 1});
    assert_eq!(judge(json!({}), &position), Ok(verdict));
}

#[test]
fn fans_add_up_and_the_best_reading_counts() {
    let table = "
        12345678m23455p  |                                    | 9m | 0
        12345678m23455p  |                                    | 1p | null
        111222333m4445p  |                                    | 5p | 1
        1122334455667m   |                                    | 7m | 4
        1111m2222p33445p |                                    | 5p | 4
        5p               | peng 1m, peng 2m, kong 3m, peng 9p | 5p | 3
        78m55p           | peng 9m, peng 1p, peng 2p          | 9m | 1";
    assert_fans(&json!({}), table);
}

#[test]
fn patterns_count_only_where_they_are_chosen() {
    let table = "
        123789m11123p99p |                  | 1p | 4
        123789m1239p     | peng 1s          | 9p | 2
        222555m8p        | peng 2p, peng 5p | 8p | 4
        234567m23455p67p |                  | 8p | 2";
    let all = json!({"patterns": ["terminals", "jiang", "concealed", "simples"]});
    assert_fans(&all, table);
    assert_fans(&json!({}), "222555m8p | peng 2p, peng 5p | 8p | 1");
}

#[test]
fn a_wait_may_be_dead_but_not_a_fifth_concealed_tile() {
    let pengs = |third| json!(["peng 2p", "peng 3p", third]);
    let four = judge(
        json!({}),
        &json!({"hand": "9999m", "melds": pengs("peng 4p")}),
    )
    .unwrap();
    assert_eq!((&four["waits"], &four["best"]), (&json!([]), &Value::Null));
    let five = judge(
        json!({}),
        &json!({"hand": "9m111p", "melds": pengs("peng 9m")}),
    )
    .unwrap();
    assert_eq!((&five["waits"], &five["best"]), (&json!(["9m"]), &json!(2)));
    let pig = judge(json!({}), &json!({"hand": "12345678m23455p", "void": "p"})).unwrap();
    assert_eq!(pig["waits"], json!([]));
}

#[test]
fn a_bad_position_gets_its_cause() {
    let table = r#"
        {"hand": "123m"}                                             | make 3
        {"hand": "1111m234567899p", "tile": "1m"}                    | only four of 1m
        {"hand": "123x"}                                             | hand: "123x"
        {"hand": "123"}                                              | hand: "123"
        {"hand": "1m", "melds": ["chow 1m"]}                         | melds: "chow 1m"
        {"hand": "1m", "tile": "0m"}                                 | "0m"
        {"hand": "1m", "how": ["luck"]}                              | luck
        {"hand": "12345678m23455p", "how": ["robbing", "self_draw"]} | not self-drawn"#;
    for [position, cause] in rows(table) {
        let error = judge(json!({}), &position.parse().unwrap()).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
