//! Operations over HTTP and the socket, saved values, and the switch.

use paizhuo_shared::progression::Terms;
use paizhuo_shared::protocol::Edition;

use super::*;
use crate::harness::{Game, Socket, assert_has, each};

fn save(key: &str, value: Value, at: u64) -> Value {
    json!({"save": {"key": key, "value": value, "at": at}})
}

#[test]
fn fifty_concurrent_claims_or_purchases_pay_once() {
    let server = server(&[]);
    let (user, admin) = (server.guest(), server.admin());
    admin.grant(&user, json!({"gold": 10_000, "shards": {DAGGER: 100}}));
    let edition: Edition = serde_json::from_str(&user.get("/api/economy").text).unwrap();
    let (terms, day): (Terms, _) = (edition.terms.unwrap(), edition.calendar.day);
    let price = terms.offers(day)[0].price;
    for operation in [
        json!({"sign_in": {"day": day}}),
        json!({"claim_milestone": {"goal": "sign_ins:1"}}),
        json!({"buy": {"day": day, "offer": 0, "price": price}}),
        json!({"raise": {"gear": DAGGER, "level": 1}}),
    ] {
        let results = fifty_at_once(|_| user.operate(operation.clone()));
        assert_eq!(
            results,
            json!({"applied": 1, "already_done": 49}),
            "{operation}"
        );
    }
    assert_eq!(user.profile()["gold"], 10_000 + 150 + 50 - price - 40);
    assert_eq!(user.ledger()[0]["version"], 5);
}

#[test]
fn an_id_applies_once_over_either_route_and_other_sockets_are_told() {
    let mut server = server(&[]);
    let user = server.guest();
    let [mut sender, mut follower, mut stranger] = [(); 3].map(|()| Socket::welcomed(&user));
    follower.send(json!({"type": "sync"}));
    assert_eq!(follower.until("synced")["profile"]["version"], 0);

    let claim = json!({"claim_milestone": {"goal": "sign_ins:1"}});
    let operations = [claim, json!({"sign_in": {"day": user.today()}})].map(|it| identified(&it));
    let request = json!({"type": "sync", "operations": operations});
    sender.send(request.clone());
    let first = sender.until("synced");
    assert_eq!(first["results"][0]["error"]["reason"], "not_reached");
    assert_eq!(first["results"][1]["error"], Value::Null);
    assert_eq!(follower.drain(), [json!({"type": "profile_changed"})]);
    assert_eq!((sender.drain().len(), stranger.drain().len()), (0, 0));
    sender.send(json!({"type": "sync", "operations": [{"id": "x", "operation": "fly"}]}));
    assert_eq!(sender.until("sync_failed")["code"], "bad_request");

    server.restart();
    let again = user.post(SYNC, request).ok();
    assert_has(
        &again,
        json!({"results": first["results"], "profile": first["profile"]}),
    );
    assert_eq!(again["profile"]["gold"], 150);
}

#[test]
fn bad_requests_and_other_days_change_nothing() {
    let server = server(&[]);
    let user = server.guest();
    let day = user.today().as_u64().unwrap();
    for day in [day - 1, day + 1] {
        assert_eq!(user.operate(json!({"sign_in": {"day": day}})), "day_over");
    }
    let good = identified(&json!({"sign_in": {"day": day}}));
    let unnamed = json!({"id": "", "operation": good["operation"]});
    for operations in [json!([good, unnamed]), json!(vec![&good; 33])] {
        user.post(SYNC, json!({"operations": operations}))
            .is("400 bad_request");
    }
    let borrowed = json!({"user_id": server.guest().id, "operations": [good]});
    user.post(SYNC, borrowed).is("403 forbidden other_user");
    assert_eq!(user.profile()["version"], 0);
}

#[test]
fn the_later_value_stands_and_only_news_is_sent() {
    let server = server(&[]);
    let user = server.guest();
    for (key, value, at) in [
        ("deck", "b", 20),
        ("deck", "a", 10),
        ("squad", "c", u64::MAX),
    ] {
        assert_eq!(user.operate(save(key, json!(value), at)), "applied");
    }
    let since = |version: u64| user.post(SYNC, json!({"since": version})).ok()["saved"].take();
    assert_eq!(each(&since(1), "value"), json!(["c"]));
    assert!(since(1)[0]["at"].as_u64().unwrap() < u64::MAX / 2);
    assert_eq!(since(2), json!([]));
    for version in [0, 9] {
        assert_eq!(each(&since(version), "value"), json!(["b", "c"]));
    }

    let large = |bytes| json!("x".repeat(bytes));
    assert_eq!(
        user.operate(save("deck", large(17_000), 30)),
        "too_much_saved"
    );
    let results: Vec<_> = (0..17)
        .map(|n| user.operate(save(&n.to_string(), large(16_000), 0)))
        .collect();
    assert_eq!(results[15..], ["applied", "too_much_saved"]);
    assert_eq!(user.operate(save("0", large(16_001), 1)), "applied");
}

#[test]
fn with_progression_off_nothing_pays_or_is_locked_and_values_still_save() {
    let server = server(&["--progression", "off"]);
    let game = Game::started(&server, 1, json!({}));
    game.finish();
    let user = &game.people[0];
    assert_eq!(user.get("/api/economy").ok()["terms"], Value::Null);
    assert_eq!(user.check_in(), "progression_off");
    assert_eq!(
        user.operate(save("prefs", json!({"theme": "dark"}), 1)),
        "applied"
    );
    assert_eq!(user.ledger().len(), 0);
    assert_eq!(user.profile()["version"], 1);
    let boards = user.get("/api/leaderboards/four-color").ok();
    assert_eq!(boards["rating"]["total"], 0);
    assert_eq!(boards["bots"], Value::Null);

    let duel = Game::seated(&server, 1, json!({"rule_id": DUEL}));
    let (user, loadout) = (&duel.people[0], duel_loadout("scout", 5));
    user.ask(&duel.id, "ready", json!({"loadout": loadout}))
        .ok();
    let brought = &duel.finish()["setup"]["loadouts"][0];
    assert_eq!(brought["master"]["id"], "scout");
    assert_eq!(brought["pieces"][0]["level"], 0);
}
