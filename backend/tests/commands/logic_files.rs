//! `paizhuo rules check` and `simulate` on logic files.

use tempfile::NamedTempFile;

use crate::{Ran, paizhuo, path, utf16};

const SAMPLES: [&str; 2] = [
    concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../game_logics/crazy-eights.js"
    ),
    concat!(env!("CARGO_MANIFEST_DIR"), "/../game_logics/goofspiel.js"),
];

/// The game that the guide builds.
fn guide_game() -> String {
    let guide = include_str!("../../../docs/logic-files.md");
    let blocks = guide.split("```js\n").skip(1);
    blocks
        .map(|block| block.split("```").next().unwrap())
        .collect()
}

/// A round of one action, in which `body` runs on line 5 with a die's `roll`.
fn rolling(body: &str) -> String {
    format!(
        "export const meta = {{ name: 'Die', seats: {{ min: 1, max: 2 }} }};
        export const setup = ({{ seats }}) => ({{ seats }});
        export const legal = (state, seat) => seat ? [] : [{{ action_type: 'roll' }}];
        export function apply(state, seat, action, random) {{ const roll = random.int(6);
            {body}
            return {{ ...state, roll, calls }}; }}
        export const view = () => ({{ status: '', zones: [] }});
        export const outcome = (state) => 'roll' in state ? {{ scores: Array(state.seats).fill(0) }} : null;
        let calls = 0;"
    )
}

fn script(bytes: impl AsRef<[u8]>) -> NamedTempFile {
    let file = NamedTempFile::with_suffix(".js").unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

fn check(file: &str, flags: &[&str]) -> Ran {
    paizhuo(&[&["rules", "check", file], flags].concat(), "")
}

#[test]
fn the_samples_and_the_guide_s_game_pass_the_check() {
    let guide = script(utf16(&guide_game()));
    for file in [SAMPLES[0], SAMPLES[1], path(&guide)] {
        let ran = check(file, &["--rounds", "3"]);
        ran.printed("no fault in 3 rounds");
        assert_eq!(ran.status, 0);
    }
}

#[test]
fn a_rare_throw_is_reported_with_its_line_and_a_seed_that_repeats_it() {
    let file = script(rolling("if (roll === 3) state.missing.card;"));
    let ran = check(path(&file), &["--rounds", "30"]);
    let lines: Vec<_> = ran.out.lines().collect();
    assert_eq!((ran.status, lines.len()), (1, 3), "{}", ran.out);
    assert!(lines[0].contains(".js:5: in apply: TypeError"), "{lines:?}");
    let (_, command) = lines[1].split_once("paizhuo ").unwrap();
    let again = paizhuo(&Vec::from_iter(command.split(' ')), "");
    assert!(again.out.starts_with(lines[0]) && again.out.ends_with("1 of 1 rounds failed\n"));
}

#[test]
fn hangs_and_non_determinism_are_reported() {
    for (body, fault) in [
        (
            "random.int(2); while (true) random.int(2);",
            ".js:5: in apply: ran for more than 1s",
        ),
        ("calls += 1;", ".js:4: in apply: it is not deterministic"),
        ("Math.random();", ".js:5: in apply: Error: Math.random"),
    ] {
        let file = script(rolling(body));
        let ran = check(path(&file), &["--rounds", "1", "--seed", "7"]);
        ran.printed(fault);
        ran.printed("--seed 7 ");
        assert_eq!(ran.status, 1);
    }
}

#[test]
fn printed_lines_are_shown_on_request() {
    let file = script(rolling("console.log('state', state);"));
    let ran = check(path(&file), &["--rounds", "1", "--log"]);
    ran.printed(r#".js:5: state {"seats":2}"#);
}

#[test]
fn a_file_that_does_not_load_is_named_with_its_line() {
    check(path(&script(rolling("say(“hello”);"))), &[]).failed_with(".js:5: SyntaxError");
    check(path(&script("")), &[]).failed_with("export const meta");
    check("no-such-file.js", &[]).failed_with("cannot read no-such-file.js");
}

#[test]
fn a_simulation_repeats_and_the_file_s_bot_beats_chance() {
    let simulate = |rounds| {
        let flags = ["--rounds", rounds, "--bots", "normal,random", "--json"];
        paizhuo(&[&["simulate", SAMPLES[1]], &flags[..]].concat(), "")
            .lines()
            .remove(0)
    };
    let report = simulate("8");
    assert_eq!(report["actions"], 8 * 26);
    assert!(report["wins"][0].as_u64() >= Some(6), "{report}");
    assert_eq!(simulate("1")["mean_score"], simulate("1")["mean_score"]);
}

#[test]
fn a_check_warns_of_an_export_that_is_nearly_one_of_the_server_s() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("slip.js");
    let source = include_str!("../../../game_logics/crazy-eights.js");
    std::fs::write(&file, source.replace("rulesPage", "rulePage")).unwrap();
    let ran = paizhuo(
        &["rules", "check", file.to_str().unwrap(), "--rounds", "1"],
        "",
    );
    ran.printed("the export `rulePage`. Did you mean `rulesPage`?");
    ran.printed("no fault in 1 round of");
}
