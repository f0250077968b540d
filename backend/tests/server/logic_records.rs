//! Rule records that name a logic file, and what the page fetches of one.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Game, Server, assert_contains, assert_has, each, items, wait_until};
use crate::logic_files::NIM;

const RULES: &str = "/api/collections/rules/records";

fn source(server: &Server, rule: &str) -> Value {
    server
        .anonymous()
        .get(&format!("{RULES}/{rule}/source"))
        .ok()["source"]
        .clone()
}

#[test]
fn records_that_name_a_file_have_their_own_configs_and_follow_its_revisions() {
    let server = Server::stopped(&[]);
    server.save_logic_file("nim.js", NIM);
    let mut server = server.running();
    let admin = server.admin();
    let own = NIM.replace("PRIZE = 1", "PRIZE = 7");
    for record in [
        json!({"name": "Short", "logic_file": "nim.js", "config_json": {"stones": 2}}),
        json!({"name": "Plain", "logic_file": "game_logics/Nim"}),
        json!({"name": "Copy", "copy_of": "script-nim"}),
        json!({"name": "Own", "logic_file": "nim.js", "source": own}),
    ] {
        assert_has(
            &admin.post(RULES, record).ok(),
            json!({"game": "script", "logic_file": "nim.js"}),
        );
    }
    let edited = NIM.replace("PRIZE = 1", "PRIZE = 50");
    server.save_logic_file("nim.js", &edited);
    for rule in ["short", "plain", "copy"] {
        wait_until(rule, || source(&server, rule) == edited);
    }
    assert_eq!(source(&server, "own"), own);
    for (rule, actions) in [("short", 1), ("plain", 5)] {
        let record = Game::started(&server, 2, json!({"rule_id": rule})).finish();
        assert_eq!(items(&record["actions"]).len(), 1 + actions);
        assert!(items(&record["outcome"]["scores"]).contains(&json!(50)));
        server.verify(&record);
    }

    admin
        .patch(&format!("{RULES}/short"), json!({"back_to": 1}))
        .ok();
    server.restart();
    assert_eq!(source(&server, "short"), NIM);
}

#[test]
fn a_record_whose_config_does_not_fit_a_new_revision_keeps_the_one_before() {
    let server = Server::stopped(&[]);
    let first = format!("{NIM}export const tally = () => 0;");
    server.save_logic_file("nim.js", &first);
    let server = server.running();
    let record = json!({"name": "Tallied", "logic_file": "nim.js", "config_json": {"score_function": "tally"}});
    server.admin().post(RULES, record).ok();
    server.save_logic_file("nim.js", NIM);
    server.await_log("the rule tallied keeps the revision before: config_json.score_function");
    assert_eq!(source(&server, "tallied"), first);
}

#[test]
fn a_record_that_lacks_something_is_told_what_to_add() {
    let server = Server::start();
    let admin = server.admin();
    for (record, advice) in [
        (
            json!({"name": "A", "config_json": {}}),
            r#"as in "logic_file": "NAME.js""#,
        ),
        (
            json!({"name": "A", "game": "script"}),
            r#"as in "logic_file": "NAME.js""#,
        ),
        (
            json!({"name": "A", "logic_file": "nim.js"}),
            "the server has no nim.js; put it in",
        ),
        (
            json!({"name": "A", "logic_file": "gomoku.js", "game": "doudizhu"}),
            "leave out either",
        ),
    ] {
        let refused = admin.post(RULES, record);
        assert_eq!(refused.status, 400);
        let error: Value = serde_json::from_str(&refused.text).unwrap();
        assert_contains(error["error"]["message"].as_str().unwrap(), advice);
    }
}

#[test]
fn four_colour_cards_in_javascript_is_off_the_front_page_until_a_record_names_it() {
    let mut server = Server::start();
    let files = |server: &Server| each(&server.anonymous().get(RULES).ok()["items"], "logic_file");
    assert!(!items(&files(&server)).contains(&json!("four_color_card.js")));
    let table = json!({"rule_id": "script-four_color_card"});
    assert_eq!(
        server
            .guest()
            .post("/api/collections/tables/records", table)
            .status,
        404
    );

    let config = &server.anonymous().get(&format!("{RULES}/four-color")).ok()["config_json"];
    let record =
        json!({"name": "四色牌", "logic_file": "four_color_card.js", "config_json": config});
    fs::write(server.path("ours.json"), record.to_string()).unwrap();
    assert_contains(
        &server.operate(&["rules", "import", "ours.json"]),
        "Published the new rule ours",
    );
    server.restart();
    assert!(items(&files(&server)).contains(&json!("four_color_card.js")));
    let record = Game::started(&server, 1, json!({"rule_id": "ours"})).leave_to_bots();
    assert_eq!(record["outcome"]["ending"], "played");
    server.verify(&record);
}

#[test]
fn a_rules_page_is_written_for_the_table_s_house_rules() {
    let server = Server::stopped(&[]);
    let declared =
        "house_rules: [{ key: 'most', label: 'Most', default: 2, min: 2, max: 3 }], config:";
    let page = "export const rulesPage = (config) => [{ title: 'Take', body: [config.house_rules.most] }];";
    server.save_logic_file("nim.js", NIM.replace("config:", declared) + page);
    let server = server.running();
    let get = |path: &str| server.anonymous().get(&format!("{RULES}/{path}"));
    assert_eq!(get("script-nim").ok()["house_rules"][0]["max"], 3);
    let chapters = |most| json!({"chapters": [{"title": "Take", "body": [most]}]});
    assert_eq!(get("script-nim/page").ok(), chapters(2));
    assert_eq!(
        get("script-nim/page?house_rules=%7B%22most%22:3%7D").ok(),
        chapters(3)
    );
    get("script-nim/page?house_rules=%7B%22least%22:3%7D")
        .is("400 bad_request house_rules_invalid");
    assert_eq!(get("script-nim/page?house_rules=%7B").status, 400);
    assert_eq!(get("script-nim/source?revision=2").status, 404);
    assert_eq!(get("doudizhu/source").status, 404);
}

#[test]
fn bots_fill_a_table_to_the_file_s_usual_seats_and_then_to_the_full() {
    let server = Server::start();
    let game = Game::seated(&server, 1, json!({"rule_id": "script-liars-dice"}));
    assert_eq!(items(&game.players("seat")).len(), 4);
    game.ask(0, "bots", json!({})).ok();
    assert_eq!(items(&game.players("seat")).len(), 8);
}
