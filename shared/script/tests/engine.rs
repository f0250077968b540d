//! What the engine does for any logic file.

mod common;

use std::sync::Arc;

use common::{Table, action, lenient, rules};
use paizhuo_engine::script::view_after;
use paizhuo_engine::{ActError, Json, Level, Rng, Round, Seat, StepKind, Teams};
use paizhuo_script::{Script, Source};
use serde_json::{Value, json};

/// A game of three seats that never ends, with each of `parts` in place of the export of its name.
fn game(parts: &[&str]) -> String {
    let plain = [
        "const meta = { name: 'Test', seats: { min: 1, max: 4 } }",
        "const setup = ({ config, carry }) => ({ config, carry, done: [] })",
        "const legal = (state, seat) => seat ? [] : [{ action_type: 'go' }]",
        "const apply = (state, seat, action) => ({ ...state, done: [...state.done, action] })",
        "const view = () => ({ zones: [] })",
        "const outcome = () => null",
    ];
    let name = |part: &str| part.split(' ').nth(1).map(str::to_owned);
    let kept = (plain.iter()).filter(|plain| parts.iter().all(|part| name(part) != name(plain)));
    kept.chain(parts)
        .map(|part| format!("export {part};\n"))
        .collect()
}

fn deal(parts: &[&str]) -> Table {
    Table::deal(&*rules(&game(parts), json!({})), 3, 1)
}

/// The reason and the message.
fn refusal(result: Result<(), ActError>) -> (String, String) {
    match result {
        Err(ActError::Illegal(refusal)) => (refusal.reason, refusal.message),
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_events_alone_give_every_view_and_the_state() {
    for (source, seats) in [
        (include_str!("../../../game_logics/crazy-eights.js"), 4),
        (include_str!("../../../game_logics/goofspiel.js"), 3),
        (include_str!("../../../game_logics/aeroplane.js"), 2),
        (include_str!("../../../game_logics/four_color_card.js"), 4),
    ] {
        let (rules, rng) = (rules(source, json!({})), &mut Rng::from_number(1));
        let mut table = Table::deal(&*rules, seats, 1);
        let mut folded = Round::before_deal(&*rules, &table.opening);
        while table.round.outcome().is_none() && table.log.len() < 60 {
            folded.fold(table.log.last().unwrap()).unwrap();
            assert_eq!(folded.snapshot(), table.round.snapshot());
            table.step(&[Level::Random; 4], rng);
        }
        for viewer in Seat::all(seats).map(Some).chain([None]) {
            assert_eq!(view_after(&table.log, viewer), Ok(table.round.view(viewer)));
        }
    }
}

#[test]
fn each_call_finds_the_module_as_it_was_loaded() {
    let meddling = "const view = () => {
        const status = [table.length, [].mark, typeof console.log, word.lastIndex, names.size].join();
        table.push(...new Array(1e4).fill({})); Array.prototype.mark = 1; delete console.log; delete Math.random;
        word.test('aa'); names.set('x'.repeat(1e5), table); Promise.resolve().then(() => table.push(1));
        return { status, zones: [] };
    }, table = [1, 2], word = /a/g, names = new Map()";
    let mut table = deal(&[meddling]);
    for _ in 0..20 {
        table.act(0, &action("go", json!({}))).unwrap();
        for viewer in [None, Some(0), Some(2)] {
            assert_eq!(table.view(viewer)["status"], "2,,function,0,0");
        }
    }
}

#[test]
fn a_script_sees_nothing_of_its_host() {
    let names =
        "['fetch', 'localStorage', 'postMessage', 'self', 'std', 'os', 'Date', 'performance']";
    let table = deal(&[&format!(
        "const setup = () => {names}.filter((name) => name in globalThis)"
    )]);
    assert_eq!(table.state(), json!([]));
}

#[test]
fn a_picker_s_every_combination_is_legal_and_no_other() {
    let mut table = deal(&["const legal = (state, seat) => seat ? [] : [
        { action_type: 'bid', choose: [{ key: 'n', min: 1, max: 1e6 }, { key: 'face', options: [5, 6] }] }]"]);
    let bid = |n, face| action("bid", json!({"n": n, "face": face}));
    assert_eq!(refusal(table.act(0, &bid(1, 4))).0, "not_listed");
    assert_eq!(refusal(table.act(0, &bid(0, 5))).0, "not_listed");
    table.act(0, &bid(123_457, 6)).unwrap();
    assert_eq!(table.state()["done"], json!([bid(123_457, 6)]));
}

#[test]
fn a_selection_that_is_not_listed_is_judged_if_its_cards_are_in_view() {
    let mut table = deal(&[
        "const legal = (state, seat) => seat ? [] : [{ action_type: 'play', action_data: { cards: ['a'] }, example: true }]",
        "const view = () => ({ zones: [{ pieces: [{ id: 'a' }, { id: 'b' }, { id: 'c' }, null] }] })",
        "const judgeSelection = (state, seat, { action_data }) => action_data.cards.length === 2 || { zh: '要两张', en: 'Two' }",
    ]);
    let play = |data| action("play", data);
    for data in [
        json!({"cards": ["b", "b"]}),
        json!({"cards": ["b", "z"]}),
        json!({"cards": ["b", null]}),
        json!({"cards": []}),
        json!({"cards": ["b", "c"], "more": 1}),
    ] {
        assert_eq!(refusal(table.act(0, &play(data))).0, "not_listed");
    }
    assert_eq!(
        refusal(table.act(0, &play(json!({"cards": ["b"]})))).1,
        "要两张 ‖ Two"
    );
    table.act(0, &play(json!({"cards": ["c", "b"]}))).unwrap();
}

#[test]
fn a_validator_that_returns_false_refuses() {
    let legal = "const legal = () => [{ action_type: 'go' }, { action_type: 'stay' }]";
    let config = json!({"validation": {"go_function": "check"}});
    for (verdict, allowed) in [
        ("false", false),
        ("'no'", false),
        ("true", true),
        ("undefined", true),
    ] {
        let source = game(&[legal, &format!("const check = () => {verdict}")]);
        let mut table = Table::deal(&*rules(&source, config.clone()), 1, 1);
        assert_eq!(
            table.act(0, &action("go", json!({}))).is_ok(),
            allowed,
            "{verdict}"
        );
    }
}

#[test]
fn a_claim_window_tells_the_others_the_same_whoever_could_claim() {
    let told = |claimants: &str| {
        let mut table = deal(&[
            &format!("const legal = (state, seat) => !state.done.length ? (seat ? [] : [{{ action_type: 'go' }}])
                : {claimants}.includes(seat) ? [{{ action_type: 'claim' }}, {{ action_type: 'pass', fallback: true }}] : []"),
            &format!("const view = (state) => ({{ zones: [], turn: state.done.length ? {claimants} : [0] }})"),
            "const claimWindow = (state) => state.done.length ? { seconds: 7 } : null",
            "const resolveClaims = (state, answers) => ({ done: [], answers })",
        ]);
        table.act(0, &action("go", json!({}))).unwrap();
        let (step, timer) = (table.round.step(), table.round.timer().unwrap());
        assert_eq!((timer.kind, timer.seconds), (StepKind::Window, 7));
        let mut answers = vec![Value::Null; 3];
        for seat in Vec::from_iter(table.round.owing()) {
            let pass = table
                .round
                .viewer(Some(seat))
                .timeout(&mut Rng::from_number(0))
                .unwrap();
            assert_eq!(pass.action_type, "pass");
            table.act(seat.0, &pass).unwrap();
            answers[seat.index()] = json!(pass);
            assert_eq!(table.round.step(), step);
        }
        table.log.push(table.round.close().unwrap());
        assert_eq!(table.state()["answers"], json!(answers));
        [None, Some(Seat(0))].map(|viewer| {
            let events = table.log.iter().flat_map(|entry| entry.events_for(viewer));
            Json::of(&Vec::from_iter(events))
        })
    };
    assert_eq!(told("[]"), told("[2]"));
    assert_eq!(told("[]"), told("[1, 2]"));
}

#[test]
fn house_rules_get_their_defaults_and_any_other_key_or_value_is_refused() {
    let declared = game(&["const meta = { name: 'Test', seats: { min: 1, max: 4 }, config: { size: 3 }, house_rules: [
        { key: 'wild', label: 'Wild', default: true },
        { key: 'dice', label: 'Dice', default: 5, min: 3, max: 6 },
        { key: 'lead', label: 'Lead', default: 'a', options: [{ value: 'a', label: 'A' }, { value: 'b', label: 'B' }] }] }"]);
    let table = Table::deal(
        &*rules(&declared, json!({"house_rules": {"dice": 3}})),
        1,
        1,
    );
    let house_rules = json!({"wild": true, "dice": 3, "lead": "a"});
    assert_eq!(
        table.state()["config"],
        json!({"size": 3, "house_rules": house_rules})
    );
    for (source, chosen, error) in [
        (
            &declared,
            json!({"wlid": true}),
            "wlid: there is no such house rule, only wild, dice, lead",
        ),
        (&declared, json!({"wild": 1}), "wild: must be true or false"),
        (
            &declared,
            json!({"dice": 7}),
            "dice: must be a whole number from 3 to 6",
        ),
        (
            &declared,
            json!({"lead": "c"}),
            r#"lead: must be one of "a", "b""#,
        ),
        (
            &game(&[]),
            json!({"wild": true}),
            "wild: this game has no house rules",
        ),
    ] {
        let script = Script::load(Arc::new(lenient()), Source::new("game.js", source)).unwrap();
        let refused = script.rules(&Json::of(&json!({"house_rules": chosen})), None);
        assert_eq!(
            refused.err().unwrap().to_string(),
            format!("config_json.house_rules.{error}")
        );
    }
}

#[test]
fn a_round_hands_its_carry_to_the_next_and_teams_surrender_together() {
    let source = game(&[
        "const meta = { name: 'Test', seats: { min: 2, max: 4 }, teams: 'alternating' }",
        "const outcome = ({ done }) => done.length ? { scores: [1, 0, 1, 0], carry: { lead: 2 } } : null",
    ]);
    let rules = rules(&source, json!({}));
    assert_eq!(
        [rules.teams(4), rules.teams(3)],
        [Teams::alternating(4), Teams::default()]
    );
    let mut first = Table::deal(&*rules, 4, 1);
    assert_eq!(first.state()["carry"], Value::Null);
    first.act(0, &action("go", json!({}))).unwrap();
    let mut second = Table::deal_carrying(&*rules, 4, 2, first.round.carry());
    assert_eq!(second.state()["carry"], json!({"lead": 2}));
    second.act(2, &action("surrender", json!({}))).unwrap();
    assert_eq!(second.round.outcome().unwrap().winners, [Seat(1), Seat(3)]);
}

#[test]
fn a_bot_is_given_its_level_and_no_secret_and_leaves_human_choices_alone() {
    let table = deal(&[
        "const setup = () => ({ secret: 'queen' })",
        "const legal = () => ['easy', 'normal', 'hard', 'resign'].map((action_type) => ({ action_type, human: action_type === 'resign' }))",
        "const bot = (view, legal, random, level) => {
            if (JSON.stringify([view, legal]).includes('queen') || legal.length !== 3) throw new Error('a leak');
            return { action_type: level };
        }",
    ]);
    let (viewer, rng) = (table.round.viewer(Some(Seat(1))), &mut Rng::from_number(1));
    for level in [Level::Easy, Level::Normal, Level::Hard] {
        assert_eq!(viewer.bot(level, rng).unwrap().action_type, json!(level));
    }
    assert!((0..40).all(|_| viewer.bot(Level::Random, rng).unwrap().action_type != "resign"));
}
