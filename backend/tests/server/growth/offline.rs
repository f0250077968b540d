//! Records of rounds that were played on a device.

use super::*;
use crate::harness::{Game, play_offline};

/// The record of a round against easy bots.
fn play(rule: &Value, seed: u8, house_rules: Value, loadout: Value) -> Value {
    let key = hex::encode([seed; 32]);
    let table = json!({"rule": rule, "house_rules": house_rules, "level": "easy", "key": key});
    play_offline(table, loadout)
}

fn plain(rule: &Value, seed: u8) -> Value {
    play(rule, seed, Value::Null, Value::Null)
}

fn rule(user: &Client, id: &str) -> Value {
    user.get(&format!("/api/collections/rules/records/{id}"))
        .ok()
}

fn upload(user: &Client, record: &Value) -> String {
    user.operate(json!({"offline_round": {"record": record}}))
}

#[test]
fn a_record_pays_once_across_all_users_up_to_the_daily_cap_and_moves_no_rating() {
    let server = server(&[]);
    (server.admin()).edit_economy(|economy| economy["rounds"]["offline_a_day"] = 2.into());
    let (user, other) = (server.guest(), server.guest());
    let mut rule = rule(&user, "four-color");
    let first = plain(&rule, 1);
    assert_eq!(upload(&user, &first), "applied");
    for uploader in [&user, &other] {
        assert_eq!(upload(uploader, &first), "already_counted");
    }
    rule["revision"] = 0.into();
    let second = play(&rule, 2, json!({"chi_pairs": true}), Value::Null);
    assert_eq!(upload(&user, &second), "applied");
    let paid = user.ledger();
    assert_eq!(upload(&user, &plain(&rule, 3)), "applied");
    assert_eq!(user.profile()["last_round"]["unpaid"], "offline_cap");
    assert_eq!((user.ledger(), other.ledger()), (paid, Vec::new()));

    let boards = user.get("/api/leaderboards/four-color").ok();
    assert_eq!(boards["bots"]["me"]["rounds"], 2);
    assert_eq!(boards["people"]["total"], 0);
    assert_eq!(boards["rating"]["total"], 0);
}

#[test]
fn an_online_rounds_record_does_not_pay_again() {
    let server = server(&[]);
    let record = Game::started(&server, 1, json!({})).finish();
    assert_eq!(upload(&server.guest(), &record), "already_counted");
}

#[test]
fn only_a_sound_record_of_a_stored_rule_and_an_owned_loadout_pays() {
    let server = server(&[]);
    let user = server.guest();
    let duel = rule(&user, DUEL);
    let edited = |pointer: &str, value: Value| {
        let mut rule = duel.clone();
        *rule.pointer_mut(pointer).unwrap() = value;
        plain(&rule, 1)
    };
    let bringing = |loadout| play(&duel, 1, Value::Null, loadout);
    let mut forged = plain(&duel, 1);
    forged["outcome"]["winners"] = json!([0, 1]);
    let mut scripted = plain(&duel, 1);
    scripted["rule"]["game"] = "script".into();
    scripted["rule"]["source"] = "for (;;) {}".into();
    for (record, reason) in [
        (json!("a win, honestly"), "record_invalid"),
        (forged, "record_invalid"),
        (scripted, "rule_unknown"),
        (edited("/id", json!("chess")), "rule_unknown"),
        (edited("/revision", json!(2)), "rule_unknown"),
        (edited("/config_json/shots/max", json!(9)), "rule_unknown"),
        (bringing(duel_loadout("scout", 0)), "locked"),
        (
            bringing(duel_loadout("quartermaster", 1)),
            "level_not_reached",
        ),
    ] {
        assert_eq!(upload(&user, &record), reason);
    }
    assert_eq!(user.profile()["version"], 0);
    assert_eq!(upload(&user, &plain(&duel, 1)), "applied");
}
