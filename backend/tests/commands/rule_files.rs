use crate::{Ran, paizhuo, path, saved, utf16};

const RULE: &str = r#"{
  "name": "十倍",
  "game": "doudizhu",
  "config_json": { "base_points": 10 }
}
"#;

fn simulate(rule: &str) -> Ran {
    let args = ["simulate", rule, "--rounds", "1", "--json"];
    paizhuo(&args, "")
}

#[test]
fn a_rule_file_is_played_by_its_config_however_it_was_saved() {
    let score = |rule: &str| simulate(rule).lines()[0]["mean_score"][0].as_f64().unwrap();
    let standard = score("doudizhu");
    assert_ne!(standard, 0.0);
    for bytes in [
        RULE.into(),
        utf16(RULE),
        format!("\u{feff}{}", RULE.replace('\n', "\r\n")).into(),
        RULE.replace("\"game\"", "“game”").into(),
        RULE.replace("10 }", "10, },").into(),
        RULE.replace("10 }", r#""１０ ", "bidding": " Ｐoints" }"#)
            .into(),
    ] {
        assert_eq!(score(path(&saved(bytes))), 10.0 * standard);
    }
}

#[test]
fn a_rule_that_cannot_be_played_gets_one_line_with_the_cause() {
    for (right, wrong, cause) in [
        ("\"doudizhu\"", "\"doudizhu”", "line 3: "),
        ("\"doudizhu\"", "\"doudizhu”", "curly quotes"),
        ("doudizhu", "bridge", "there is no game \"bridge\""),
        ("\"game\"", "\"gmae\"", "missing field `game`"),
        ("base_points", "base", "config_json.base: unknown field"),
        ("10", "\"ten\"", "config_json.base_points: invalid type"),
    ] {
        simulate(path(&saved(RULE.replace(right, wrong)))).failed_with(cause);
    }
    simulate("dodizhu").failed_with("neither a file nor a built-in rule (");
}
