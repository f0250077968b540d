//! Rules as data: copied, changed, tried and retired, by route and by command.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Client, Game, RULE, Server, TABLES, assert_has, each, wait_until};

const RULES: &str = "/api/collections/rules/records";
const KAN: &str = "/custom_data/meld_definitions/kan/points";

fn rule(client: &Client, id: &str) -> Value {
    client.get(&format!("{RULES}/{id}")).ok()
}

/// The standard config, with one value changed or added.
fn config_with(client: &Client, pointer: &str, value: Value) -> Value {
    let mut config = rule(client, RULE)["config_json"].clone();
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    config.pointer_mut(parent).unwrap()[key] = value;
    config
}

#[track_caller]
fn revise(admin: &Client, id: &str, draft: Value) -> Value {
    admin.patch(&format!("{RULES}/{id}"), draft).ok()
}

#[test]
fn a_round_keeps_its_revision_and_the_next_gets_the_new_one() {
    let mut server = Server::start();
    let admin = server.admin();
    let game = Game::started(&server, 1, json!({"rounds": 0}));
    let draft = json!({"based_on": 1, "config_json": config_with(&admin, KAN, json!(50))});
    assert_eq!(revise(&admin, RULE, draft.clone())["revision"], 2);
    admin
        .patch(&format!("{RULES}/{RULE}"), draft.clone())
        .is("409 stale_revision");
    let same = json!({"config_json": draft["config_json"]});
    assert_eq!(revise(&admin, RULE, same)["revision"], 2);

    server.restart();
    for (revision, points) in [(1, 3), (2, 50)] {
        let record = game.finish();
        assert_eq!(record["rule"]["revision"], revision);
        assert_eq!(
            record["rule"]["config_json"].pointer(KAN),
            Some(&json!(points))
        );
        server.verify(&record);
        game.ready();
    }
    let history = admin.get(&format!("{RULES}/{RULE}/revisions")).ok();
    assert_eq!(each(&history["items"], "built_in"), json!([false, true]));
    assert_eq!(
        admin.get("/api/admin/audit").ok()["items"][0]["detail"],
        json!({"revision": 2, "changed": ["config_json.custom_data.meld_definitions.kan.points"]})
    );
}

#[test]
fn an_upgrade_keeps_an_admin_s_revision_while_it_can_be_played() {
    let mut server = Server::start();
    let admin = server.admin();
    revise(&admin, RULE, json!({"name": "Ours"}));
    revise(&admin, "doudizhu", json!({"name": "Broken"}));
    admin
        .post(RULES, json!({"copy_of": "doudizhu", "name": "Copy"}))
        .ok();
    // As if an earlier build had had other rules, and had known another key.
    server.sql(
        r#"UPDATE game_rules SET description_en = 'old' WHERE built_in;
           UPDATE game_rules SET config_json = '{"gone":1}' WHERE game = 'doudizhu' AND NOT built_in"#,
    );
    server.restart();
    assert_eq!(rule(&admin, RULE)["name"], "Ours");
    assert_eq!(rule(&admin, "doudizhu")["revision"], 3);

    admin.get(&format!("{RULES}/copy")).is("404");
    let all = admin.get("/api/admin/rules").ok()["items"].to_string();
    assert!(all.contains("config_json.gone: unknown field"), "{all}");
    assert_eq!(
        revise(&admin, "copy", json!({"config_json": {}}))["revision"],
        2
    );
    admin.open(json!({"rule_id": "copy"}));
}

#[test]
fn a_copy_is_a_rule_of_its_own_until_it_is_retired() {
    let server = Server::start();
    let admin = server.admin();
    let draft = json!({"copy_of": RULE, "name": " Grandma's  Rules "});
    let copy = admin.post(RULES, draft.clone()).ok();
    let id = "grandma-s-rules";
    assert_has(&copy, json!({"id": id, "revision": 1}));
    assert_eq!(
        copy["names"],
        json!({"zh": "Grandma's Rules", "en": "Grandma's Rules"})
    );
    assert_eq!(copy["config_json"], rule(&admin, RULE)["config_json"]);
    admin.post(RULES, draft).is("409 name_taken rule_id_taken");
    revise(&admin, id, json!({"name_zh": "外婆的规矩"}));
    let renamed = revise(&admin, id, json!({"name": "Nan's"}));
    assert_eq!(renamed["names"], json!({"zh": "外婆的规矩", "en": "Nan's"}));

    let offered = || admin.ids(RULES).as_array().unwrap().contains(&json!(id));
    let game = Game::seated(&server, 1, json!({"rule_id": id}));
    admin.delete(&format!("{RULES}/{id}")).ok();
    assert!(!offered());
    admin
        .post(TABLES, json!({"rule_id": id}))
        .is("404 not_found no_such_rule");
    game.ready();
    assert_eq!(game.finish()["rule"]["id"], id);
    admin.post(&format!("{RULES}/{id}/restore"), json!({})).ok();
    assert!(offered());
}

#[test]
fn a_config_that_cannot_work_is_refused_with_its_key_and_the_cause() {
    let server = Server::start();
    let admin = server.admin();
    let path = format!("{RULES}/{RULE}");
    for (pointer, value, cause) in [
        (
            "/setup/initial_cards/dealer",
            json!(200),
            "config_json.setup.initial_cards",
        ),
        (
            "/setup/cards",
            json!(1),
            "config_json.setup.cards: unknown field",
        ),
        (
            KAN,
            json!("three"),
            "config_json.custom_data.meld_definitions.kan.points: invalid type",
        ),
        (
            "/custom_data/scoring_rules/liuju_deck_limit",
            json!(90),
            "config_json.custom_data.scoring_rules.liuju_deck_limit: ",
        ),
    ] {
        let draft = json!({"config_json": config_with(&admin, pointer, value)}).to_string();
        for (method, path) in [("PATCH", path.clone()), ("POST", format!("{path}/trial"))] {
            let message = admin
                .send(method, &path, &draft)
                .is("400 bad_request config_invalid");
            assert!(message.starts_with(cause), "{message}");
        }
    }
    for (draft, cause) in [
        (
            r#"{"config_json": {"redeals": 1, "redeals": 2}}"#,
            "duplicate field `redeals`",
        ),
        (r#"{"config_json": [1]}"#, "config_json: must be an object"),
        (
            r#"{"config_json": "{\n\n'redeals': 1}"}"#,
            "config_json: line 3: single quotes",
        ),
        ("{\n\"name\": \"ours”\n}", "body: line 2: "),
        (r#"{"game": "four-color"}"#, "keeps its game"),
        (r#"{"name": " ", "name_zh": ""}"#, "name: must not be empty"),
    ] {
        let message = admin
            .send("PATCH", &format!("{RULES}/doudizhu"), draft)
            .is("400");
        assert!(message.contains(cause), "{message}");
    }
    for (draft, cause) in [
        (
            json!({"name": "A", "game": "go", "config_json": {}}),
            "game: there is no game",
        ),
        (
            json!({"name": "A", "game": "doudizhu"}),
            "config_json: it is missing",
        ),
        (
            json!({"name": "A", "copy_of": RULE, "id": "../a"}),
            "id: must be",
        ),
        (json!({"copy_of": RULE}), "name: it is missing"),
    ] {
        let message = admin.post(RULES, draft).is("400");
        assert!(message.starts_with(cause), "{message}");
    }
    assert_eq!(admin.get("/api/admin/audit").ok()["totalItems"], 1);

    let pasted = "\u{feff}{\r\n“config_json”：{“base_points”: ５,},\r\n}";
    let taken = admin
        .send("PATCH", &format!("{RULES}/doudizhu"), pasted)
        .ok();
    assert_eq!(taken["config_json"], json!({"base_points": 5}));
}

#[test]
fn a_trial_plays_a_draft_without_publishing_it_and_is_bounded() {
    let server = Server::start();
    let admin = server.admin();
    let trial = |body: Value| admin.post(&format!("{RULES}/doudizhu/trial"), body);
    // One deal, which is played however busy the machine is.
    let one_deal = |config: Value| trial(json!({"rounds": 3, "config_json": config})).ok();
    let (plain, tenfold) = (one_deal(json!({})), one_deal(json!("{“base_points”: 10,}")));
    assert_eq!(plain["summary"]["rounds"], 3);
    assert_eq!(plain["cut_short"], false);
    let top = |trial: &Value| trial["summary"]["highest_score"].as_i64().unwrap();
    assert!(top(&plain) > 0);
    assert_eq!(top(&tenfold), 10 * top(&plain));
    assert_eq!(tenfold["summary"]["actions"], plain["summary"]["actions"]);
    assert_eq!(rule(&admin, "doudizhu")["revision"], 1);
    for body in [
        json!({"rounds": 0}),
        json!({"rounds": 10_001}),
        json!({"bots": ["easy"]}),
    ] {
        trial(body).is("400");
    }
}

#[test]
fn a_live_server_picks_up_what_the_commands_do() {
    let server = Server::start();
    let admin = server.admin();
    let run = |args: &[&str]| server.operate(&[&["rules"], args].concat());
    const FILE: &str = "Friday Night.json";
    let save = |text: &str| {
        let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        fs::write(server.path(FILE), saved).unwrap();
    };
    let exported = run(&["export", "doudizhu"]);
    save(&exported);
    assert_eq!(
        run(&["import", FILE]),
        "Nothing differs from revision 1 of doudizhu.\n"
    );
    let edited = exported.replace("\"base_points\": 1", "\"base_points\": 7");
    save(&edited);
    assert_eq!(
        run(&["import", FILE]),
        "Published revision 2 of doudizhu.\n"
    );
    wait_until("the revision", || {
        rule(&admin, "doudizhu")["config_json"]["base_points"] == 7
    });
    assert_eq!(run(&["export", "doudizhu", "--revision", "1"]), exported);
    assert_eq!(run(&["export", "doudizhu"]), edited);

    let plain = r#"{"name": "周五", "game": "Doudizhu", "config_json": {"redeals": 99}}"#;
    save(plain);
    server.refuses(
        &["rules", "import", FILE],
        "Friday Night.json: config_json.redeals: must be from 0 to 10",
    );
    save(&plain.replace("99", "0"));
    assert_eq!(
        run(&["import", FILE]),
        "Published the new rule friday-night.\n"
    );
    run(&["import", FILE, "--id", "Saturday"]);
    run(&["retire", "saturday"]);
    wait_until("one more rule on offer", || {
        let offered = admin.ids(RULES).to_string();
        offered.contains("friday-night") && !offered.contains("saturday")
    });
    assert!(run(&["list"]).contains("周五 (retired)\n"));
    server.refuses(&["rules", "export", "sunday"], "there is no rule");
    assert_eq!(
        each(
            &admin.get("/api/admin/audit?search=rule.").ok()["items"],
            "action"
        ),
        json!(["rule.retire", "rule.create", "rule.create", "rule.revise"])
    );
}

#[test]
fn a_number_that_does_not_fit_is_refused_with_the_game_s_own_range() {
    let server = Server::start();
    let (admin, path) = (server.admin(), "/api/collections/rules/records/backpack");
    let mut config = admin.get(path).ok()["config_json"].take();
    for bad in [json!(-1), json!(7.5), json!(300), json!("many")] {
        config["board"]["cols"] = bad;
        let refusal = admin.patch(path, json!({"config_json": config})).text;
        assert!(
            refusal.contains("board.cols") && refusal.contains("a whole number from 5 to 11"),
            "{refusal}"
        );
    }
}
