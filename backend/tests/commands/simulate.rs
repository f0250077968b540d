use paizhuo_shared::games;
use serde_json::Value;

use crate::paizhuo;

fn report(flags: &str) -> Value {
    let ran = paizhuo(&Vec::from_iter(flags.split(' ')), "");
    assert_eq!((ran.status, &*ran.err), (0, ""));
    let mut report = ran.lines().remove(0);
    assert!(report["cpu_seconds"].take().is_number());
    report
}

#[test]
fn the_seed_alone_decides_the_results() {
    let run = |more: &str| {
        report(&format!(
            "simulate doudizhu --rounds 200 --bots random,Normal，random --json {more}"
        ))
    };
    let first = run("--seed 5 --threads 1");
    assert_eq!(run("--seed 5 --threads 3"), first);
    assert_ne!(run("--seed 6"), first);
    assert_eq!(first["rounds"], 200);
    assert_eq!(first["draws"], 0);
    let of_normal = |list: &str| first[list][1].as_f64().unwrap();
    assert!(of_normal("mean_score") > 3.0 * of_normal("score_stderr"));
    assert!(of_normal("wins") > first["wins"][0].as_f64().unwrap());
}

#[test]
fn every_built_in_rule_is_simulated_with_a_bot_in_each_seat() {
    for rule in games::built_in_rules() {
        let seats = games::load(rule.game, None, &rule.config_json)
            .unwrap()
            .seats();
        let report = report(&format!("simulate {} --rounds 9 --json", rule.id));
        assert!(report["actions"].as_u64().unwrap() >= 9);
        for list in ["wins", "mean_score", "score_stderr"] {
            assert_eq!(
                report[list].as_array().unwrap().len(),
                usize::from(seats.min)
            );
        }
    }
}

#[test]
fn without_json_it_prints_a_row_for_each_bot() {
    let ran = paizhuo(
        &[
            "simulate",
            concat!(env!("CARGO_MANIFEST_DIR"), "/../game_logics/goofspiel.js"),
            "--rounds=6",
            "--bots=normal,random,hard",
        ],
        "",
    );
    let rows = ran
        .out
        .lines()
        .filter_map(|row| row.split_whitespace().next());
    assert_eq!(
        Vec::from_iter(rows),
        ["bot", "normal", "random", "hard", "6"]
    );
    assert!(ran.err.contains("no hard bot"), "{}", ran.err);
}

#[test]
fn wrong_bots_are_named() {
    let run = |bots| paizhuo(&["simulate", "doudizhu", "--bots", bots], "");
    run("easy,easy").failed_with("needs 3 bots");
    assert!(run("easy,esy,easy").err.contains("\"esy\" is not one of"));
}
