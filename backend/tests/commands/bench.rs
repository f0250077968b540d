//! `paizhuo bench`. How fast the server is, is for the benchmark itself to say.

use crate::paizhuo;

#[test]
fn it_plays_at_a_server_of_its_own_and_prints_every_figure() {
    let ran = paizhuo(&["bench", "--tables", "2", "--seconds", "2", "--json"], "");
    assert_eq!(ran.status, 0, "{}", ran.err);
    let figures = &ran.lines()[0];
    assert_eq!(figures["sockets"], 8);
    for name in [
        "actions",
        "actions_per_second",
        "server_cpu_us_per_action",
        "p50_ms",
        "p99_ms",
        "bytes_per_action_per_client",
    ] {
        assert!(figures[name].as_f64().unwrap() > 0.0, "{name}");
    }
}

#[test]
fn it_plays_a_logic_file_too() {
    let arguments = "bench --rule script-crazy-eights --tables 2 --seconds 2 --json";
    let ran = paizhuo(&Vec::from_iter(arguments.split(' ')), "");
    assert_eq!(ran.status, 0, "{}", ran.err);
    assert!(ran.lines()[0]["actions"].as_u64().unwrap() > 0);
}

#[test]
fn it_plays_the_peers_game_in_fewer_bytes_than_as_json() {
    let bytes = ["--without-deals", "--plain"].map(|flag| {
        let arguments = format!("bench --rule peer-game --tables 2 --seconds 2 --json {flag}");
        let ran = paizhuo(&Vec::from_iter(arguments.split_whitespace()), "");
        assert_eq!(ran.status, 0, "{}", ran.err);
        ran.lines()[0]["bytes_per_action_per_client"]
            .as_f64()
            .unwrap()
    });
    assert!(bytes[0] < bytes[1], "{bytes:?}");
}

#[test]
fn it_keeps_away_from_a_folder_that_it_did_not_make() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("paizhuo.db"), "precious").unwrap();
    paizhuo(&["bench", "--keep", folder.path().to_str().unwrap()], "")
        .failed_with("an earlier run did not make");
}

#[test]
fn it_names_the_rules_that_it_can_play() {
    paizhuo(&["bench", "--rule", "script-chess"], "")
        .failed_with("--rule: expected one of four-color");
}
