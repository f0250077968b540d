//! Economies that a host might write.

use paizhuo_engine::testing::{changed, rows};
use serde_json::json;

use super::*;

#[test]
fn the_standard_economy_holds_with_gear_and_without() {
    assert_eq!(terms().check(), Ok(()));
    assert_eq!(Terms::new(Economy::standard(), []).check(), Ok(()));
}

#[test]
fn a_fault_names_its_key() {
    let faults = r#"
        rounds.offline.win_points | 31                                               | rounds.offline.win_points
        stamina.refill_minutes    | 0                                                | stamina.refill_minutes
        sign_in                   | []                                               | sign_in
        sign_in[2]                | {"gold": 5001}                                   | sign_in[2].gold
        sign_in[2]                | {"piece_shards": 30, "shards": {"duel.bow": 21}} | sign_in[2].piece_shards
        sign_in[2]                | {"shards": {"bow": 1}}                           | sign_in[2].shards
        tasks[1].count            | 1                                                | tasks[1]
        sponsor.on                | true                                             | sponsor.name
        sponsor.link              | "javascript:alert(1)"                            | sponsor.link
    "#;
    for [key, value, path] in rows(faults) {
        let mut terms = terms();
        let economy = changed(json!(terms.economy), key, value.parse().unwrap());
        terms.economy = serde_json::from_value(economy).unwrap();
        assert_eq!(terms.check().unwrap_err().path, path);
    }
}
