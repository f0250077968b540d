//! `paizhuo rules new`, and the warnings of `rules check`.

use std::fs;

use tempfile::{NamedTempFile, tempdir};

use crate::{Ran, paizhuo, path};

/// Two seats hold three cards each, and pass three times. `extra` is spread into the view.
fn holding(hand: &str, extra: &str) -> String {
    format!(
        "export const meta = {{ name: 'Hold', seats: {{ min: 2, max: 2 }} }};
        const DECK = [...'♠♥♦♣'].flatMap((suit) => [...'23456789'].map((rank) => rank + suit));
        const card = (text) => ({{ id: 'c' + DECK.indexOf(text), text }});
        export function setup({{ random }}) {{
            const deck = random.shuffle([...DECK]);
            return {{ hands: [deck.slice(0, 3), deck.slice(3, 6)], passes: 0 }};
        }}
        export const legal = (state, seat) => seat === state.passes % 2 ? [{{ action_type: 'pass' }}, {{ action_type: 'nod' }}] : [];
        export const apply = (state) => ({{ ...state, passes: state.passes + 1 }});
        export const view = ({{ hands, passes }}, seat) => ({{
            zones: hands.map((hand, owner) => ({{ seat: owner, pieces: hand.map((text) => owner === seat ? card(text) : {hand}) }})),
            {extra}
        }});
        export const outcome = ({{ passes }}) => passes < 3 ? null : {{ scores: [0, 0] }};"
    )
}

fn check(source: &str, rounds: &str) -> Ran {
    let file = NamedTempFile::with_suffix(".js").unwrap();
    fs::write(&file, source).unwrap();
    paizhuo(&["rules", "check", path(&file), "--rounds", rounds], "")
}

#[test]
fn a_new_game_passes_the_check_and_is_never_overwritten() {
    let scratch = tempdir().unwrap();
    let folder = scratch.path().join("games");
    let new = |name| {
        paizhuo(
            &[
                "rules",
                "new",
                name,
                "--game-logics",
                folder.to_str().unwrap(),
            ],
            "",
        )
    };
    let game = folder.join("river-stones.js");
    new("River Stones").printed(&format!("paizhuo dev {}", game.display()));
    let types = fs::read_to_string(folder.join("paizhuo.d.ts")).unwrap();
    assert!(types.contains("declare namespace Paizhuo"));
    let source = fs::read_to_string(&game).unwrap();
    assert!(source.starts_with("// @ts-check\n/// <reference path=\"./paizhuo.d.ts\" />"));
    let checked = check(&source, "3");
    checked.printed("no fault in 3 rounds of River stones,");
    assert!(checked.err.starts_with("round 1 of 3"), "{}", checked.err);

    fs::write(&game, "mine").unwrap();
    new("river-stones.js").failed_with("exists already");
    assert_eq!(fs::read_to_string(&game).unwrap(), "mine");
    new("gomoku").failed_with("comes with Paizhuo");
    new("what?").failed_with("letters, digits");
}

#[test]
fn a_card_of_one_hand_in_another_s_view_is_a_warning_that_names_the_field() {
    for (hand, extra, place) in [
        ("card(text)", "", "zones"),
        ("seat === null ? card(text) : null", "", "zones"),
        (
            "seat !== null && passes > 1 ? card(text) : null",
            "",
            "zones",
        ),
        ("({ id: card(text).id, hidden: true })", "", "zones"),
        ("null", "hands", "hands"),
        ("null", "drawn: { last: card(hands[1][0]).id }", "drawn"),
        ("null", "log: [`{seat:0} drew ${hands[0][2]}.`]", "log"),
    ] {
        let ran = check(&holding(hand, extra), "1");
        ran.printed(&format!(", under `{place}`\n  to repeat it: "));
        assert!(
            ran.out.ends_with("; 1 warning\n") && ran.status == 0,
            "{}",
            ran.out
        );
    }
}

#[test]
fn what_gives_no_card_away_is_no_warning() {
    let unseen = "unseen: DECK.filter((text) => !hands[seat]?.includes(text))";
    let public = holding("card(text)", "");
    for source in [
        holding("null", "own: hands[seat] ?? []"),
        holding("null", unseen),
        holding("passes > 1 ? card(text) : null", ""),
        public.replace("random.shuffle([...DECK])", "DECK"),
        public.replace("name: 'Hold'", "name: 'Hold', open: true"),
    ] {
        let ran = check(&source, "2");
        assert!(ran.out.ends_with("took 3 actions\n"), "{}{source}", ran.out);
    }
}

#[test]
fn no_shipped_game_with_hands_has_a_warning() {
    for game in [
        "crazy-eights",
        "goofspiel",
        "liars-dice",
        "paodekuai",
        "four_color_card",
    ] {
        let file = format!("{}/../game_logics/{game}.js", env!("CARGO_MANIFEST_DIR"));
        let ran = paizhuo(
            &["rules", "check", &file, "--seed", "3", "--rounds", "1"],
            "",
        );
        assert!(
            ran.status == 0 && !ran.out.contains("warning"),
            "{}",
            ran.out
        );
    }
}

#[test]
fn a_result_near_the_size_limit_is_a_warning() {
    let ran = check(&holding("null", "filler: 'x'.repeat(100_000)"), "1");
    ran.printed("warning: view returned 100");
    ran.printed("76% of the limit");
    assert_eq!(ran.status, 0);
}

#[test]
fn the_rules_page_each_level_of_bot_and_other_house_rules_are_tried() {
    let ruled = "house_rules: [{ key: 'n', label: 'N', default: 1, min: 1, max: 1000 }], name:";
    let plain = holding("null", "").replacen("name:", ruled, 1);
    let bot = |level| {
        let body = format!("level === '{level}' ? null.x : legal[0]");
        format!("export const bot = (view, legal, random, level) => {body};")
    };
    let page = "export const rulesPage = (config) => config.house_rules.n > 1 ? null.x : [];";
    for (more, fault) in [
        (
            "export const rulesPage = () => [{ title: 'No body' }];".to_owned(),
            "in rulesPage: ",
        ),
        (page.to_owned(), "\n  with the house rules {\"n\":"),
        (bot("easy"), "in bot: TypeError"),
        (bot("normal"), "in bot: TypeError"),
        (bot("hard"), "in bot: TypeError"),
    ] {
        let ran = check(&format!("{plain}\n{more}"), "20");
        ran.printed(fault);
        assert_eq!(ran.status, 1);
    }
}
